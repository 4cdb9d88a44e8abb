"""An open file as a reader gets it: as text, as lines or as bytes, and always within the limits."""

import gzip
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from io import BufferedReader, BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, cast

from .decoding import BYTE_ORDER_MARK, decoded, first_undecoded, lines, replace_undecoded
from .fences import unfenced
from .limits import LARGEST_EXPANSION, LONGEST_SOURCE, check_count, check_expansion
from .problems import Problem, Unreadable

STDIN = "-"
_BLOCK = 1 << 20
_GZIP_OPENING = b"\x1f\x8b"


class Source:
    """A file that is being read. Take its content once, as text, lines, blocks or a file.

    Attributes:
        name: What ids and messages call the file.
        columns: The columns that will be asked of a table. The first holds the text.
        opening: The first bytes.
        problems: What has been reported, and not yet passed on.

    Example:
        def read_slides(source):
            yield Prose(source.text())
    """

    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        columns: Sequence[str],
        encoding: str | None,
        packed_size: int | None,
    ) -> None:
        self.name = name
        self.columns = columns
        self.problems: list[Problem] = []
        self._stream = stream
        self._encoding = encoding
        self._packed_size = packed_size
        self.opening = self._next_block()

    def report(self, cause: str, line: int | None = None) -> None:
        """Tells the user of a part that could not be used, and lets the reading go on."""
        self.problems.append(Problem(self.name, line, cause))

    def note(self, remark: str, line: int | None = None) -> None:
        """As `report`, for what need not be a fault. The exit status stays 0."""
        self.problems.append(Problem(self.name, line, remark, is_note=True))

    def blocks(self) -> Iterator[bytes]:
        """The bytes as a stream. A block ends at a line's end, unless the line is very long."""
        return chain([self.opening], iter(self._next_block, b""))

    @contextmanager
    def file(self) -> Iterator[IO[bytes]]:
        """The bytes as a file in which a parser can seek."""
        if len(self.opening) < _BLOCK:
            yield BytesIO(self.opening)
            return
        if self._packed_size is None and self._stream.seekable():
            self._stream.seek(0)
            yield self._stream
            return
        with tempfile.TemporaryFile() as copy:
            for block in self.blocks():
                copy.write(block)
                check_expansion(copy.tell(), self._packed_size or LARGEST_EXPANSION)
            copy.seek(0)
            yield copy

    @cached_property
    def opening_text(self) -> str:
        """The start of the text, which is still there to be read afterwards."""
        return next(self._decoded, "").removeprefix(BYTE_ORDER_MARK)

    def text_blocks(self) -> Iterator[str]:
        """The text as a stream, without a code fence that stands around all of it."""
        return unfenced(chain([self.opening_text], self._decoded))

    def lines(self) -> Iterator[str]:
        """The same text as a stream of lines, with their endings."""
        return lines(self.text_blocks(), LONGEST_SOURCE)

    def text(self, limit: int = LONGEST_SOURCE) -> str:
        """The whole text, which may have up to `limit` characters."""
        parts, size = [], 0
        for block in chain([self.opening_text], self._decoded):
            parts.append(block)
            size += len(block)
            check_count(size, limit, "characters")
            if "\0" in block:
                raise Unreadable("it is binary, or damaged")
        text = "".join(parts)
        if (stray := first_undecoded(text)) is not None:
            line = text.count("\n", 0, stray) + 1
            self.report("some bytes do not fit the file's encoding, and are left out", line)
            return replace_undecoded(text)
        return text

    @cached_property
    def _decoded(self) -> Iterator[str]:
        return decoded(self.blocks(), self._encoding)

    def _next_block(self) -> bytes:
        block = self._stream.read(_BLOCK)
        return block + self._stream.readline(_BLOCK) if len(block) == _BLOCK else block


@contextmanager
def open_source(
    path: str, name: str, columns: Sequence[str] = (), encoding: str | None = None
) -> Iterator[Source]:
    with ExitStack() as stack:
        stream = sys.stdin.buffer if path == STDIN else stack.enter_context(_opened(Path(path)))
        packed_size = None
        if cast(BufferedReader, stream).peek(len(_GZIP_OPENING)).startswith(_GZIP_OPENING):
            packed_size = os.fstat(stream.fileno()).st_size
            stream = cast(IO[bytes], stack.enter_context(gzip.open(stream)))
        yield Source(stream, name, columns, encoding, packed_size)


def _opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError:
        if path.is_symlink() and path.is_dir():
            raise Unreadable(
                "it is a link to a folder, which is read only if you name it"
            ) from None
        raise
