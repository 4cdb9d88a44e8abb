"""EmbedRank and its MMR variant, EmbedRank++ (Bennani-Smires et al. 2018), on word vectors."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spacy_keygames import registry
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, ratio, unit_rows
from spacy_keygames.util.settings import FLAG, PART, SHARE, Settings, setting, whole

from .protocols import UNRANKED
from .vectors import phrase_vectors

# Similarities are cut to this many digits, so that rounding noise cannot reorder them.
_DIGITS = 10


@dataclass
class EmbedRank(Settings):
    mmr: bool = setting(False, FLAG)
    relevance_weight: float = setting(0.5, SHARE)
    mmr_candidates: int = setting(200, whole(1))
    vectors: Any = setting("pipeline", PART)
    default_candidates: ClassVar[str] = "noun_runs"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._vectors = registry.resolve(registry.vectors, "vectors", self.vectors)

    def __call__(self, candidates: Candidates) -> Floats:
        vectors = phrase_vectors(self._vectors, candidates.words, candidates.left, candidates.right)
        # The document is its candidates' words: no verbs or stop words, as in the paper.
        mass = candidates.count * candidates.size
        similarity = np.empty(len(candidates))
        for rows in candidates.documents():
            own = vectors[rows].astype(float)
            document = unit_rows(mass[None, rows] @ own)[0]
            similarity[rows] = np.clip((1 + own @ document) / 2, 0, 1)
        if not self.mmr:
            return similarity
        kept = candidates.best(similarity.round(_DIGITS), self.mmr_candidates)
        scores = np.full(len(candidates), UNRANKED)
        for rows in candidates.documents():
            chosen = rows.start + kept[rows].nonzero()[0]
            scores[chosen] = self._marginal_relevance(
                similarity[chosen], vectors[chosen].astype(float)
            )
        return scores

    def _marginal_relevance(self, relevance: Floats, vectors: Floats) -> Floats:
        """Picks greedily by relevance less redundancy. The score falls with the order picked."""
        relevance = _standardised(relevance)
        between = _standardised((1 + vectors @ vectors.T) / 2)
        gain = self.relevance_weight * relevance
        redundancy = np.full(len(gain), between.min())
        scores = np.empty(len(gain))
        for turn in range(len(gain)):
            pick = (gain - (1 - self.relevance_weight) * redundancy).round(_DIGITS).argmax()
            scores[pick] = 1 - turn / len(gain)
            gain[pick] = -np.inf
            redundancy = np.maximum(redundancy, between[pick])
        return scores


def _standardised(similarity: Floats) -> Floats:
    """The paper's normalisation, which lets one weight trade the two similarities."""
    centred = similarity - similarity.mean(axis=-1, keepdims=True)
    return 0.5 + ratio(centred, similarity.std(axis=-1, keepdims=True).round(_DIGITS))
