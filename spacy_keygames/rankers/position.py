"""Ranking by position and frequency: KeyGames' positional confidence (section 5.3)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats


def positional_confidence(candidates: Candidates) -> Floats:
    """The sum of 1 / place over a phrase's places in its text's list of candidate occurrences."""
    place = np.empty(len(candidates.start), np.intp)
    place[candidates.start.argsort(kind="stable")] = np.arange(1, len(place) + 1)
    first_occurrence_of_text = candidates.occurrence_bounds[candidates.bounds]
    before_text = first_occurrence_of_text[candidates.doc[candidates.owner]]
    return candidates.relative(candidates.total(1 / (place - before_text)))


@dataclass
class PositionAndFrequency:
    default_candidates: ClassVar[str] = "pke"

    def __call__(self, candidates: Candidates) -> Floats:
        return positional_confidence(candidates)
