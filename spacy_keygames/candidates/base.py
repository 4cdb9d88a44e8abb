"""The candidates of a batch: occurrences grouped by document and key."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from spacy_keygames.util.arrays import (
    Floats,
    Hashes,
    Ints,
    Mask,
    bounds_of,
    changes,
    expand,
    first_of_kind,
    group_max,
    locate,
    pack_pairs,
    ratio,
    slices,
    unpack_pairs,
)
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document

# Shorter candidates are looked for within a phrase's first so many pieces.
_LONGEST_CONTAINER = 12
# Ordered by end, so that the first n (n + 1) / 2 spans are those inside a phrase of n pieces.
_SPANS = [(start, end) for end in range(1, _LONGEST_CONTAINER + 1) for start in range(end)]
_SPAN_START, _SPAN_END = np.array(_SPANS).T


@dataclass(eq=False)
class Candidates:
    """Candidates are ordered by document and first position; occurrences by candidate and
    position. An occurrence is the pieces start:end of `words`."""

    words: Words
    # (occurrences,)
    start: Ints
    end: Ints
    # (candidates,)
    count: Ints
    key: Hashes
    # The pieces left:right spell the key. They are the first occurrence, unless that is a variant.
    left: Ints
    right: Ints
    # Whether some occurrences are spelt otherwise: as an acronym, or joined into one word.
    has_variants: bool = False
    # What one step has worked out for each candidate, and a later one needs again. Each note has
    # a method `take`, as an array does, by which a subset gets its own rows.
    notes: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def group(cls, words: Words, start: Ints, end: Ints, key: Hashes | None = None) -> Self:
        """Groups occurrences, given in order of `start`. `key` overrides their own keys."""
        own_key = words.span_key(start, end)
        shared_key = own_key if key is None else key
        first = first_of_kind(within_document(shared_key, words.doc[start]))
        by_candidate = pack_pairs(first, np.arange(len(first)))
        by_candidate.sort()
        candidate, order = unpack_pairs(by_candidate)
        opens = changes(candidate).nonzero()[0]
        # The occurrence that spells each candidate: its first whose own key is the shared one.
        spelling = order[opens]
        if key is not None:
            spelt = np.where(own_key == key, np.arange(len(key)), len(key))
            earliest = np.minimum.reduceat(spelt[order], opens)
            # A vocabulary's label may occur only as its synonyms.
            spelling = np.where(earliest < len(key), earliest, spelling)
        count = np.bincount(first)[first[spelling]]
        return cls(
            words,
            start[order],
            end[order],
            count,
            shared_key[spelling],
            start[spelling],
            end[spelling],
            key is not None,
        )

    def __len__(self) -> int:
        return len(self.count)

    def subset(self, kept: Mask) -> Self:
        chosen = kept.nonzero()[0]
        if len(chosen) == len(kept):
            return self
        occurs = kept.repeat(self.count)
        columns = (self.count[chosen], self.key[chosen], self.left[chosen], self.right[chosen])
        notes = {name: note.take(chosen) for name, note in self.notes.items()}
        start, end = self.start[occurs], self.end[occurs]
        return type(self)(self.words, start, end, *columns, self.has_variants, notes)

    @cached_property
    def owner(self) -> Ints:
        """(occurrences,): the candidate of each."""
        return np.arange(len(self)).repeat(self.count)

    @cached_property
    def occurrence_bounds(self) -> Ints:
        return bounds_of(self.count)

    @cached_property
    def doc(self) -> Ints:
        return self.words.doc[self.left]

    @cached_property
    def bounds(self) -> Ints:
        """(texts + 1,): text i has the candidates bounds[i]:bounds[i + 1]."""
        return self.doc.searchsorted(np.arange(self.words.n_docs + 1))

    @cached_property
    def per_text(self) -> Ints:
        """(texts,): the number of candidates."""
        return self.bounds[1:] - self.bounds[:-1]

    @cached_property
    def size(self) -> Ints:
        """The number of words."""
        return self.words.words_before[self.right] - self.words.words_before[self.left]

    @cached_property
    def head(self) -> Ints:
        """The piece of each candidate's last word."""
        return self.right - 1

    @cached_property
    def position(self) -> Ints:
        """(occurrences,): the place of each among its text's words, from 0."""
        return self.words.position[self.start]

    @property
    def is_shortened(self) -> Mask:
        """(occurrences,): whether each has fewer pieces than its candidate, as an acronym has."""
        return self.end - self.start < (self.right - self.left)[self.owner]

    @cached_property
    def first_position(self) -> Ints:
        return self.position[self.occurrence_bounds[:-1]]

    @cached_property
    def containment(self) -> tuple[Ints, Ints]:
        """Every (inner, outer) pair in which whole words of the outer candidate are the inner."""
        length = np.minimum(self.right - self.left, _LONGEST_CONTAINER)
        n_spans = length * (length + 1) // 2 * (length > 1)
        span, outer = expand(np.zeros(len(self), np.intp), n_spans)
        left = self.left[outer]
        wanted = self.words.span_key(left + _SPAN_START[span], left + _SPAN_END[span])
        keys = within_document(self.key, self.doc)
        order = keys.argsort()
        place, found = locate(within_document(wanted, self.doc[outer]), keys[order])
        inner = order[place]
        pairs = pack_pairs(outer, inner)[found & (inner != outer)]
        pairs.sort()
        distinct_outer, distinct_inner = unpack_pairs(pairs[changes(pairs)])
        return distinct_inner, distinct_outer

    @property
    def count_within_others(self) -> Floats:
        """The summed counts of the candidates that hold each one."""
        inner, outer = self.containment
        return np.bincount(inner, self.count[outer], len(self))

    def documents(self) -> Iterator[slice]:
        """The candidates of each text that has any."""
        return (rows for rows in slices(self.bounds) if rows.stop > rows.start)

    def occurrences_of(self, rows: slice) -> slice:
        return slice(self.occurrence_bounds[rows.start], self.occurrence_bounds[rows.stop])

    def total(self, values: Floats | Mask) -> Floats:
        """Sums a value of each occurrence over each candidate."""
        return np.bincount(self.owner, values, len(self))

    def word_total(self, values: Floats | Mask) -> Floats:
        """Sums a value of each piece over each candidate's words."""
        pieces, owner = expand(self.left, self.right - self.left)
        return np.bincount(owner, values[pieces], len(self))

    def relative(self, values: Floats) -> Floats:
        """Values as a share of the largest in their text."""
        return ratio(values, group_max(values, self.doc, self.words.n_docs)[self.doc])

    def best(self, values: Floats, limit: int) -> Mask:
        """The `limit` largest values of each text; ties go to the earlier candidate."""
        kept = np.ones(len(self), bool)
        for rows in self.documents():
            if rows.stop - rows.start > limit:
                cut = np.partition(values[rows], -limit)[-limit]
                above, level = values[rows] > cut, values[rows] == cut
                kept[rows] = above | (level & (level.cumsum() <= limit - above.sum()))
        return kept

    def texts(self, rows: slice | Ints = slice(None)) -> list[str]:
        return self.words.texts_of(self.left[rows], self.right[rows])

    def keys(self, rows: slice | Ints = slice(None)) -> list[str]:
        return self.words.keys_of(self.left[rows], self.right[rows])

    def names(self, rows: slice | Ints = slice(None)) -> list[str]:
        """What gold keyphrases are compared with: the texts, or a vocabulary's labels."""
        return self.texts(rows)
