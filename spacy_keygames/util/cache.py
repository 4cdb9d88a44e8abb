"""A bounded, thread-safe store for whatever is worked out once for each distinct word."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints

# Strings to arrays that have a row for each.
Compute = Callable[[list[str]], Sequence[NDArray[Any]]]
# What one entry costs beyond its string, counted in characters.
_ENTRY_COST = 64


class _Numbering(dict[str, int]):
    def __init__(self) -> None:
        self.new: list[str] = []

    def __missing__(self, key: str) -> int:
        self.new.append(key)
        number = self[key] = len(self)
        return number


class Table:
    """Gives each string a row of each of `arrays`. Rows are only ever added."""

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        self._rows = _Numbering()
        self._lock = threading.Lock()
        self.arrays = list(compute([]))
        self.cost = 0

    def rows(self, strings: Sequence[str]) -> Ints:
        with self._lock:
            rows = np.fromiter(map(self._rows.__getitem__, strings), np.intp, len(strings))
            if self._rows.new:
                self._add(self._rows.new)
                self._rows.new = []
        return rows

    def _add(self, strings: list[str]) -> None:
        end = len(self._rows)
        start = end - len(strings)
        for column, new in enumerate(self._compute(strings)):
            array = self.arrays[column]
            if end > len(array):
                array = np.empty((2 * end, *new.shape[1:]), new.dtype)
                array[:start] = self.arrays[column][:start]
            array[start:end] = new
            self.arrays[column] = array
        self.cost += sum(map(len, strings)) + _ENTRY_COST * len(strings)


class WordCache:
    """Hands out a table, and a new one when it is full. A batch keeps the one it began with."""

    def __init__(self, compute: Compute, capacity: int) -> None:
        self._compute = compute
        self._budget = capacity * _ENTRY_COST
        self._table = Table(compute)

    def table(self) -> Table:
        if self._table.cost > self._budget:
            self._table = Table(self._compute)
        return self._table
