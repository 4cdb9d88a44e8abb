"""Cuts a collection's span of time into periods of a length that suits it."""

import datetime
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .dates import DAY, DECADE, MONTH, QUARTER, WEEK, YEAR, Date

MOST_PERIODS = 36
_FEW_PERIODS = 6
# With fewer documents in a period, a share is mostly chance.
_FEWEST_A_PERIOD = 20


class Unit(NamedTuple):
    # Consecutive periods have consecutive numbers.
    number: Callable[[datetime.date], int]
    label: Callable[[datetime.date], str]


UNITS = {
    DAY: Unit(datetime.date.toordinal, datetime.date.isoformat),
    # The first ordinal is a Monday.
    WEEK: Unit(lambda day: (day.toordinal() - 1) // 7, lambda day: day.strftime("%G-W%V")),
    MONTH: Unit(lambda day: day.year * 12 + day.month, lambda day: day.strftime("%Y-%m")),
    QUARTER: Unit(
        lambda day: day.year * 4 + (day.month - 1) // 3,
        lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    ),
    YEAR: Unit(lambda day: day.year, lambda day: str(day.year)),
    DECADE: Unit(lambda day: day.year // 10, lambda day: f"{day.year // 10}0s"),
}


def units_for(date: Date) -> list[str]:
    """The units in which a date can be placed, from the shortest."""
    return list(UNITS)[list(UNITS).index(date.precision) :]


def suitable_unit(dates: Sequence[Date], documents: int) -> str:
    """The shortest unit that gives few periods, well filled; but two periods if any does."""
    usable = min(map(units_for, dates), key=len)
    chosen = usable[0]
    for unit in usable:
        filled = {UNITS[unit].number(date.day) for date in dates}
        if len(filled) == 1:
            break
        chosen = unit
        # Yearly reports are best shown by year, though each has a day.
        numbers = sorted(filled)
        gaps = sum(later > earlier + 1 for earlier, later in pairwise(numbers))
        is_steady = 2 * gaps < len(filled) - 1 or unit == YEAR
        is_filled = documents >= _FEWEST_A_PERIOD * len(filled) or len(filled) <= _FEW_PERIODS
        if len(filled) <= MOST_PERIODS and is_steady and is_filled:
            break
    return chosen
