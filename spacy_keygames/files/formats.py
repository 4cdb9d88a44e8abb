"""Looks a format's reader up. The registry itself would search the entry points for every file."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import cast

import catalogue

from spacy_keygames.registry import readers

from . import readers as _built_in_readers  # noqa: F401 - registers them
from .prose import Prose
from .rows import Row
from .source import Source

Reader = Callable[[Source], Iterable[Row | Prose]]
BINARY_FORMATS = ("docx", "pdf", "xlsx", "xls", "parquet", "spacy")
BUILT_IN_FORMATS = (
    *("text", "html", "mhtml", "markdown", "rst", "ipynb", "eml", "mbox", "srt", "vtt"),
    *("csv", "jsonl", "json", *BINARY_FORMATS),
)


@cache
def _installed() -> list[str]:
    """The formats that other packages declare. None of those packages is imported for this."""
    points = catalogue.AVAILABLE_ENTRY_POINTS.select(group=readers.entry_point_namespace)
    return sorted(point.name for point in points)


def has_reader(format: str) -> bool:
    return format in _installed() or catalogue.check_exists(*readers.namespace, format)


def reader_for(format: str) -> Reader:
    if format in _installed():
        return cast(Reader, readers.get(format))
    return cast(Reader, catalogue.REGISTRY[(*readers.namespace, format)])


def checked_format(format: str) -> str:
    if not has_reader(format):
        known = dict.fromkeys([*BUILT_IN_FORMATS, *readers.get_all()])
        raise ValueError(f"The input format can be {', '.join(known)}, but not {format!r}.")
    return format
