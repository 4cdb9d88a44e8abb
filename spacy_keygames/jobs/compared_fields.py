"""Refuses a field that `keygames corpus` cannot compare documents by, as early as can be known."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from spacy_keygames.collection.dates import date_text, readable_dates
from spacy_keygames.collection.fields import is_missing, number_text, numbers_of
from spacy_keygames.collection.rows import Rows
from spacy_keygames.collection.screening import screened
from spacy_keygames.files.documents import Document, Reading

from .job import Item, UnreadFile


class ComparedFields:
    def __init__(self, reading: Reading, date_format: str | None) -> None:
        self._reading, self._date_format = reading, date_format
        self._filled: set[str] = set()
        # The distinct values so far, in order.
        self._dates: dict[Any, None] = {}
        self._numbers: dict[Any, None] = {}
        self._has_documents = self._has_unread_files = False

    def screen(self, parcels: Iterable[list[Item]]) -> Iterator[list[Item]]:
        return screened(parcels, self._take_note, self._check_so_far)

    def check_counted(self, rows: Rows) -> None:
        """The last check, for the files that only the workers have read."""
        if self._has_unread_files:
            filled = {field for field, column in rows.groups.items() if column.distinct}
            self._check(filled, rows.dates.values, rows.values.values)

    def _take_note(self, items: list[Item]) -> None:
        reading = self._reading
        self._has_unread_files |= any(isinstance(item, UnreadFile) for item in items)
        for fields in (item.fields for item in items if isinstance(item, Document)):
            self._has_documents = True
            self._filled.update(name for name in fields if not is_missing(fields[name]))
            self._dates[date_text(fields.get(reading.date_field or ""))] = None
            self._numbers[number_text(fields.get(reading.mean_field or ""))] = None

    def _check_so_far(self) -> None:
        if self._has_documents and not self._has_unread_files:
            self._check(self._filled, list(self._dates), list(self._numbers))

    def _check(self, filled: set[str], dates: list[Any], numbers: list[Any]) -> None:
        reading = self._reading
        for field in reading.group_fields:
            if field not in filled:
                raise ValueError(f"No document has a value in the field '{field}'.")
        if reading.date_field and not any(readable_dates(dates, self._date_format)):
            raise ValueError(f"No document has a date in the field '{reading.date_field}'.")
        if reading.mean_field and np.isnan(numbers_of(numbers)).all():
            raise ValueError(f"No document has a number in the field '{reading.mean_field}'.")
