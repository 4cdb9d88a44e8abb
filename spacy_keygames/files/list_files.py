"""What a list of phrases and a table of synonyms share: their files, headers and margins."""

import math
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from gzip import BadGzipFile
from itertools import zip_longest
from zipfile import BadZipFile

from .decoding import MIXED_ENCODINGS
from .fences import unfenced
from .margins import is_total
from .problems import Unreadable
from .readers.excel import xls_sheets, xlsx_sheets
from .source import Source, open_source
from .tables import Cells

WORKBOOKS = {"xlsx": xlsx_sheets, "xls": xls_sheets}


@contextmanager
def open_list(path: str) -> Iterator[Source]:
    """Any fault is a ValueError that names the file, since half a list would mislead."""
    try:
        with open_source(path, path) as source:
            yield source
    except (Unreadable, BadZipFile, BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path}: {error}") from error
    for problem in source.problems:
        if not problem.is_note:
            raise ValueError(f"{path}, line {problem.line}: {MIXED_ENCODINGS}")


def sheets_of(source: Source, format: str) -> dict[str, list[Cells]]:
    return {name: [line.values for line in lines] for name, lines in WORKBOOKS[format](source)}


def unfenced_text(source: Source) -> str:
    return "".join(unfenced(iter([source.text()])))


def surest_column(names: Sequence[str], patterns: Iterable[re.Pattern[str]]) -> int | None:
    """The first of the names that fits the earliest pattern."""
    fitting = (
        at for pattern in patterns for at, name in enumerate(names) if pattern.fullmatch(name)
    )
    return next(fitting, None)


def without_total(body: list[list[str]]) -> list[list[str]]:
    """A phrase may be "Total" too, so the last row goes only if it sums up a column."""
    if len(body) < 2 or not is_total(body[-1]):
        return body
    for *cells, last in zip_longest(*body, fillvalue=""):
        with suppress(ValueError):
            amounts = (float(cell.replace(",", "") or 0) for cell in cells)
            if last.startswith("=") or math.isclose(sum(amounts), float(last.replace(",", ""))):
                return body[:-1]
    return body
