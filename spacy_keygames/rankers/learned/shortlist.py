"""Chooses the candidates that are worth the network's time."""

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import judged
from spacy_keygames.util.arrays import Mask, changes

from .features import TYPICAL_ZIPF, first_position

# A candidate's promise is its count, times (first position + offset) ** decay, times the bonus
# if it has several words.
POSITION_OFFSET, POSITION_DECAY, PHRASE_BONUS = 30, -0.45, 2.2
# Under this chance of being a whole phrase, a candidate is only a part of one.
LEAST_WHOLE = 0.03
# A text with no more candidates than this keeps them all.
FEW_CANDIDATES = 30


def most_promising(candidates: Candidates, limit: int) -> Mask:
    """In a long text, the frequent or early candidates."""
    if len(candidates) <= limit:
        return np.ones(len(candidates), bool)
    earliness = (first_position(candidates) + POSITION_OFFSET) ** POSITION_DECAY
    bonus = np.where(candidates.size > 1, PHRASE_BONUS, 1)
    return candidates.best(candidates.count * earliness * bonus, limit)


def passing_parts(candidates: Candidates) -> Mask:
    """The parts of a phrase that occur just once, unless in the title or as one rare word."""
    words, left = candidates.words, candidates.left
    is_rare_word = (candidates.size == 1) & (words.facts["zipf"][left] <= TYPICAL_ZIPF)
    has_rivals = (candidates.per_text > FEW_CANDIDATES)[candidates.doc]
    is_passing = (candidates.count == 1) & ~words.in_title[left] & ~is_rare_word & has_rivals
    # Each text keeps its first candidate, so that none is left with nothing to rank.
    return is_passing & (judged(candidates).whole < LEAST_WHOLE) & ~changes(candidates.doc)
