"""Which documents mention which phrases, and how each phrase is spelt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, changes, pack_pairs, unpack_pairs
from spacy_keygames.words.kinds import Kind

from .acronyms import Acronyms
from .mentions import PhraseFinder, Spans, inside
from .rows import Rows
from .scanned import ScannedBatch
from .shelf import Shelf

_BATCHES_A_UNION = 500
# How often each text was seen for a phrase, by the phrase's number and whether it was an acronym.
Spellings = Counter[tuple[int, bool, str]]


class Postings(NamedTuple):
    """One entry for each phrase of each text of a batch."""

    row: Ints
    phrase: Ints
    # Its score as a keyphrase there, or its share of the score of a keyphrase that holds it.
    credit: Ints
    is_listed: Mask
    # The pieces of its best mention.
    left: Ints
    right: Ints

    def subset(self, kept: Mask | Ints) -> "Postings":
        return Postings._make(column[kept] for column in self)


class Index:
    """Arrays have a value for each phrase. They count each distinct text once."""

    def __init__(self, rows: Rows) -> None:
        self._is_counted = rows.counted()
        acronyms = Acronyms(rows.batches(), self._is_counted)
        finder = PhraseFinder(rows.batches(), self._is_counted, acronyms)
        self.size, self.left_out, self.best = len(finder), finder.left_out, finder.best
        self.has_labels = finder.has_labels
        # The texts that mention it, that list it, and that list it or a phrase that holds it.
        self.documents, self.listed, self.credited = np.zeros((3, self.size), np.int64)
        self.own_score = np.zeros(self.size, np.int64)
        # How many more texts propose it as a term than as something else.
        self.term_votes = np.zeros(self.size, np.int64)
        # Its mentions, and those that no content word follows.
        self.uses, self.closing_uses = np.zeros((2, self.size), np.int64)
        self._postings: Shelf[Postings] = Shelf()
        self._texts: Spellings = Counter()
        self._keys: Spellings = Counter()
        self._nestings: list[Ints] = [np.zeros(0, np.intp)]
        for batch in rows.batches():
            self._add(batch, finder)
        inner, outer = unpack_pairs(np.unique(np.concatenate(self._nestings)))
        # Each phrase with each keyphrase that holds it, in the order of the inner ones.
        self.inner, self.outer = inner[inner != outer], outer[inner != outer]
        self.texts, self.keys = _by_phrase(self._texts), _by_phrase(self._keys)
        del self._texts, self._keys, self._nestings

    def postings(self) -> Iterator[Postings]:
        """Those of each batch in turn, repeated texts included."""
        return iter(self._postings)

    def _add(self, batch: ScannedBatch, finder: PhraseFinder) -> None:
        proposed, places = finder.proposed(batch)
        mentions = finder.mentions(batch, proposed)
        postings = _postings(batch, mentions)
        self._postings.append(postings)
        self._count_documents(postings.subset(self._is_counted[postings.row]))
        part_counts = self._is_counted[batch.rows][batch.doc[batch.parts.piece]]
        mentions, counts = mentions.subset(part_counts[mentions.start]), part_counts[proposed.start]
        self._count_mentions(batch, mentions)
        self._count_proposals(batch, proposed.subset(counts), places[counts], mentions)

    def _count_documents(self, postings: Postings) -> None:
        np.add.at(self.documents, postings.phrase, 1)
        np.add.at(self.credited, postings.phrase[postings.credit > 0], 1)
        listed = postings.subset(postings.is_listed)
        np.add.at(self.listed, listed.phrase, 1)
        np.add.at(self.own_score, listed.phrase, listed.credit.astype(np.int64))

    def _count_mentions(self, batch: ScannedBatch, mentions: Spans) -> None:
        self._texts.update(_spellings(batch, mentions))
        closes = batch.kind[batch.parts.piece[mentions.end]] != Kind.WORD
        np.add.at(self.uses, mentions.phrase, 1)
        np.add.at(self.closing_uses, mentions.phrase[closes], 1)

    def _count_proposals(
        self, batch: ScannedBatch, proposed: Spans, places: Ints, mentions: Spans
    ) -> None:
        proposals = batch.proposals
        np.add.at(self.term_votes, proposed.phrase, np.where(proposals.is_term[places], 1, -1))
        self._keys.update(_labelled(proposed, map(proposals.keys.__getitem__, places.tolist())))
        listed = proposed.subset(proposals.is_listed[places])
        mention, holder = inside(mentions, listed.start, listed.end)
        self._nestings.append(pack_pairs(mentions.phrase[mention], listed.phrase[holder]))
        if len(self._nestings) > _BATCHES_A_UNION:
            self._nestings = [np.unique(np.concatenate(self._nestings))]


def _postings(batch: ScannedBatch, mentions: Spans) -> Postings:
    proposals, listed = batch.proposals, batch.proposals.is_listed
    start, end = (
        batch.parts.before[proposals.left[listed]],
        batch.parts.before[proposals.right[listed]],
    )
    mention, holder = inside(mentions, start, end)
    scores = proposals.score[listed].astype(np.int64)
    size, whole = (mentions.end - mentions.start)[mention], (end - start)[holder]
    is_listed = np.zeros(len(mentions.start), bool)
    is_listed[mention[size == whole]] = True
    credit: Ints = np.zeros(len(mentions.start), np.int64)
    is_own = (size == whole) | ~is_listed[mention]
    np.maximum.at(credit, mention[is_own], (scores[holder] * size // whole)[is_own])
    left, right = batch.parts.piece[mentions.start], batch.parts.piece[mentions.end - 1] + 1
    pairs = pack_pairs(batch.doc[left], mentions.phrase)
    order = np.lexsort((-credit, ~is_listed, pairs))
    best = order[changes(pairs[order])]
    row, phrase, credit, left, right = (
        column[best].astype(np.int32)
        for column in (batch.rows[batch.doc[left]], mentions.phrase, credit, left, right)
    )
    return Postings(row, phrase, credit, is_listed[best], left, right)


def _spellings(batch: ScannedBatch, mentions: Spans) -> Iterator[tuple[int, bool, str]]:
    """A mention in part of a word is no way to spell its phrase."""
    piece, before, _ = batch.parts
    left, right = piece[mentions.start], piece[mentions.end - 1] + 1
    is_whole = (before[left] == mentions.start) & (before[right] == mentions.end)
    texts = batch.texts_of(left[is_whole], right[is_whole])
    return _labelled(mentions.subset(is_whole), map(str.strip, texts))


def _labelled(spans: Spans, texts: Iterator[str]) -> Iterator[tuple[int, bool, str]]:
    return zip(spans.phrase.tolist(), spans.is_acronym.tolist(), texts, strict=True)


def _by_phrase(spellings: Spellings) -> dict[int, list[tuple[bool, str, int]]]:
    own = defaultdict(list)
    for (phrase, is_acronym, text), uses in spellings.items():
        own[phrase].append((is_acronym, text, uses))
    return own
