"""A bounded, thread-safe store for whatever is worked out once for each distinct word."""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints

Value = TypeVar("Value")
# What one entry costs beyond its string, counted in characters.
_ENTRY_COST = 64


class _Numbering(dict[str, int]):
    def __init__(self) -> None:
        self.new: list[str] = []

    def __missing__(self, key: str) -> int:
        self.new.append(key)
        number = self[key] = len(self)
        return number


class Table(Generic[Value]):
    """Gives each string a row of `array` and of `values`. Rows are only ever added."""

    def __init__(self, compute: Callable[[list[str]], tuple[NDArray[Any], list[Value]]]) -> None:
        self._compute = compute
        self._rows = _Numbering()
        self._lock = threading.Lock()
        self.array, self.values = compute([])
        self.cost = 0

    def rows(self, strings: Sequence[str]) -> Ints:
        with self._lock:
            rows = np.fromiter(map(self._rows.__getitem__, strings), np.intp, len(strings))
            if self._rows.new:
                self._add(self._rows.new)
                self._rows.new = []
        return rows

    def _add(self, strings: list[str]) -> None:
        array, values = self._compute(strings)
        end = len(self._rows)
        start = end - len(strings)
        if end > len(self.array):
            grown = np.empty((2 * end, *array.shape[1:]), array.dtype)
            grown[:start] = self.array[:start]
            self.array = grown
        self.array[start:end] = array
        self.values[start:] = values
        self.cost += sum(map(len, strings)) + _ENTRY_COST * len(strings)


class WordCache(Generic[Value]):
    """Hands out a table, and a new one when it is full. A batch keeps the one it began with."""

    def __init__(
        self, compute: Callable[[list[str]], tuple[NDArray[Any], list[Value]]], capacity: int
    ) -> None:
        self._compute = compute
        self._budget = capacity * _ENTRY_COST
        self._table = Table(compute)

    def table(self) -> Table[Value]:
        if self._table.cost > self._budget:
            self._table = Table(self._compute)
        return self._table
