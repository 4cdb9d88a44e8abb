"""Decides which of the ranked phrases are listed: no fragments, no filler, and the subject."""

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import judged, summed_before
from spacy_keygames.candidates.proposals import LIKELY
from spacy_keygames.rankers.protocols import UNRANKED
from spacy_keygames.util.arrays import Floats, Mask, expand, group_max

from .styles import Style

# A subject stands alone at least this often, and this many times as often as any other phrase.
FEWEST_MENTIONS, LEAD = 2.1, 1.25
# So is any name with this many mentions, if that is this share of the most.
MAIN_MENTIONS, MAIN_SHARE = 15, 0.5
# Where the subject would rank lower, it is lifted to this place.
SUBJECT_PLACE = 7
# A paper's commonest noun, such as "model" or "patients", is seldom what it is about.
MOST_SCHOLARLY = 0.5
# The share of the filler floor that a recurring phrase must reach, and any phrase of a paper.
RECURRING_FLOOR, PAPERS_FLOOR = 0.5, 0.75


def listed_scores(players: Candidates, scores: Floats, style: Style, noise_floor: float) -> Floats:
    """The scores, with `UNRANKED` for what is left out. A floor of 0 keeps even the filler."""
    # Papers' own terms are often odd, and their lists run long.
    everyday = 1 - players.words.scholarly[players.doc]
    if style.least_well_formed and noise_floor:
        is_doubtful = judged(players).well_formed < style.least_well_formed * everyday
        is_passing = (players.count == 1) & ~players.words.in_title[players.left]
        scores = np.where(is_doubtful & is_passing, UNRANKED, scores)
    # The tagger for any language doubts every word.
    if style.most_verbs is not None and noise_floor and players.words.lexicon.knows_words:
        scores = np.where(_holds_a_verb(players, style.most_verbs), UNRANKED, scores)
    if style.lifts_collocations:
        scores = _with_collocations(players, scores)
    if not style.lists_parts:
        is_fragment = _loses_outright(players, scores) | _crosses_a_better(players, scores)
        scores = np.where(is_fragment, UNRANKED, scores)
    listed = scores.copy()
    if noise_floor:
        # Filler is seldom a phrase of several words that recurs.
        leniency = np.where((players.count > 1) & (players.size > 1), RECURRING_FLOOR, 1)
        leniency = leniency * (PAPERS_FLOOR + (1 - PAPERS_FLOOR) * everyday)
        best = group_max(scores, players.doc, players.words.n_docs)[players.doc]
        filler = style.filler_floor * leniency * np.minimum(best, style.sure)
        listed[scores < np.maximum(filler, noise_floor * best)] = UNRANKED
    return _with_subjects(players, scores, listed) if style.lists_subject else listed


def share_within(players: Candidates) -> Floats:
    """For each pair of `containment`, the share of the part's uses that lie in the phrase."""
    inner, outer = players.containment
    return np.minimum(players.count[outer] / players.count[inner], 1)


def _holds_a_verb(players: Candidates, most_verbs: float) -> Mask:
    """What looks like a verb may be part of a term, and more likely the more often it recurs."""
    before = summed_before(players.words.tagged.verbal)
    mean = players.total(before[players.end] - before[players.start]) / players.count
    return mean > most_verbs * players.count


def _with_collocations(players: Candidates, scores: Floats) -> Floats:
    """A recurring term with a link, whose words never stand apart, is as good as its best part."""
    words, (inner, outer) = players.words, players.containment
    uses = np.maximum(words.frequency[players.left], words.frequency[players.head])
    has_link = players.word_total(~words.is_content) > 0
    is_collocation = has_link & (players.count > 1) & (uses == players.count) & (scores != UNRANKED)
    is_collocation &= judged(players).well_formed > LIKELY
    best_part = group_max(scores[inner], outer, len(players))
    return np.where(is_collocation, np.maximum(scores, best_part), scores)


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
    inner, outer = players.containment
    is_name = judged(players).is_name
    for subject in _subjects(players, scores != UNRANKED).nonzero()[0].tolist():
        doc = players.doc[subject]
        cut = np.sort(listed[players.bounds[doc] : players.bounds[doc + 1]])[-SUBJECT_PLACE:][0]
        # "Kennedy" is there already if "John F. Kennedy" is.
        fuller = outer[inner == subject]
        if not (is_name[subject] and (is_name[fuller] & (listed[fuller] >= max(cut, 0))).any()):
            listed[subject] = max(scores[subject], cut)
    return listed


def _subjects(players: Candidates, is_whole: Mask) -> Mask:
    """The phrase that stands alone most often, by a clear lead; and a story's main names."""
    words, doc, judgement = players.words, players.doc, judged(players)
    mentions = judgement.standing_alone * players.count * is_whole
    share_of_most = players.relative(mentions)
    is_rival = LEAD * share_of_most > 1
    is_dominant = is_rival & (np.bincount(doc, is_rival)[doc] == 1) & (mentions >= FEWEST_MENTIONS)
    is_main_name = judgement.is_name & (share_of_most >= MAIN_SHARE) & (mentions >= MAIN_MENTIONS)
    return (is_dominant | is_main_name) & (words.scholarly[doc] <= MOST_SCHOLARLY)
