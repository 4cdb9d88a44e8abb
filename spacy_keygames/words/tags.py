"""The shipped tagger: a small network over the traits of a word and of its neighbours."""

from typing import TYPE_CHECKING

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats
from spacy_keygames.util.network import BLOCK, Network, import_weights

from .kinds import Flag, Tag
from .lexicon import Lexicon

if TYPE_CHECKING:
    from .batch import Words

# How many neighbours the tagger sees on each side.
CONTEXT = 2
# The stored weights depend on the order of these two lists.
_LEXICON_TRAITS = (
    *("noun", "plural_noun", "proper_noun", "adjective", "ing_form", "past_participle"),
    *("past_tense", "s_form", "base_form", "modal", "adverb", "determiner", "preposition", "to"),
    *("conjunction", "pronoun", "wh_word", "number", "possessive", "comma", "full_stop", "other"),
    *("be", "have", "modifier", "usually_capitalised", "attested"),
)
SHAPE_TRAITS = {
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
# The columns of `word_traits`.
TRAITS = (*_LEXICON_TRAITS, *SHAPE_TRAITS)

_SHAPE_FLAGS = np.array(list(SHAPE_TRAITS.values()), np.int32)[:, None]
# Keeps the odds within float32.
_LARGEST_LOGIT = 60


def word_traits(words: "Words") -> Floats:
    lexicon = words.resources.load("lexicon", Lexicon.from_bytes)
    traits = np.empty((len(words), len(TRAITS)), np.float32)
    traits[:, : len(_LEXICON_TRAITS)] = lexicon.traits.take(words.facts["entry"], axis=0)
    # Flag by flag, as NumPy is slow along a short last axis.
    traits[:, len(_LEXICON_TRAITS) :] = (words.flags & _SHAPE_FLAGS).astype(bool).T
    return traits


def in_context(traits: Floats) -> Floats:
    """(pieces, traits) to (pieces, 5 * traits): each piece between its neighbours."""
    padded = np.concatenate((traits[-CONTEXT:], traits, traits[:CONTEXT]))
    shape = (len(traits), (2 * CONTEXT + 1) * traits.shape[1])
    # Wider rows at the same stride overlap, so nothing is copied.
    return np.ndarray(shape, padded.dtype, padded, strides=padded.strides)


def _network(data: bytes) -> Network:
    return import_weights(storage.unpack("tagger", data, "The tagger")["weights"])


def softmax(logits: Floats) -> Floats:
    odds = np.exp(np.minimum(logits.T, _LARGEST_LOGIT, order="C"))
    # Not `sum`, which would add a lone piece's odds in another order than many pieces'.
    odds /= np.add.accumulate(odds)[-1]
    return odds.T


def tag_shares(words: "Words") -> Floats:
    content = words.is_content.nonzero()[0]
    windows, tagger = in_context(words.traits), words.resources.load("tagger", _network)
    # Tag by tag in memory, as NumPy is slow along a short last axis.
    shares = np.zeros((Tag.COUNT, len(words)), np.float32)
    for first in range(0, len(content), BLOCK):
        pieces = content[first : first + BLOCK]
        shares[:, pieces] = softmax(tagger.predict(windows[pieces])).T
    return shares.T
