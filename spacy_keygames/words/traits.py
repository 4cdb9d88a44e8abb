"""What the lexicon and the spelling say of a word, as numbers that have names."""

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints

from .batch import Words
from .kinds import Flag

# The columns of the lexicon's levels, in their stored order.
_LEXICON_TRAITS = (
    *("noun", "plural_noun", "proper_noun", "adjective", "ing_form", "past_participle"),
    *("past_tense", "s_form", "base_form", "modal", "adverb", "determiner", "preposition", "to"),
    *("conjunction", "pronoun", "wh_word", "number", "possessive", "comma", "full_stop", "other"),
    *("be", "have", "modifier", "usually_capitalised", "attested"),
)
_SHAPE_TRAITS = {
    "capital": Flag.CAPITAL,
    "upper": Flag.UPPER,
    "inner_capital": Flag.INNER_CAPITAL,
    "digit": Flag.DIGIT,
    "hyphen": Flag.HYPHEN,
    "plural": Flag.PLURAL,
    "letter": Flag.LETTER,
    "generic": Flag.GENERIC,
    "dictionary_noun": Flag.DICTIONARY_NOUN,
    "dictionary_verb": Flag.DICTIONARY_VERB,
    "dictionary_adjective": Flag.DICTIONARY_ADJECTIVE,
    "inflected_verb": Flag.INFLECTED_VERB,
}
TRAITS = (*_LEXICON_TRAITS, *_SHAPE_TRAITS)
_SHAPE_FLAGS = np.array(list(_SHAPE_TRAITS.values()), np.int32)


def traits(words: Words, pieces: Ints) -> Floats:
    """(*pieces.shape, traits)"""
    listed = words.lexicon.levels.take(words.facts["entry"][pieces], axis=0) / np.float32(255)
    return np.concatenate((listed, (words.flags[pieces][..., None] & _SHAPE_FLAGS) > 0), axis=-1)
