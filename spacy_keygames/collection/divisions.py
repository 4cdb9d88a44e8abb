"""Counts each phrase in each part of a collection: a group, or a period."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_keygames.util.arrays import Ints
from spacy_keygames.util.batching import batches

from .dates import readable_dates
from .fields import Column
from .index import Index
from .periods import UNITS, suitable_unit, units_for
from .rows import Rows

# The part of a row that is not counted.
NOWHERE = -1
# More would make a table of periods and phrases too large to be of use.
MOST_CHOSEN_PERIODS = 400
_BATCHES_A_SUM = 100


class Division:
    """`part` is the number of each row's part, which has a name among `names`."""

    def __init__(self, index: Index, part: Ints, names: list[Any]) -> None:
        self._index, self.part, self.names = index, part, names
        self.sizes = np.bincount(part[part != NOWHERE], minlength=len(names))

    @cached_property
    def counts(self) -> csr_array:
        """(parts, phrases): how many documents mention each."""
        shape = len(self.names), self._index.size
        counts = csr_array(shape, dtype=np.int64)
        for some in batches(self._index.postings(), lambda _: 0, _BATCHES_A_SUM):
            part = self.part[np.concatenate([each.row for each in some])]
            phrase = np.concatenate([each.phrase for each in some])[part != NOWHERE]
            counts += csr_array(
                (np.ones(len(phrase), np.int64), (part[part != NOWHERE], phrase)), shape
            )
        return counts

    def counts_in(self, part: int) -> Ints:
        return self.counts[[part]].toarray()[0]


class Timeline(NamedTuple):
    periods: Division
    unit: str | None
    # The documents with no date that could be read, and the values that could not be.
    undated: int
    unreadable: list[str]


def whole(index: Index, rows: Rows) -> Division:
    return Division(index, np.where(rows.counted(), 0, NOWHERE), [None])


def by_group(index: Index, rows: Rows, column: Column) -> Division:
    """A text that is in several groups counts once in each. Rows with no group form the last."""
    codes = column.codes
    is_counted = rows.counted(codes)
    used = sorted(np.unique(codes[is_counted]).tolist(), key=lambda code: not code)
    place = np.full(len(column.values), NOWHERE)
    place[used] = np.arange(len(used))
    names: list[Hashable] = [column.values[code] for code in used]
    return Division(index, np.where(is_counted, place[codes], NOWHERE), names)


def by_period(index: Index, rows: Rows, format: str | None, unit: str | None) -> Timeline:
    """A text that is repeated counts at its earliest date."""
    values, codes = rows.dates.values, rows.dates.codes
    dates = readable_dates(values, format)
    unreadable = [value for value, date in zip(values[1:], dates[1:], strict=True) if not date]
    if unit:
        unreadable += [
            v for v, date in zip(values, dates, strict=True) if date and unit not in units_for(date)
        ]
        dates = [date if date and unit in units_for(date) else None for date in dates]
    days = np.array([date.day.toordinal() if date else np.nan for date in dates])
    is_counted = rows.counted_at_least(days[codes])
    used = {code: date for code in np.unique(codes[is_counted]).tolist() if (date := dates[code])}
    place, labels = np.full(len(values), NOWHERE), []
    if used:
        unit = unit or suitable_unit(list(used.values()), int(is_counted.sum()))
        number, label = UNITS[unit]
        label_of = {number(date.day): label(date.day) for date in used.values()}
        if len(label_of) > MOST_CHOSEN_PERIODS:
            raise ValueError(
                f"By {unit} the dates fall in {len(label_of):,} periods, and the limit is "
                f"{MOST_CHOSEN_PERIODS}. Choose a longer period."
            )
        numbers = sorted(label_of)
        place[list(used)] = np.searchsorted(numbers, [number(date.day) for date in used.values()])
        labels = [label_of[each] for each in numbers]
    periods = Division(index, np.where(is_counted, place[codes], NOWHERE), labels)
    return Timeline(periods, unit, int(rows.counted().sum() - is_counted.sum()), unreadable)
