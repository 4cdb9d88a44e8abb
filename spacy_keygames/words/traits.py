"""What the lexicon and the spelling say of a word, as numbers that have names."""

import numpy as np

from spacy_keygames.util.arrays import Ints
from spacy_keygames.util.features import Features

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
_TOP_LEVEL = 255
TRAITS = (*_LEXICON_TRAITS, *_SHAPE_TRAITS)
PLACES = ("before", "first", "last", "after")


class Traits:
    """Looks up chosen traits of the words at a phrase's edges, as features like "first_noun"."""

    def __init__(self, **chosen: str) -> None:
        """For each of `PLACES`, the names of its traits with spaces between."""
        pairs = [(place, trait) for place in PLACES for trait in chosen[place].split()]
        listed = [pair for pair in pairs if pair[1] not in _SHAPE_TRAITS]
        shapes = [pair for pair in pairs if pair[1] in _SHAPE_TRAITS]
        self._names = tuple(f"{place}_{trait}" for place, trait in listed + shapes)
        self._listed_places = np.array([PLACES.index(place) for place, _ in listed])
        self._listed_traits = np.array([_LEXICON_TRAITS.index(trait) for _, trait in listed])
        self._shape_places = np.array([PLACES.index(place) for place, _ in shapes])
        self._shape_flags = np.array([[_SHAPE_TRAITS[trait]] for _, trait in shapes], np.int32)

    def __call__(self, words: Words, pieces: Ints) -> Features:
        """`pieces` is (places, phrases)."""
        levels = words.lexicon.levels.take(words.facts["entry"][pieces], axis=0)
        listed = levels[self._listed_places, :, self._listed_traits] / np.float32(_TOP_LEVEL)
        shapes = words.flags[pieces].take(self._shape_places, axis=0) & self._shape_flags > 0
        return Features(self._names, np.concatenate((listed, shapes)).T)
