"""A collection's rows: their scanned texts on a shelf, and their fields in memory."""

import hashlib
from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_keygames.pipeline.router import Router
from spacy_keygames.util.arrays import Floats, Hashes, Ints, Mask, first_of_kind
from spacy_keygames.words.keys import within_document

from .dates import date_text
from .fields import Column, folded, group_name, number_text
from .scanned import ScannedBatch, Source, scan
from .shelf import Shelf

_BLANK = 0
_FINGERPRINT_BYTES = 8


class Entry(NamedTuple):
    """A document as it is handed in. `groups` has a value for each field that groups them."""

    id: Any
    text: str
    lang: str
    groups: Mapping[str, Hashable]
    date: Any
    value: Any


class Rows:
    def __init__(self) -> None:
        self.groups: dict[str, Column] = {}
        self.dates = Column()
        self.values = Column()
        self._fingerprints = array("Q")
        self._batches: Shelf[ScannedBatch] = Shelf()
        # What to add to each batch's own row numbers.
        self._offsets: list[int] = []

    def __len__(self) -> int:
        return len(self._fingerprints)

    def add(self, router: Router, entries: Sequence[Entry]) -> None:
        sources = [Source(row, *entry[:3]) for row, entry in enumerate(entries)]
        for batch in scan(router, sources):
            self._batches.append(batch)
            self._offsets.append(len(self))
        for entry in entries:
            for field, group in entry.groups.items():
                self._group_column(field).append(group_name(group))
            self.dates.append(date_text(entry.date))
            self.values.append(number_text(entry.value))
            self._fingerprints.append(_fingerprint(entry.text))
        self._fill_groups()

    def extend(self, other: "Rows") -> None:
        self._batches.extend(other._batches)
        self._offsets += [len(self) + offset for offset in other._offsets]
        for field, column in other.groups.items():
            self._group_column(field).extend(column)
        self.dates.extend(other.dates)
        self.values.extend(other.values)
        self._fingerprints.extend(other._fingerprints)
        self._fill_groups()

    def _group_column(self, field: str) -> Column:
        if field not in self.groups:
            self.groups[field] = Column()
            self.groups[field].fill(len(self))
        return self.groups[field]

    def _fill_groups(self) -> None:
        for column in self.groups.values():
            column.fill(len(self))

    def batch(self, index: int) -> ScannedBatch:
        batch = self._batches[index]
        batch.rows = batch.rows + self._offsets[index]
        return batch

    def batches(self) -> Iterator[ScannedBatch]:
        return map(self.batch, range(len(self._batches)))

    @property
    def fingerprints(self) -> Hashes:
        """Equal for texts that differ only in their case and their white space."""
        return np.array(self._fingerprints, np.uint64)

    @property
    def is_blank(self) -> Mask:
        return self.fingerprints == _BLANK

    def counted(self, within: Ints | None = None) -> Mask:
        """The first row with each text; or, given a number for each row, with each such pair."""
        pairs = self.fingerprints if within is None else within_document(self.fingerprints, within)
        return (first_of_kind(pairs) == np.arange(len(self))) & ~self.is_blank

    def counted_at_least(self, values: Floats) -> Mask:
        """For each text, the row that has the least of these values. NaN is no value."""
        order = np.lexsort((values, self.fingerprints))
        is_least = np.empty(len(self), bool)
        is_least[order] = first_of_kind(self.fingerprints[order]) == np.arange(len(self))
        return is_least & ~self.is_blank & ~np.isnan(values)


def _fingerprint(text: str) -> int:
    plain = folded(text)
    digest = hashlib.blake2b(plain.encode(errors="surrogatepass"), digest_size=_FINGERPRINT_BYTES)
    return int.from_bytes(digest.digest()) if plain else _BLANK
