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
        is_counted = rows.counted()
        finder = PhraseFinder(rows.batches(), is_counted, Acronyms(rows.batches(), is_counted))
        self.size, self.left_out = len(finder), finder.left_out
        self.documents, self.listed, self.own_score, self.credited = np.zeros((4, self.size), np.int64)
        # How many more texts propose it as a term than as something else.
        self.term_votes = np.zeros(self.size, np.int64)
        # Its mentions, and those that no content word follows.
        self.uses, self.closing_uses = np.zeros((2, self.size), np.int64)
        self._postings: Shelf[Postings] = Shelf()
        texts: Spellings = Counter()
        keys: Spellings = Counter()
        nestings = [np.zeros(0, np.intp)]
        for batch in rows.batches():
            proposed, places = finder.proposed(batch)
            mentions = finder.mentions(batch, proposed)
            is_listed = batch.proposals.is_listed[places]
            listed, scores = proposed.subset(is_listed), batch.proposals.score[places[is_listed]]
            mention, holder = inside(mentions, listed)
            postings = _postings(batch, mentions, listed, scores, mention, holder)
            self._postings.append(postings)
            self._count(postings.subset(is_counted[postings.row]))

            counts = is_counted[batch.rows][batch.doc[batch.parts.piece]]
            counted = mentions.subset(counts[mentions.start])
            texts.update(_spellings(batch, counted))
            closes = batch.kind[batch.parts.piece[counted.end]] != Kind.WORD
            np.add.at(self.uses, counted.phrase, 1)
            np.add.at(self.closing_uses, counted.phrase[closes], 1)
            own = counts[proposed.start]
            votes = np.where(batch.proposals.is_term[places], 1, -1)
            np.add.at(self.term_votes, proposed.phrase[own], votes[own])
            names = map(batch.proposals.keys.__getitem__, places[own].tolist())
            keys.update(_labelled(proposed.subset(own), names))
            pairs = pack_pairs(mentions.phrase[mention], listed.phrase[holder])
            nestings.append(pairs[counts[listed.start[holder]]])
            if len(nestings) > _BATCHES_A_UNION:
                nestings = [np.unique(np.concatenate(nestings))]
        inner, outer = unpack_pairs(np.unique(np.concatenate(nestings)))
        # Each phrase with each keyphrase that holds it, in the order of the inner ones.
        self.inner, self.outer = inner[inner != outer], outer[inner != outer]
        self.texts, self.keys = _by_phrase(texts), _by_phrase(keys)

    def postings(self) -> Iterator[Postings]:
        """Those of each batch in turn, repeated texts included."""
        return iter(self._postings)

    def _count(self, postings: Postings) -> None:
        np.add.at(self.documents, postings.phrase, 1)
        np.add.at(self.credited, postings.phrase[postings.credit > 0], 1)
        listed = postings.subset(postings.is_listed)
        np.add.at(self.listed, listed.phrase, 1)
        np.add.at(self.own_score, listed.phrase, listed.credit.astype(np.int64))


def _postings(
    batch: ScannedBatch, mentions: Spans, listed: Spans, scores: Ints, mention: Ints, holder: Ints
) -> Postings:
    """`mention` and `holder` pair the mentions with the keyphrases that they are in."""
    size, whole = (mentions.end - mentions.start)[mention], (listed.end - listed.start)[holder]
    is_listed = np.zeros(len(mentions.start), bool)
    is_listed[mention[size == whole]] = True
    credit = np.zeros(len(mentions.start), np.int64)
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
