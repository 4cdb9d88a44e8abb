"""Spans of pieces from masks: whole runs, and the n-grams inside them."""

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, expand, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag


def run_ends(member: Mask) -> Ints:
    """For each piece, the first piece from it on that is no member."""
    stops = np.where(member, len(member), np.arange(len(member)))
    return np.minimum.accumulate(stops[::-1])[::-1]


def ngrams(member: Mask, opens: Mask, closes: Mask, longest: int) -> tuple[Ints, Ints]:
    """All spans of members, up to `longest` pieces, from one that `opens` to one that `closes`."""
    first = (opens & member).nonzero()[0]
    last, origin = expand(first, np.minimum(run_ends(member)[first] - first, longest))
    closed = closes[last].nonzero()[0]
    return first[origin[closed]], last[closed] + 1


def trimmed_runs(
    member: Mask, opens: Mask, closes: Mask, longest: int, cuts: Mask | None = None
) -> tuple[Ints, Ints]:
    """Each run of members, from its first piece that `opens` to its last that `closes`.

    A new run also begins at each of `cuts`. One that is too long keeps its end.
    """
    begins = member & ~shifted(member, -1)
    run = (begins if cuts is None else begins | cuts).cumsum()
    closers = (closes & member).nonzero()[0]
    last = closers[np.diff(run[closers], append=-1) != 0]
    openers = np.append((opens & member).nonzero()[0], len(member))
    earliest = np.maximum(run.searchsorted(run[last]), last + 1 - longest)
    first = openers[openers.searchsorted(earliest)]
    return first[first <= last], last[first <= last] + 1


def can_close(words: Words) -> Mask:
    """A lone letter can open a term ("B cells"), but at its end it is a variable."""
    unfinished = words.has(Flag.LETTER | Flag.CALENDAR | Flag.POSSESSIVE)
    return words.is_content & (~unfinished | words.has(Flag.UNSPACED_SCRIPT))
