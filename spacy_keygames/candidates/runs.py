"""Spans of pieces from masks: whole runs, and the n-grams inside them."""

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, expand, ratio, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag

# To bound its memory, a text with more spans than this takes them only from the first part of each
# stretch of so many pieces. The listed phrases are still looked for everywhere.
MOST_SPANS, SAMPLED_STRETCH = 1_000_000, 10_000


def run_ends(member: Mask) -> Ints:
    """For each piece, the first piece from it on that is no member."""
    stops = np.where(member, len(member), np.arange(len(member)))
    return np.minimum.accumulate(stops[::-1])[::-1]


def ngrams(
    words: Words, member: Mask, opens: Mask, closes: Mask, longest: int
) -> tuple[Ints, Ints]:
    """All spans of members, up to `longest` pieces, from one that `opens` to one that `closes`."""
    return linked_spans(words, member & shifted(member, 1), opens & member, closes, longest)


def linked_spans(
    words: Words, links: Mask, opens: Mask, closes: Mask, longest: int
) -> tuple[Ints, Ints]:
    """The same, where each piece of a span but its last must have a link to the next."""
    first = opens.nonzero()[0]
    n_spans = np.minimum(run_ends(links)[first] + 1 - first, longest)
    if len(first) * longest > MOST_SPANS:
        kept = _sampled(words, first, n_spans)
        first, n_spans = first[kept], n_spans[kept]
    last, origin = expand(first, n_spans)
    closed = closes[last].nonzero()[0]
    return first[origin[closed]], last[closed] + 1


def _sampled(words: Words, first: Ints, n_spans: Ints) -> Mask:
    """Which of the pieces `first` keep their spans."""
    doc = words.doc[first]
    share = ratio(MOST_SPANS, np.bincount(doc, n_spans))
    return (first - words.bounds[doc]) % SAMPLED_STRETCH < (share * SAMPLED_STRETCH)[doc]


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
    unfinished = words.has(Flag.LETTER | Flag.CALENDAR)
    return words.is_content & (~unfinished | words.has(Flag.UNSPACED_SCRIPT))
