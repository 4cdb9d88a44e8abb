"""The confidence model: a network with an output for each style of labelling, and their blend."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np

from ... import storage
from ...arrays import Floats, Ints
from ...candidates.base import Candidates
from ...network import BLOCK, Network, export_weights, import_weights
from .features import describe
from .history import History, history_features, history_keys

# Corpora disagree on what a keyphrase is, so each kind of labeller has an output of its own.
STYLES = ("indexers", "readers", "authors", "terms", "general", "crowd")
# The lengths in words of an abstract, a news story and a paper, at which blends are given.
BLEND_LENGTHS = np.log([200, 600, 3000])
PATHS = {True: storage.SHIPPED / "english.bin", False: storage.SHIPPED / "neutral.bin"}
_KIND = "confidence model"


@dataclass
class ConfidenceModel:
    # Whether it uses the English lexicon and tagger; if not, it serves any language.
    english: bool
    # Its last output is shared: it is added to each style's.
    network: Network
    history: History
    # (lengths, styles + 1): each style's weight in the logit, and a constant.
    blend: Floats

    def inputs(self, candidates: Candidates) -> Floats:
        counts = self.history.of(history_keys(candidates))
        return np.concatenate(
            [*describe(candidates, self.english), history_features(counts)], axis=1
        )

    def style_logits(self, candidates: Candidates) -> Floats:
        inputs = self.inputs(candidates)
        blocks = range(0, len(inputs), BLOCK)
        return by_style(
            np.concatenate([self.network.predict(inputs[at : at + BLOCK]) for at in blocks])
        )

    def logits(self, candidates: Candidates) -> Floats:
        weights = self.blend_for(candidates.words.doc_length).take(candidates.doc, axis=0)
        return blended(self.style_logits(candidates), weights)

    def blend_for(self, lengths: Ints) -> Floats:
        """(texts, styles + 1): the blend, interpolated by the logarithm of each text's length."""
        knots = np.maximum(np.minimum(np.log1p(lengths), BLEND_LENGTHS[-1]), BLEND_LENGTHS[0])
        lower = (knots > BLEND_LENGTHS[1]).astype(np.intp)
        return self.blend[lower] + self._slopes[lower] * (knots - BLEND_LENGTHS[lower])[:, None]

    @cached_property
    def _slopes(self) -> Floats:
        return np.diff(self.blend, axis=0) / np.diff(BLEND_LENGTHS)[:, None]

    def to_bytes(self) -> bytes:
        content = {
            "english": self.english,
            "weights": export_weights(self.network),
            "history": vars(self.history),
            "blend": self.blend,
        }
        return storage.pack(_KIND, content)

    @classmethod
    def from_bytes(cls, data: bytes, what: str = "The saved confidence model") -> Self:
        content = storage.unpack(_KIND, data, what)
        network = import_weights(content["weights"])
        return cls(content["english"], network, History(**content["history"]), content["blend"])


def by_style(outputs: Floats) -> Floats:
    return outputs[:, :-1] + outputs[:, -1:]


def blended(style_logits: Floats, weights: Floats) -> Floats:
    return (style_logits * weights[:, :-1]).sum(axis=1) + weights[:, -1]


@cache
def shipped_model(english: bool) -> ConfidenceModel:
    return ConfidenceModel.from_bytes(PATHS[english].read_bytes(), str(PATHS[english]))
