"""Reads a table of labels and their synonyms, from a CSV file or a workbook."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .kinds import format_of
from .problems import Unreadable
from .readers.delimited import grids_of
from .readers.excel import xls_sheets, xlsx_sheets
from .rows import fold
from .source import Source
from .tables import Cells, could_be_header, names_of

_SHEETS = {"xlsx": xlsx_sheets, "xls": xls_sheets}
_TOP_ROWS = 20
_SYNONYMS = re.compile(
    r"(?:skos:)?(?:s[yi]n[oó]nim\w*|synonym\w*|alias(?:es)?|variants?|acronyms?|abbreviations?"
    r"|(?:alt|alternative|hidden)[ _-]?(?:label|name|term)s?)(?:[ _.-]?\d+| ?\(.*\))?"
)
# What people call the column of labels, with the surest names first.
_LABELS = [
    re.compile(rf"(?:skos:)?(?:pref(?:erred)?[ _-]?)?(?:{names})s?")
    for names in ("label", "tag|term|concept|topic|subject", "phrase|keyword|name|text")
]
_SERIAL = re.compile(r"(?:.*[ _])?(?:id|uri|url|code|no\.?|#)|")
_SURE_SEPARATOR = re.compile(r"[;|\n]")
# Our own tables put it before what a spreadsheet would take for a formula.
_FORMULA_GUARD = re.compile(r"^'(?=[=@+-])")


class _Columns(NamedTuple):
    header_row: int
    label: int
    synonyms: list[int]
    width: int


def read_synonyms(source: Source) -> dict[str, list[str]] | None:
    """Each label with its synonyms; or None, if no header names a column of synonyms."""
    format, is_wide = format_of(source.name, source.opening), False
    for rows in _tables(source, format):
        if columns := _columns(rows):
            return _synonyms(rows, columns)
        top = rows[:_TOP_ROWS]
        is_wide |= 2 * sum(map(could_be_header, top)) > len(top)
    if is_wide and format in ("csv", *_SHEETS):
        source.note("no column is headed 'synonyms', so it is read as one column of phrases")
    return None


def _tables(source: Source, format: str | None) -> Iterator[Sequence[Cells]]:
    """The sheets of a workbook; or a text as each separator cuts it, whole if it has a header."""
    if format in _SHEETS:
        yield from ([line.values for line in lines] for _, lines in _SHEETS[format](source))
    elif format in (None, "text", "csv"):
        lines = source.text().splitlines(keepends=True)
        for grid in grids_of(lines[:_TOP_ROWS]):
            whole = csv.reader(lines, delimiter=grid.separator, skipinitialspace=True)
            yield list(whole) if _columns(grid.rows) else grid.rows


def _columns(rows: Sequence[Cells]) -> _Columns | None:
    for row, cells in enumerate(rows[:_TOP_ROWS]):
        names = list(map(fold, names_of(cells)))
        synonyms = [at for at, name in enumerate(names) if _SYNONYMS.fullmatch(name)]
        others = [at for at, name in enumerate(names) if at not in synonyms]
        named = [at for pattern in _LABELS for at in others if pattern.fullmatch(names[at])]
        # Further down, a word such as "alias" may be one of the phrases.
        is_top = all(len(list(filter(None, names_of(above)))) < 2 for above in rows[:row])
        unnamed = [at for at in others if is_top and not _SERIAL.fullmatch(names[at])]
        if synonyms and (labels := named or unnamed):
            return _Columns(row, labels[0], synonyms, len(names))
    return None


def _synonyms(rows: Sequence[Cells], columns: _Columns) -> dict[str, list[str]]:
    """A label may have several rows, and the last column of synonyms may run on to the right."""
    header = names_of(rows[columns.header_row])
    runs_on = columns.synonyms[-1] == columns.width - 1
    synonyms: dict[str, list[str]] = {}
    for number, row in enumerate(rows[columns.header_row + 1 :], columns.header_row + 2):
        cells = [_FORMULA_GUARD.sub("", cell) for cell in names_of(row)]
        if cells == header:
            continue
        cells += [""] * (columns.width - len(cells))
        listed = [cells[at] for at in columns.synonyms] + cells[columns.width :] * runs_on
        own = [synonym for cell in listed for synonym in _items(cell)]
        if label := " ".join(cells[columns.label].split()):
            synonyms.setdefault(label, []).extend(own)
        elif own:
            raise Unreadable(f"row {number} has the synonym '{own[0]}', but no label")
    if not synonyms:
        raise Unreadable("it has no labels under its header")
    return synonyms


def _items(cell: str) -> list[str]:
    """Commas part synonyms only in a cell that has no surer separator."""
    items = _SURE_SEPARATOR.split(cell) if _SURE_SEPARATOR.search(cell) else cell.split(",")
    return list(filter(None, map(str.strip, items)))
