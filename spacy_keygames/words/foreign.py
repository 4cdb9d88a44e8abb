"""Bars the function words of another language: the "our" of an English sentence in German text."""

from functools import cache

import numpy as np
import regex

from spacy_keygames.util.arrays import first_of_kind, shifted

from .batch import Words
from .characters import UNSPACED
from .dictionaries import UNLISTED_ZIPF, original_stop_words, zipf_values
from .function_words import function_words
from .keys import within_document
from .kinds import Flag, Kind
from .languages import ENGLISH, rules_for

# A function word is foreign where it is this many powers of ten rarer than at home.
RARER_BY = 1.0
# Many are content words too: "pot" is Romanian for "can". So they count as foreign only where
# their weights in a sentence reach this, and outweigh its own stop words.
LEAST_WEIGHT = 3
ANY_WEIGHT, ENGLISH_WEIGHT, OTHER_SCRIPT_WEIGHT = 1.0, 1.5, 1000.0


@cache
def foreign_weights(lang: str) -> dict[str, float]:
    listed, zipf, rules = function_words(), zipf_values(lang), rules_for(lang)
    has_own_letter = regex.compile(
        f"[{UNSPACED if rules.needs_segmenting else rules.letters}]"
    ).search
    english = original_stop_words(ENGLISH)

    def weight(word: str) -> float:
        if not has_own_letter(word):
            return OTHER_SCRIPT_WEIGHT
        return ENGLISH_WEIGHT if word in english else ANY_WEIGHT

    return {
        word: weight(word)
        for word, at_home in listed.zipf_at_home.items()
        if at_home - zipf.get(word, UNLISTED_ZIPF) >= RARER_BY
    }


def bar_foreign_stop_words(words: Words) -> None:
    at = words.has(Flag.FOREIGN).nonzero()[0]
    if not len(at):
        return
    # A name may hold them: "Los Angeles", "Bank of America".
    capital = words.has(Flag.CASE)
    in_name = shifted(capital, 1) & (capital | shifted(capital, -1)) | words.has(Flag.UPPER)
    at = at[~in_name[at] & (words.kind[at] == Kind.WORD)]
    weight_of = foreign_weights(words.lang)
    weights = np.array([weight_of.get(word, 0) for word in words.spellings[words.form[at]]])
    if weights.sum() < LEAST_WEIGHT:
        return
    sentence = (words.kind == Kind.END).cumsum()
    is_repeat = first_of_kind(within_document(words.facts["key"][at], sentence[at])) != range(
        len(at)
    )
    weights[is_repeat] = 0
    foreign = np.bincount(sentence[at], weights)[sentence[at]]
    own = np.bincount(sentence, words.kind == Kind.STOP)[sentence[at]]
    barred = at[(foreign >= LEAST_WEIGHT) & (foreign > own)]
    words.kind[barred] = Kind.STOP
    words.flags[barred] |= Flag.BARRED
