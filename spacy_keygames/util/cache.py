"""A bounded, thread-safe store for whatever is worked out once for each distinct word."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any, ClassVar
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints

# Arrays by name, each with a row for every string.
Columns = dict[str, NDArray[Any]]
Compute = Callable[[list[str]], Columns]
# What one entry costs beyond its string, counted in characters.
_ENTRY_COST = 64
# All the caches of a process share so many entries, however many languages it meets.
_SHARED_CAPACITY = 800_000


class WordStore:
    """Gives each string a row of each of `columns`. Rows are only ever added."""

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        # A string that it lacks takes the next number.
        self._rows: dict[str, int] = defaultdict(count().__next__)
        self._described = 0
        self._lock = threading.Lock()
        self.columns = compute([])
        self.cost = 0

    def rows(self, strings: Sequence[str]) -> Ints:
        with self._lock:
            rows = np.fromiter(map(self._rows.__getitem__, strings), np.intp, len(strings))
            if new := len(self._rows) - self._described:
                self._add(list(islice(reversed(self._rows), new))[::-1])
                self._described += new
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

    _all: ClassVar["WeakSet[WordCache]"] = WeakSet()

    def __init__(self, compute: Compute, capacity: int) -> None:
        self._compute = compute
        self._budget = capacity * _ENTRY_COST
        self._store = WordStore(compute)
        self._all.add(self)

    def current(self) -> WordStore:
        if self._store.cost > min(self._budget, _SHARED_CAPACITY * _ENTRY_COST / len(self._all)):
            self._store = WordStore(self._compute)
        return self._store
