"""The confidence model: a network with an output for each kind of labeller, and their blend."""

import json
import re
from collections import ChainMap
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats
from spacy_keygames.util.features import Features, joined
from spacy_keygames.util.network import Network, export_weights, import_weights, predict

from . import history
from .features import GROUPS
from .former_features import FORMER_GROUPS
from .match_features import MATCH_GROUPS
from .styles import Style

_KIND = "confidence model"
# A view, so that a group that a user adds to `GROUPS` is in it.
_EVERY_GROUP: ChainMap[str, Any] = ChainMap(MATCH_GROUPS, FORMER_GROUPS, GROUPS)
_WELL_FORMED_FOR_FORMAT_1 = 1.0


@dataclass
class ConfidenceModel:
    # The full name of each of the network's inputs.
    features: tuple[str, ...]
    # Corpora disagree on what a keyphrase is, so it has an output for each kind of labeller, and
    # a last one that is added to each of those.
    network: Network
    history: history.History
    # The first is the one that it uses unless told otherwise.
    styles: dict[str, Style]
    # The fingerprints of the user's documents whose labels are in the history.
    remembered: frozenset[int] = field(default_factory=frozenset)
    # Whether the history was begun by format 1, in a language whose keys have since changed.
    has_former_keys: bool = False

    def style(self, name: str | None) -> Style:
        if name is not None and name not in self.styles:
            is_for_matches = not MATCH_GROUPS.keys().isdisjoint(self.groups)
            cause = (
                "trained with a vocabulary" if is_for_matches else "saved before there were styles"
            )
            raise ValueError(
                f"This model was {cause}, so it lacks '{name}'. Train it again in that style."
            )
        return self.styles[name or next(iter(self.styles))]

    def labeller_logits(self, candidates: Candidates, style: Style) -> Floats:
        groups = features_of(candidates, self.groups)
        counts = self.history.of(history.history_keys(candidates, self.has_former_keys))
        features = joined(groups | {history.GROUP: history.history_features(counts)})
        inputs = features.select(self.features)
        if style.hides:
            inputs[:, _matching(self.features, style.hides)] = 0
        return by_labeller(predict(self.network, inputs))

    def logits(self, candidates: Candidates, style: Style) -> Floats:
        weights = style.weights(candidates.words.doc_length, candidates.words.scholarly)
        return blended(
            self.labeller_logits(candidates, style), weights.take(candidates.doc, axis=0)
        )

    def widened(self, features: tuple[str, ...]) -> Self:
        """A copy that takes these features. The new ones start with no effect."""
        first_layer, *other_weights = export_weights(self.network)
        known = Features(features, np.arange(len(features))[None]).select(self.features)[0]
        wider = np.zeros((len(features), first_layer.shape[1]), np.float32)
        wider[known] = first_layer
        return replace(self, features=features, network=import_weights([wider, *other_weights]))

    @cached_property
    def groups(self) -> list[str]:
        used = {name.partition(".")[0] for name in self.features}
        return [group for group in _EVERY_GROUP if group in used]

    def to_bytes(self) -> bytes:
        content = {
            "features": self.features,
            "weights": export_weights(self.network),
            "history": asdict(self.history),
            "styles": {name: asdict(style) for name, style in self.styles.items()},
            "remembered": sorted(self.remembered),
            "has_former_keys": self.has_former_keys,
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
            {name: Style(**style) for name, style in content["styles"].items()},
            frozenset(content["remembered"]),
            content.get("has_former_keys", False),
        )


@lru_cache(maxsize=16)
def _matching(names: tuple[str, ...], pattern: str) -> list[int]:
    return [column for column, name in enumerate(names) if re.match(pattern, name)]


def features_of(candidates: Candidates, groups: Iterable[str]) -> dict[str, Features]:
    return {group: _EVERY_GROUP[group](candidates) for group in groups}


def _from_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had two fixed lists of features, and saved only which one a model took.

    It had one blend for any genre, and one channel of history.
    """
    lists = json.loads((storage.SHIPPED / "format_1_features.json").read_bytes())
    features = lists["english" if content["english"] else "neutral"]
    styles: dict[str, Any] = {"phrases": {"blend": np.stack([content["blend"]] * 2)}}
    if not content["english"]:
        # It never met the doubtful spans that today's taggers let in.
        styles["phrases"]["least_well_formed"] = _WELL_FORMED_FOR_FORMAT_1
        styles["phrases"]["lifts_collocations"] = True
    counts = content["history"]["counts"]
    content["history"]["counts"] = np.stack((counts, np.zeros_like(counts)), axis=1)
    former = {"remembered": [], "has_former_keys": not content["english"]}
    return content | {"features": features, "styles": styles} | former


def by_labeller(outputs: Floats) -> Floats:
    return outputs[:, :-1] + outputs[:, -1:]


def blended(labeller_logits: Floats, weights: Floats) -> Floats:
    return (labeller_logits * weights[:, :-1]).sum(axis=1) + weights[:, -1]
