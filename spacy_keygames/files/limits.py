"""The sizes past which a file is refused, so that no single one can exhaust the memory."""

import zipfile
from typing import IO

from spacy_keygames.util.texts import MAX_CHARACTERS

from .problems import Unreadable

MEGABYTE = 1_000_000
# The most that is read in one go. JSON may spend six characters on one, and markup as many.
LONGEST_SOURCE = 8 * MAX_CHARACTERS
# A parser keeps some hundreds of bytes for each tag, or each line of Markdown.
MOST_TAGS = 1_000_000
MOST_LINES = 300_000
_MOST_JSON_VALUES = 5_000_000
LARGEST_EXPANSION = 1000 * MEGABYTE
# Real documents shrink to between a half and a fiftieth. Small ones may shrink more.
_HIGHEST_RATIO = 200
_ALWAYS_ALLOWED = 100 * MEGABYTE
# XML takes many times its size once it is parsed.
_XML_ALWAYS_ALLOWED = 20 * MEGABYTE


def check_count(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise Unreadable(f"it is over the limit of {limit:,} {unit}")


def check_ratio(expanded: int, packed: int, always_allowed: int = _ALWAYS_ALLOWED) -> None:
    if expanded > max(always_allowed, _HIGHEST_RATIO * packed):
        raise Unreadable(f"it expands past the limit of {_HIGHEST_RATIO} times its size")


def check_expansion(expanded: int, packed: int, limit: int = LARGEST_EXPANSION) -> None:
    if expanded > limit:
        raise Unreadable(f"it expands past the limit of {limit // MEGABYTE:,} MB")
    check_ratio(expanded, packed)


def check_archive(file: IO[bytes], most_xml: int = LARGEST_EXPANSION) -> None:
    """Goes by the sizes that a zip file declares, since `zipfile` never unpacks more."""
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    xml = [member for member in members if member.filename.endswith((".xml", ".rels"))]
    check_expansion(*_sizes(members))
    check_expansion(*_sizes(xml), most_xml)
    check_ratio(*_sizes(xml), _XML_ALWAYS_ALLOWED)


def _sizes(members: list[zipfile.ZipInfo]) -> tuple[int, int]:
    return sum(each.file_size for each in members), sum(each.compress_size for each in members)


def check_json(text: str) -> None:
    """An object, a list or a string takes up to 30 times as much room once it is parsed."""
    if len(text) > _MOST_JSON_VALUES:
        values = text.count("{") + text.count("[") + text.count('"') // 2
        check_count(values, _MOST_JSON_VALUES, "objects, lists and strings in one JSON value")


def check_markup(text: str) -> None:
    """The limits for Markdown and reStructuredText."""
    check_count(len(text), MAX_CHARACTERS, "characters")
    check_count(text.count("\n"), MOST_LINES, "lines")
    check_count(sum(map(text.count, "*`[<|")), MOST_TAGS, "marks")
