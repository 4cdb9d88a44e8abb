"""A list that moves to a temporary file when it grows large."""

import pickle
import tempfile
import threading
import weakref
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
_BYTES_IN_MEMORY = 32 << 20
_FASTEST_COMPRESSION = 1


class Shelf(Generic[Item]):
    """The file has no name, so nothing but this process can have written what is read back."""

    def __init__(self, stored: Iterable[bytes] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._bounds = [0]
        self._lock = threading.Lock()
        for data in stored:
            self._write(data)

    def append(self, item: Item) -> None:
        self._write(zlib.compress(pickle.dumps(item), _FASTEST_COMPRESSION))

    def extend(self, other: "Shelf[Item]") -> None:
        for index in range(len(other)):
            self._write(other._read(index))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, index: int) -> Item:
        item: Item = pickle.loads(zlib.decompress(self._read(index)))
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (list(map(self._read, range(len(self)))),)

    def _write(self, data: bytes) -> None:
        with self._lock:
            self._file.seek(self._bounds[-1])
            self._file.write(data)
            self._bounds.append(self._file.tell())

    def _read(self, index: int) -> bytes:
        with self._lock:
            self._file.seek(self._bounds[index])
            return self._file.read(self._bounds[index + 1] - self._bounds[index])
