"""The shipped tagger: it gives each piece a part of speech, and says where noun phrases run.

A first network sees each piece between two neighbours on either side. A second sees that result
between its neighbours', so in all the tagger looks three pieces each way.
"""

from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, Mask, sigmoid
from spacy_keygames.util.network import Network, export_weights, import_weights, predict

from .kinds import Flag, Kind, Tag
from .lexicon import STEPS

if TYPE_CHECKING:
    from .batch import Words

# How many neighbours each network sees on each side.
LOWER_REACH, UPPER_REACH = 2, 1
_REACH = LOWER_REACH + UPPER_REACH
# So that the hidden layers of a long text are never all in memory.
_PIECES_A_PASS = 8192 - 2 * _REACH
# The stored weights depend on the order of these.
_SHAPES = (
    *(Flag.CAPITAL, Flag.UPPER, Flag.INNER_CAPITAL, Flag.DIGIT),
    *(Flag.HYPHEN, Flag.PLURAL, Flag.LETTER, Flag.SYMBOL),
)
SHAPE_WIDTH = len(_SHAPES) + 2
# Keeps the odds within float32.
_LARGEST_LOGIT = 60


class Tagged(NamedTuple):
    """The tagger's probabilities for each piece."""

    # (tags, pieces)
    shares: Floats
    # That it is in a noun phrase or name, and that the next piece is in the same one.
    inside: Floats
    joins: Floats
    # That it is in a name, and in a person's.
    name: Floats
    person: Floats
    # That the next piece is in the same phrase or in its complement: "price | of | oil". English
    # has only "of" for that, so its tagger is not asked.
    extends: Floats | None = None

    @property
    def nominal(self) -> Floats:
        return self.shares[Tag.NOUN] + self.shares[Tag.PROPN] + self.shares[Tag.X]


class Tagger(NamedTuple):
    lower: Network
    upper: Network

    def __call__(self, words: "Words") -> Tagged:
        shape, entry = shapes(words), words.facts["entry"]
        is_closing = words.facts["length"] == 0
        # Output by output in memory, as NumPy is slow along a short last axis.
        chances = np.empty((self.upper.attrs["sizes"][-1], len(words)), np.float32)
        for first in range(0, len(words), _PIECES_A_PASS):
            end = min(first + _PIECES_A_PASS, len(words))
            # The last piece closes a text, and so it can stand before the first.
            seen = np.arange(first - _REACH, end + _REACH) % len(words)
            codes = words.lexicon.codes.take(entry[seen], axis=0)
            logits = self._logits(codes, shape.take(seen, axis=1), is_closing[seen])
            own = logits[:, _REACH:-_REACH]
            chances[: Tag.COUNT, first:end] = softmax(own[: Tag.COUNT])
            chances[Tag.COUNT :, first:end] = sigmoid(own[Tag.COUNT :])
        return Tagged(chances[: Tag.COUNT], *chances[Tag.COUNT :])

    def _logits(self, codes: Ints, shape: Floats, is_closing: Mask) -> Floats:
        inputs = np.empty((len(codes), codes.shape[1] + SHAPE_WIDTH), np.float32)
        np.multiply(codes, np.float32(1 / STEPS), out=inputs[:, :-SHAPE_WIDTH])
        inputs[:, -SHAPE_WIDTH:] = shape.T
        hidden = predict(self.lower, inputs, LOWER_REACH, rectified=True)
        # The pieces that close a text have seen into the next one.
        hidden[is_closing] = 0
        logits = np.ascontiguousarray(predict(self.upper, hidden, UPPER_REACH).T)
        logits[:, is_closing] = -_LARGEST_LOGIT
        logits[Tag.OTHER, is_closing] = 0
        return logits

    def to_bytes(self) -> bytes:
        return storage.pack("tagger", {"networks": [export_weights(each) for each in self]})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(*map(import_weights, storage.unpack("tagger", data, "The tagger")["networks"]))


def shapes(words: "Words") -> Floats:
    """(shapes, pieces): how each is written, and how much a capital can mean where it stands."""
    values = np.empty((SHAPE_WIDTH, len(words)), np.float32)
    for row, flag in enumerate(_SHAPES):
        values[row] = words.has(flag)
    capital = words.has(Flag.CASE)
    stretch: Ints = (words.kind == Kind.END).cumsum()
    capitals = np.bincount(stretch, capital & words.is_content)
    values[-2] = (capitals / (np.bincount(stretch, words.is_content) + 1))[stretch]
    values[-1] = (np.bincount(words.doc, capital) > 0)[words.doc]
    # The next text must not show through the pieces that close this one.
    values[:, words.facts["length"] == 0] = 0
    return values


def softmax(logits: Floats) -> Floats:
    """Over the first axis."""
    odds = np.exp(np.minimum(logits, _LARGEST_LOGIT))
    # Not `sum`, which would add a lone piece's odds in another order than many pieces'.
    odds /= reduce(np.add, odds)
    return odds
