"""What the dictionaries of spacy-lookups-data say of a word's part of speech, out of context."""

from collections.abc import Container
from itertools import compress, repeat

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask

from .dictionaries import irregular_forms, words_by_class
from .kinds import Flag
from .languages import rules_for


class WordClasses:
    def __init__(self, lang: str) -> None:
        listed = words_by_class(lang)
        self.nouns, self._verbs = listed["noun"], listed["verb"]
        self._adjectives, self._adverbs = listed["adj"], listed["adv"]
        self._irregular_verbs = irregular_forms(lang)["verb"]
        self._endings = rules_for(lang).inflected_verb_endings

    def is_listed(self, word: str, lemma: str) -> bool:
        return (
            any(word in own for own in (self._adverbs, self._adjectives, self._irregular_verbs))
            or any(lemma in own for own in (self.nouns, self._verbs, self._adjectives))
            or self._has_verb_stem(word)
        )

    def flags(self, words: list[str], lemmas: list[str]) -> Ints:
        def among(listed: Container[str], strings: list[str]) -> Mask:
            return np.fromiter(map(listed.__contains__, strings), bool)

        is_adjective = among(self._adjectives, words) | among(self._adjectives, lemmas)
        is_inflected = among(self._irregular_verbs, words)
        ending = list(compress(range(len(words)), map(str.endswith, words, repeat(self._endings))))
        is_inflected[ending] |= np.fromiter((self._has_verb_stem(words[at]) for at in ending), bool)
        return (
            among(self.nouns, lemmas) * np.int32(Flag.DICTIONARY_NOUN)
            | among(self._verbs, lemmas) * np.int32(Flag.DICTIONARY_VERB)
            | is_adjective * np.int32(Flag.DICTIONARY_ADJECTIVE)
            | is_inflected * np.int32(Flag.INFLECTED_VERB)
        )

    def _has_verb_stem(self, word: str) -> bool:
        for ending in self._endings:
            stem = word.removesuffix(ending)
            if stem != word and (stem in self._verbs or stem + "e" in self._verbs):
                return True
        return False
