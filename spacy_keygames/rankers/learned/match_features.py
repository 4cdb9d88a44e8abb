"""What the network is told about a vocabulary's matches, beside the groups in `features.py`."""

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Ints, Mask, changes, expand, group_max, pack_pairs
from spacy_keygames.util.features import Features, named
from spacy_keygames.words.kinds import Flag

from .features import MOST_OCCURRENCES

# A text is cut into so many stretches, to see how widely a match is spread.
_STRETCHES = 10


def matching(candidates: Candidates) -> Features:
    """How its occurrences are worded, and how it stands among the text's other matches."""
    words, start, end = candidates.words, candidates.start, candidates.end
    count = candidates.count.astype(np.float32)
    is_label = words.span_key_as_spelt(start, end) == candidates.key[candidates.owner]
    alone = candidates.total(~_is_inside_another(candidates))
    return named(
        as_label=candidates.total(is_label) / count,
        alone=alone / count,
        log_alone=np.log1p(np.minimum(alone, MOST_OCCURRENCES)),
        relative_alone=candidates.relative(alone),
        function_word=candidates.total(~words.is_content[end - 1]) / count,
        plural=candidates.total(words.has(Flag.PLURAL)[end - 1]) / count,
        spread=_stretches(candidates) / _STRETCHES,
        log_rank=np.log1p(np.minimum(_outnumbered_by(candidates), MOST_OCCURRENCES)) / 2,
    )


def _is_inside_another(candidates: Candidates) -> Mask:
    """(occurrences,): whether a longer match covers its first piece and its last."""
    start, end = candidates.start, candidates.end
    pieces, occurrence = expand(start, end - start)
    longest_over = group_max((end - start)[occurrence], pieces, len(candidates.words))
    return np.minimum(longest_over[start], longest_over[end - 1]) > end - start


def _stretches(candidates: Candidates) -> Floats:
    """In how many stretches of its text it occurs."""
    length = candidates.words.doc_length[candidates.doc[candidates.owner]]
    stretch = _STRETCHES * candidates.position // (length + 1)
    return candidates.total(changes(pack_pairs(candidates.owner, stretch)))


def _outnumbered_by(candidates: Candidates) -> Ints:
    """How many of its text's matches occur more often."""
    places = pack_pairs(candidates.doc, candidates.count)
    return candidates.bounds[candidates.doc + 1] - np.sort(places).searchsorted(places, "right")


MATCH_GROUPS = {"matching": matching}
