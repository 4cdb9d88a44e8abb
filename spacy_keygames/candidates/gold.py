"""Matches candidates with their texts' gold keyphrases."""

from collections.abc import Sequence

import numpy as np

from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import normaliser_for
from spacy_keygames.util.arrays import Mask, slices

from .base import Candidates


def gold_mask(candidates: Candidates, golds: Sequence[LabelledText]) -> Mask:
    """Which candidates the scorer would count as correct."""
    normalise = normaliser_for(candidates.words.lang)
    is_gold = np.zeros(len(candidates), bool)
    for gold, rows in zip(golds, slices(candidates.bounds), strict=True):
        forms = frozenset().union(*normalise.gold(gold))
        is_gold[rows] = [normalise(text) in forms for text in candidates.names(rows)]
    return is_gold
