"""Decides which of the ranked phrases are listed: no fragments, no filler, and the subject."""

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import judged
from spacy_keygames.rankers.protocols import UNRANKED
from spacy_keygames.util.arrays import Floats, Mask, expand, group_max

from .styles import Style

# A subject stands alone at least this often, and this many times as often as any other phrase.
FEWEST_MENTIONS, LEAD = 2.4, 1.25
# Where the subject would rank lower, it is lifted to this place.
SUBJECT_PLACE = 7
# A paper's commonest noun, such as "model" or "patients", is seldom what it is about.
MOST_SCHOLARLY = 0.5


def listed_scores(players: Candidates, scores: Floats, style: Style, noise_floor: float) -> Floats:
    """The scores, with `UNRANKED` for what is left out. A floor of 0 keeps even the filler."""
    is_listed = np.ones(len(players), bool)
    if not style.lists_parts:
        is_listed &= ~_loses_outright(players, scores) & ~_crosses_a_better(players, scores)
    if noise_floor:
        filler_floor = style.filler_floor * (1 - players.words.scholarly[players.doc])
        is_listed &= players.relative(scores) >= np.maximum(filler_floor, noise_floor)
    listed = np.where(is_listed, scores, UNRANKED)
    return _with_subjects(players, scores, listed) if style.lists_subject else listed


def share_within(players: Candidates) -> Floats:
    """For each pair of `containment`, the share of the part's occurrences that lie in the phrase."""
    inner, outer = players.containment
    return np.minimum(players.count[outer] / players.count[inner], 1)


def _loses_outright(players: Candidates, scores: Floats) -> Mask:
    """Of a phrase and a part that never occurs without it, only the likelier is listed."""
    inner, outer = players.containment
    inseparable = share_within(players) == 1
    loses = np.zeros(len(players), bool)
    loses[np.where(scores[inner] > scores[outer], outer, inner)[inseparable]] = True
    return loses


def _crosses_a_better(players: Candidates, scores: Floats) -> Mask:
    """Wherever it occurs, it cuts a likelier phrase: "low cost" in "low cost per click"."""
    start, end, own = players.start, players.end, scores[players.owner]
    links, occurrence = expand(start, end - start - 1)
    best_over_link = group_max(own[occurrence], links, len(players.words))
    cuts = np.maximum(best_over_link[start - 1], best_over_link[end - 1]) > own
    return players.total(~cuts) == 0


def _with_subjects(players: Candidates, scores: Floats, listed: Floats) -> Floats:
    words, doc = players.words, players.doc
    mentions = judged(players).standing_alone * players.count
    is_rival = LEAD * mentions > group_max(mentions, doc, words.n_docs)[doc]
    is_dominant = is_rival & (np.bincount(doc, is_rival)[doc] == 1) & (mentions >= FEWEST_MENTIONS)
    for subject in (is_dominant & (words.scholarly[doc] < MOST_SCHOLARLY)).nonzero()[0].tolist():
        rows = slice(*players.bounds[doc[subject] : doc[subject] + 2])
        ahead = np.sort(listed[rows])[-SUBJECT_PLACE:]
        listed[subject] = max(scores[subject], ahead[0])
    return listed
