"""TF-IDF over n-grams."""

from dataclasses import dataclass
from typing import ClassVar

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats

from .frequencies import UsesFrequencies


@dataclass
class TfIdf(UsesFrequencies):
    default_candidates: ClassVar[str] = "ngrams"

    def __call__(self, candidates: Candidates) -> Floats:
        return candidates.relative(candidates.count * self.idf(candidates, phrases_are_rare=False))
