"""The confidence model: a network with an output for each kind of labeller, and their blend."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints
from spacy_keygames.util.network import BLOCK, Network, export_weights, import_weights

from . import history
from .features import GROUPS, Features, joined

# The lengths in words of an abstract, a news story and a paper, at which blends are given.
BLEND_LENGTHS = np.log([200, 600, 3000])
_KIND = "confidence model"


@dataclass
class ConfidenceModel:
    # The full name of each of the network's inputs.
    features: tuple[str, ...]
    # Corpora disagree on what a keyphrase is, so it has an output for each kind of labeller, and
    # a last one that is added to each of those.
    network: Network
    history: history.History
    # (lengths, labellers + 1): each labeller's weight in the logit, and a constant.
    blend: Floats
    # The fingerprints of the user's documents whose labels are in the history.
    remembered: frozenset[int] = field(default_factory=frozenset)

    def inputs(self, features: Features) -> Floats:
        """The features that this model uses, in its own order."""
        if features.names == self.features:
            return features.values
        column = {name: at for at, name in enumerate(features.names)}
        if unknown := [name for name in self.features if name not in column]:
            raise ValueError(
                f"The model uses features that this release lacks ({', '.join(unknown[:5])}). "
                "Upgrade spacy-keygames to run it."
            )
        return features.values.take([column[name] for name in self.features], axis=1)

    def labeller_logits(self, candidates: Candidates) -> Floats:
        groups = {group: GROUPS[group](candidates) for group in self._groups}
        counts = self.history.of(history.history_keys(candidates))
        inputs = self.inputs(joined(groups | {history.GROUP: history.history_features(counts)}))
        blocks = (inputs[first : first + BLOCK] for first in range(0, len(inputs), BLOCK))
        return by_labeller(np.concatenate([self.network.predict(block) for block in blocks]))

    def logits(self, candidates: Candidates) -> Floats:
        weights = self.blend_for(candidates.words.doc_length).take(candidates.doc, axis=0)
        return blended(self.labeller_logits(candidates), weights)

    def blend_for(self, lengths: Ints) -> Floats:
        """(texts, labellers + 1): the blend, interpolated by the log of each text's length."""
        knots = np.maximum(np.minimum(np.log1p(lengths), BLEND_LENGTHS[-1]), BLEND_LENGTHS[0])
        lower = (knots > BLEND_LENGTHS[1]).astype(np.intp)
        return self.blend[lower] + self._slopes[lower] * (knots - BLEND_LENGTHS[lower])[:, None]

    def widened(self, features: tuple[str, ...]) -> Self:
        """A copy that takes these features. The new ones start with no effect."""
        first_layer, *other_weights = export_weights(self.network)
        known = self.inputs(Features(features, np.arange(len(features))[None]))[0]
        wider = np.zeros((len(features), first_layer.shape[1]), np.float32)
        wider[known] = first_layer
        return replace(self, features=features, network=import_weights([wider, *other_weights]))

    @cached_property
    def _groups(self) -> list[str]:
        used = {name.partition(".")[0] for name in self.features}
        return [group for group in GROUPS if group in used]

    @cached_property
    def _slopes(self) -> Floats:
        return np.diff(self.blend, axis=0) / np.diff(BLEND_LENGTHS)[:, None]

    def to_bytes(self) -> bytes:
        content = {
            "features": self.features,
            "weights": export_weights(self.network),
            "history": vars(self.history),
            "blend": self.blend,
            "remembered": sorted(self.remembered),
        }
        return storage.pack(_KIND, content)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        content = storage.unpack(_KIND, data, "The confidence model")
        if storage.version_of(data) == 1:
            content = _from_format_1(content)
        return cls(
            tuple(content["features"]),
            import_weights(content["weights"]),
            history.History(**content["history"]),
            content["blend"],
            frozenset(content["remembered"]),
        )


def _from_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had two fixed lists of features, and saved only which one a model took."""
    lists = json.loads((storage.SHIPPED / "format_1_features.json").read_bytes())
    features = lists["english" if content["english"] else "neutral"]
    return content | {"features": features, "remembered": []}


def by_labeller(outputs: Floats) -> Floats:
    return outputs[:, :-1] + outputs[:, -1:]


def blended(labeller_logits: Floats, weights: Floats) -> Floats:
    return (labeller_logits * weights[:, :-1]).sum(axis=1) + weights[:, -1]
