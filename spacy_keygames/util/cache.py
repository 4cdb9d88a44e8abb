"""A bounded, thread-safe store for whatever is worked out once for each distinct word."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints

# Arrays by name, each with a row for every string.
Columns = dict[str, NDArray[Any]]
Compute = Callable[[list[str]], Columns]
# What one entry costs beyond its string, counted in characters.
_ENTRY_COST = 64


class _Numbering(dict[str, int]):
    def __init__(self) -> None:
        self.new: list[str] = []

    def __missing__(self, key: str) -> int:
        self.new.append(key)
        number = self[key] = len(self)
        return number


class WordStore:
    """Gives each string a row of each of `columns`. Rows are only ever added."""

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        self._rows = _Numbering()
        self._lock = threading.Lock()
        self.columns = compute([])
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
        for name, new in self._compute(strings).items():
            array = self.columns[name]
            if end > len(array):
                array = np.empty((2 * end, *new.shape[1:]), new.dtype)
                array[:start] = self.columns[name][:start]
            array[start:end] = new
            self.columns[name] = array
        self.cost += sum(map(len, strings)) + _ENTRY_COST * len(strings)


class WordCache:
    """Hands out a store, and a new one when it is full. A batch keeps the one it began with."""

    def __init__(self, compute: Compute, capacity: int) -> None:
        self._compute = compute
        self._budget = capacity * _ENTRY_COST
        self._store = WordStore(compute)

    def current(self) -> WordStore:
        if self._store.cost > self._budget:
            self._store = WordStore(self._compute)
        return self._store
