"""The shipped tagger: it gives each piece a part of speech, and says where noun phrases run.

A first network sees each piece between two neighbours on either side. A second sees that result
between its neighbours', so in all the tagger looks three pieces each way.
"""

from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, Mask, sigmoid
from spacy_keygames.util.network import (
    ACTIVATION_STEPS,
    Network,
    activate,
    export_weights,
    import_weights,
    in_steps,
    predict_in_context,
)

from .kinds import Flag, Kind, Tag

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
_SHAPE_FLAGS = np.array(_SHAPES, np.int32)[:, None]
SHAPE_WIDTH = len(_SHAPES) + 2
# Keeps the odds within float32.
_LARGEST_LOGIT = 60
_RULED_OUT = -_LARGEST_LOGIT * ACTIVATION_STEPS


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

    @property
    def verbal(self) -> Floats:
        """A participle that modifies a noun does not count."""
        return self.shares[Tag.VERB] + self.shares[Tag.PARTICIPLE]


class Tagger(NamedTuple):
    lower: Network
    upper: Network

    def __call__(self, words: "Words") -> Tagged:
        entry, is_closing = words.facts["entry"], words.is_closing
        capitals = _capitals(words)
        # Output by output in memory, as NumPy is slow along a short last axis.
        chances = np.empty((self.upper.attrs["sizes"][-1], len(words)), np.float32)
        for first in range(0, len(words), _PIECES_A_PASS):
            end = min(first + _PIECES_A_PASS, len(words))
            # The last piece closes a text, and so it can stand before the first.
            seen = np.arange(first - _REACH, end + _REACH) % len(words)
            # The lexicon's codes are in the network's steps already.
            codes = words.lexicon.codes.take(entry[seen], axis=0)
            shape = in_steps(_shapes_at(words, capitals, seen))
            logits = self._logits(np.concatenate((codes, shape.T), axis=1), is_closing[seen])
            chances[: Tag.COUNT, first:end] = softmax(logits[: Tag.COUNT])
            chances[Tag.COUNT :, first:end] = sigmoid(logits[Tag.COUNT :])
        return Tagged(chances[: Tag.COUNT], *chances[Tag.COUNT :])

    def _logits(self, inputs: Floats, is_closing: Mask) -> Floats:
        """(outputs, pieces), for all pieces but `_REACH` at either end."""
        hidden = predict_in_context(self.lower, np.ascontiguousarray(inputs), LOWER_REACH)
        activate(hidden)
        # The pieces that close a text have seen into the next one.
        hidden[is_closing[LOWER_REACH:-LOWER_REACH]] = 0
        steps = predict_in_context(self.upper, hidden, UPPER_REACH)
        steps[is_closing[_REACH:-_REACH]] = (np.arange(steps.shape[1]) != Tag.OTHER) * _RULED_OUT
        return np.multiply(steps.T, np.float32(1 / ACTIVATION_STEPS), order="C")

    def to_bytes(self) -> bytes:
        return storage.pack("tagger", {"networks": [export_weights(each) for each in self]})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(*map(import_weights, storage.unpack("tagger", data, "The tagger")["networks"]))


def shapes(words: "Words") -> Floats:
    """(shapes, pieces): how each is written, and how much a capital can mean where it stands."""
    return _shapes_at(words, _capitals(words), np.arange(len(words)))


def _capitals(words: "Words") -> tuple[Floats, Floats]:
    """For each piece, its sentence's share of capitalised words; and whether its text has any."""
    capital = words.has(Flag.CASE)
    stretch = np.add.accumulate(words.kind == Kind.END, dtype=np.intp)
    capitals = np.bincount(stretch, capital & words.is_content)
    share = (capitals / (np.bincount(stretch, words.is_content) + 1)).astype(np.float32)
    return share[stretch], np.logical_or.reduceat(capital, words.bounds[:-1])[words.doc]


def _shapes_at(words: "Words", capitals: tuple[Floats, Floats], pieces: Ints) -> Floats:
    values = np.empty((SHAPE_WIDTH, len(pieces)), np.float32)
    values[:-2] = (words.flags[pieces] & _SHAPE_FLAGS).astype(bool)
    values[-2], values[-1] = (own[pieces] for own in capitals)
    # The next text must not show through the pieces that close this one.
    values[-2:] *= ~words.is_closing[pieces]
    return values


def softmax(logits: Floats) -> Floats:
    """Over the first axis."""
    odds = np.exp(np.minimum(logits, _LARGEST_LOGIT))
    # Not `sum`, which would add a lone piece's odds in another order than many pieces'.
    odds /= reduce(np.add, odds)
    return odds
