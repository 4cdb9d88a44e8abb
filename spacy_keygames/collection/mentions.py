"""Finds every mention of the collection's phrases, alone or inside a longer phrase."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Directory, Hashes, Ints, Mask, changes, expand, pack_pairs
from spacy_keygames.words.kinds import Kind

from .acronyms import Acronyms
from .scanned import SCORE_UNIT, ScannedBatch

# Only so many phrases are counted: those with the highest sum of scores.
MOST_PHRASES = 100_000
# What a phrase that is only inside a keyphrase adds to that sum.
_WORTH_INSIDE = SCORE_UNIT // 20
_BATCHES_A_SUM = 500
# A phrase may be cut into more parts than it was listed with: "data set" for "dataset".
_SPARE_PARTS = 2


class Spans(NamedTuple):
    """Places where phrases stand, as the parts `start:end` of a batch."""

    start: Ints
    end: Ints
    phrase: Ints
    is_acronym: Mask

    def subset(self, kept: Mask | Ints) -> "Spans":
        return Spans._make(column[kept] for column in self)


class _Signed(NamedTuple):
    start: Ints
    end: Ints
    signature: Hashes
    is_acronym: Mask


class _Tally(NamedTuple):
    signature: Hashes
    worth: Ints
    # The most parts that it was proposed with.
    size: Ints


class PhraseFinder:
    """The phrases that the texts propose, numbered in the order of their signatures."""

    def __init__(
        self, batches: Iterable[ScannedBatch], is_counted: Mask, acronyms: Acronyms
    ) -> None:
        self._acronyms = acronyms
        self.has_labels = False
        tallies = [_Tally(np.zeros(0, np.uint64), np.zeros(0, np.int64), np.zeros(0, np.int16))]
        excluded: set[int] = set()
        for batch in batches:
            proposals = batch.proposals
            self.has_labels |= batch.labels is not None
            start, end, signature, _ = self._signed_proposals(batch)
            excluded.update(signature[proposals.is_excluded].tolist())
            worth: Ints = np.where(proposals.is_listed, proposals.score, _WORTH_INSIDE).astype(int)
            counts = is_counted[batch.rows][batch.doc[proposals.left]]
            size: Ints = (end - start).astype(np.int16)
            tallies.append(_Tally(signature[counts], worth[counts], size[counts]))
            if len(tallies) > _BATCHES_A_SUM:
                tallies = [_summed(tallies)]
        signature, worth, size = _summed(tallies)
        allowed = (~np.isin(signature, np.array(list(excluded), np.uint64))).nonzero()[0]
        best = allowed[np.argsort(-worth[allowed], kind="stable")[:MOST_PHRASES]]
        kept = np.sort(best)
        # The phrases' numbers, from the highest sum of scores down.
        self.best = kept.searchsorted(best)
        self.left_out = len(allowed) - len(kept)
        self._directory, self._size = Directory(signature[kept]), size[kept]

    def __len__(self) -> int:
        return len(self._size)

    def proposed(self, batch: ScannedBatch) -> tuple[Spans, Ints]:
        """Those of the batch's proposals that are counted, and their places among all."""
        return self._known(*self._signed_proposals(batch))

    def _signed_proposals(self, batch: ScannedBatch) -> _Signed:
        before, proposals = batch.parts.before, batch.proposals
        start, end = before[proposals.left], before[proposals.right]
        if batch.labels:
            return _Signed(start, end, batch.labels.of_proposals, np.zeros(len(start), bool))
        return _Signed(start, end, *self._acronyms.signatures(batch, start, end))

    def mentions(self, batch: ScannedBatch, proposed: Spans) -> Spans:
        """In the order of their starts. A proposal is always among them."""
        piece, before, _ = batch.parts
        if batch.labels:
            _, left, right, hashes = batch.labels
            return self._known(before[left], before[right], hashes, np.zeros(len(left), bool))[0]
        kind = batch.kind[piece]
        is_firm = (kind == Kind.WORD) | (kind == Kind.NUMBER) | batch.is_name[piece]
        found = [proposed]
        start = (kind != Kind.END).nonzero()[0]
        for size in range(1, self._size.max(initial=0) + _SPARE_PARTS + 1):
            end = start + size
            spans, _ = self._known(start, end, *self._acronyms.signatures(batch, start, end))
            # A function word at either end must be the phrase's own: "a part" is not "apart".
            is_as_proposed = (self._size[spans.phrase] == size) & (size > 1)
            fits = (is_firm[spans.start] & is_firm[spans.end - 1]) | is_as_proposed
            found.append(spans.subset(fits & _keeps_words_whole(batch, spans)))
            # Each text closes with an END, so no span runs into the next.
            start = start[kind[end] != Kind.END]
        every = Spans._make(map(np.concatenate, zip(*found, strict=True)))
        return every.subset(np.unique(pack_pairs(every.start, every.end), return_index=True)[1])

    def _known(
        self, start: Ints, end: Ints, signature: Hashes, is_acronym: Mask
    ) -> tuple[Spans, Ints]:
        phrase, found = self._directory.locate(signature)
        places = found.nonzero()[0]
        return Spans(start, end, phrase.astype(np.intp), is_acronym).subset(places), places


def _keeps_words_whole(batch: ScannedBatch, spans: Spans) -> Mask:
    """In a script without spaces each letter is a part, but few runs of letters are words.

    Only a Chinese compound is cut, and then not into single characters: "算法" is in "遗传算法".
    """
    piece, before, _ = batch.parts
    first, last = piece[spans.start], piece[spans.end - 1]
    is_several = spans.end - spans.start > 1

    def may_cut(at: Ints) -> Mask:
        return ~batch.is_unspaced[at] | (batch.form_is_han[batch.form[at]] & is_several)

    opens, closes = before[first] == spans.start, before[last + 1] == spans.end
    return (opens | may_cut(first)) & (closes | may_cut(last))


def inside(mentions: Spans, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Each pair of a mention and an outer span that holds it or equals it."""
    first = mentions.start.searchsorted(start)
    mention, holder = expand(first, mentions.start.searchsorted(end) - first)
    fits = mentions.end[mention] <= end[holder]
    return mention[fits], holder[fits]


def _summed(tallies: list[_Tally]) -> _Tally:
    signature, worth, size = map(np.concatenate, zip(*tallies, strict=True))
    order = signature.argsort()
    opens = changes(signature[order]).nonzero()[0]
    return _Tally(
        signature[order[opens]],
        np.add.reduceat(worth[order], opens),
        np.maximum.reduceat(size[order], opens),
    )
