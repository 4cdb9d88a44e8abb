"""Looks a format's reader up. The registry itself would search the entry points for every file."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import cast

import catalogue

from spacy_keygames.registry import readers

from .prose import Prose
from .rows import Row
from .source import Source

Reader = Callable[[Source], Iterable[Row | Prose]]
BINARY_FORMATS = ("docx", "pdf", "xlsx", "xls", "parquet", "spacy")
# The module in `readers/` that registers each, which is imported when the format is first met.
BUILT_IN_FORMATS = {
    "text": "text",
    "html": "web",
    "mhtml": "mail",
    "markdown": "markdown",
    "rst": "restructured",
    "ipynb": "notebook",
    "docx": "word",
    "pdf": "pdf",
    "eml": "mail",
    "mbox": "mail",
    "srt": "subtitles",
    "vtt": "subtitles",
    "csv": "delimited",
    "xlsx": "excel",
    "xls": "excel",
    "parquet": "parquet",
    "jsonl": "json_rows",
    "json": "json_rows",
    "spacy": "docbin",
}


@cache
def _installed() -> list[str]:
    """The formats that other packages declare. None of those packages is imported for this."""
    points = catalogue.AVAILABLE_ENTRY_POINTS.select(group=readers.entry_point_namespace)
    return sorted(point.name for point in points)


def has_reader(format: str) -> bool:
    return format in BUILT_IN_FORMATS or format in _installed() or _is_registered(format)


def _is_registered(format: str) -> bool:
    return catalogue.check_exists(*readers.namespace, format)


def reader_for(format: str) -> Reader:
    if format in _installed():
        return cast(Reader, readers.get(format))
    if not _is_registered(format):
        import_module(f".readers.{BUILT_IN_FORMATS[format]}", __package__)
    return cast(Reader, catalogue.REGISTRY[(*readers.namespace, format)])


def known_formats() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN_FORMATS, *readers.get_all()]))
