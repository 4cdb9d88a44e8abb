"""Finds given phrases wherever they occur, whatever their case, inflection or hyphens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from spacy_keygames.util.arrays import Hashes, Ints, Sieve, bounds_of, changes, expand, locate
from spacy_keygames.util.cache import Columns
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag, Kind, counts_as_word
from spacy_keygames.words.scanner import Scanner

from .base import Candidates

_LIST_BATCH = 5000


@dataclass(eq=False)
class PhraseIndex:
    """Phrases by the first part of their key, their number of parts, and their key."""

    first_part: Hashes
    n_parts: Ints
    key: Hashes

    def __post_init__(self) -> None:
        self._key_order = self.key.argsort()
        self._keys = self.key[self._key_order]
        # Many phrases may share a first part, but between them they have few lengths.
        order = np.lexsort((self.n_parts, self.first_part))
        order = order[changes(self.first_part[order]) | changes(self.n_parts[order])]
        self._openers, self._lengths = self.first_part[order], self.n_parts[order]
        self._may_open = Sieve(self._openers)

    def holds(self, keys: Hashes) -> np.ndarray:
        return locate(keys, self._keys)[1]

    def find(self, words: Words, per_document: bool) -> tuple[Ints, Ints, Ints]:
        """The start, end and phrase of each match, in order.

        With `per_document` the phrases are candidates of this batch, hashed within their texts.
        Without, they are a user's, which know nothing of the pipeline's lemmas.
        """
        facts = words.key_facts if per_document else words.facts
        opener = facts["first_part"]
        if per_document:
            opener = within_document(opener, words.doc)
        start = self._may_open.passes(opener).nonzero()[0]
        opener = opener[start]
        lowest = self._openers.searchsorted(opener)
        entry, origin = expand(lowest, self._openers.searchsorted(opener, "right") - lowest)
        start = start[origin]
        parts_before = bounds_of(facts["parts"], np.int32)
        end = parts_before[:-1].searchsorted(parts_before[start] + self._lengths[entry])
        if per_document:
            key = within_document(words.span_key(start, end), words.doc[start])
        else:
            key = words.span_key_as_spelt(start, end)
        place, found = locate(key, self._keys)
        found &= parts_before[end] - parts_before[start] == self._lengths[entry]
        return start[found], end[found], self._key_order[place[found]]

    @classmethod
    def of_candidates(cls, candidates: Candidates, chosen: Ints) -> Self:
        facts, doc = candidates.words.key_facts, candidates.doc[chosen]
        left, right = candidates.left[chosen], candidates.right[chosen]
        return cls(
            within_document(facts["first_part"][left], doc),
            _n_parts(facts, left, right),
            within_document(candidates.key[chosen], doc),
        )

    @classmethod
    def of_list(cls, phrases: Sequence[str], scanner: Scanner) -> Self:
        columns = [cls.columns(*scanned[1:]) for scanned in scanned_list(phrases, scanner)]
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    @staticmethod
    def columns(words: Words, left: Ints, right: Ints) -> tuple[Hashes, Ints, Hashes]:
        """The fields of an index of these spans."""
        n_parts = _n_parts(words.facts, left, right)
        return words.facts["first_part"][left], n_parts, words.span_key(left, right)


def _n_parts(facts: Columns, left: Ints, right: Ints) -> Ints:
    parts_before = bounds_of(facts["parts"], np.int32)
    return parts_before[right] - parts_before[left]


def scanned_list(
    phrases: Sequence[str], scanner: Scanner
) -> Iterator[tuple[Ints, Words, Ints, Ints]]:
    """At least one batch. Its phrases that have words come with their places and their spans."""
    for first in range(0, len(phrases) or 1, _LIST_BATCH):
        words = scanner.scan(phrases[first : first + _LIST_BATCH] or [""], join_designators=False)
        left, right = phrase_extents(words)
        yield first + words.doc[left], words, left, right


def phrase_extents(words: Words) -> tuple[Ints, Ints]:
    """The pieces of each text that is one phrase of a user's list, less its article and any
    marks around it or note in brackets after it."""
    spelt = (counts_as_word(words.kind) | (words.kind == Kind.NOISE)).nonzero()[0]
    opens = changes(words.doc[spelt])
    is_article = words.has(Flag.ARTICLE)[spelt] & opens & words.is_content[spelt + 1]
    notes_before = bounds_of(words.has(Flag.OPENS_BRACKET) & words.has(Flag.SPACED))
    in_note = notes_before[spelt] > notes_before[words.bounds][words.doc[spelt]]
    spelt = spelt[~is_article & ~in_note]
    opens = changes(words.doc[spelt])
    return spelt[opens], spelt[np.roll(opens, -1)] + 1
