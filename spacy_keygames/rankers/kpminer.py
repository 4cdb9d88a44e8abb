"""KP-Miner (El-Beltagy and Rafea 2009): tf-idf with a boost for compounds, then a refinement."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats
from spacy_keygames.util.settings import number, setting, whole

from .frequencies import UsesFrequencies


@dataclass
class KPMiner(UsesFrequencies):
    alpha: float = setting(2.3, number(0.01, 1000))
    sigma: float = setting(3.0, number(0.01, 1000))
    refined: int = setting(15, whole(1))
    default_candidates: ClassVar[str] = "kpminer"

    def __call__(self, candidates: Candidates) -> Floats:
        weight = self.idf(candidates, phrases_are_rare=True) * self.compound_boost(candidates)
        # A term gives up the occurrences that it owes to a longer one among the best.
        is_best = candidates.best(candidates.count * weight, self.refined)
        count = candidates.count.astype(float)
        count[is_best] -= candidates.subset(is_best).count_within_others
        return candidates.relative(np.maximum(count, 0) * weight)

    def compound_boost(self, candidates: Candidates) -> Floats:
        """The rarer compounds are in a text, the more each is boosted, up to `sigma`."""
        is_compound = candidates.size > 1
        terms = np.bincount(candidates.doc, candidates.count)
        compounds = np.bincount(candidates.doc, candidates.count * is_compound)
        boost = np.minimum(terms / (np.maximum(compounds, 1) * self.alpha), self.sigma)
        return np.where(is_compound, boost[candidates.doc], 1)
