"""TF-IDF over n-grams."""

from dataclasses import dataclass
from typing import ClassVar

from .. import registry
from ..arrays import Floats
from ..candidates.base import Candidates
from ..frequencies import UsesFrequencies


@registry.built_in(registry.rankers, "tfidf")
@dataclass
class TfIdf(UsesFrequencies):
    default_candidates: ClassVar[str] = "ngrams"

    def __call__(self, candidates: Candidates) -> Floats:
        return candidates.relative(candidates.count * self.idf(candidates, phrases_are_rare=False))
