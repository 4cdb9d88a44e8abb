"""Holds a table's rows on disk until the last has been seen, and with it all the columns."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from spacy_keygames.files.rows import fold, unused_name

from .results import TableRow


class Columns:
    """The columns of some rows: the user's own as they first appear, and then the added ones."""

    def __init__(self) -> None:
        self.own: dict[str, None] = {}
        self.added: dict[str, None] = {}

    def include(self, row: TableRow) -> None:
        self.own.update(dict.fromkeys(row.own))
        self.added.update(dict.fromkeys(row.added))

    def names(self) -> list[str]:
        taken = set(map(fold, self.own))
        return [*self.own, *(unused_name(name, taken) for name in self.added)]

    def cells(self, row: TableRow) -> list[Any]:
        return [*map(row.own.get, self.own), *map(row.added.get, self.added)]


class Spool:
    def __init__(self, parcels: Iterable[list[list[TableRow]]], file: IO[bytes]) -> None:
        self.columns = Columns()
        self.sheets: dict[str, Columns] = defaultdict(Columns)
        self._file = file
        self._parcels = 0
        for parcel in parcels:
            rows = [row for rows in parcel for row in rows]
            for row in rows:
                self.columns.include(row)
                self.sheets[row.sheet].include(row)
            # The file has no name, so nothing but this process can have written what is read back.
            pickle.dump(rows, file)
            self._parcels += 1

    def parcels(self) -> Iterator[list[TableRow]]:
        self._file.seek(0)
        return filter(None, (pickle.load(self._file) for _ in range(self._parcels)))


@contextmanager
def spooled(parcels: Iterable[list[list[TableRow]]]) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(parcels, file)
