"""Reads a table of labels and their synonyms, from a CSV file or a workbook."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .kinds import format_of
from .list_files import WORKBOOKS, sheets_of, surest_column, unfenced_text, without_total
from .problems import Unreadable
from .readers.delimited import grids_of
from .rows import fold
from .source import Source
from .tables import Cells, could_be_header, names_of

Entry = tuple[str, list[str]]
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


def read_synonyms(source: Source) -> list[Entry] | None:
    """Each row's label with its synonyms; or None, if no header names a column of synonyms."""
    format = format_of(source.name, source.opening)
    tables = _tables(source, format)
    headed = [(rows, columns) for rows in tables if (columns := _columns(rows))]
    if headed:
        entries = [entry for rows, columns in headed for entry in _entries(rows, columns)]
        if not entries:
            raise Unreadable("it has no labels under its header")
        return entries
    tops = (rows[:_TOP_ROWS] for rows in tables)
    is_wide = any(2 * sum(map(could_be_header, top)) > len(top) for top in tops)
    if is_wide and format in ("csv", *WORKBOOKS):
        source.note("no column is headed 'synonyms', so it is read as one column of phrases")
    return None


def _tables(source: Source, format: str | None) -> Sequence[Sequence[Cells]]:
    """A workbook's sheets; or a text's table; or failing one, its top as each separator cuts it."""
    if format in WORKBOOKS:
        return list(sheets_of(source, format).values())
    if format not in (None, "text", "csv"):
        return []
    lines = unfenced_text(source).splitlines(keepends=True)
    grids = grids_of(lines[:_TOP_ROWS])
    separator = next((grid.separator for grid in grids if _columns(grid.rows)), None)
    if separator is None:
        return [grid.rows for grid in grids]
    # Strict, or one stray quote would make one label of all the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Cells] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise Unreadable(f"row {len(rows) + 1} has a stray quotation mark") from error
    return [rows]


def _columns(rows: Sequence[Cells]) -> _Columns | None:
    for row, cells in enumerate(rows[:_TOP_ROWS]):
        names = list(map(fold, names_of(cells)))
        synonyms = [at for at, name in enumerate(names) if _SYNONYMS.fullmatch(name)]
        others = [at for at, name in enumerate(names) if at not in synonyms]
        named = surest_column(names, _LABELS)
        # Further down, a word such as "alias" may be one of the phrases.
        is_top = all(len(list(filter(None, names_of(above)))) < 2 for above in rows[:row])
        unnamed = [at for at in others if is_top and not _SERIAL.fullmatch(names[at])]
        if synonyms and (named is not None or unnamed):
            return _Columns(row, unnamed[0] if named is None else named, synonyms, len(names))
    return None


def _entries(rows: Sequence[Cells], columns: _Columns) -> Iterator[Entry]:
    """The last column of synonyms may run on to the right."""
    header = names_of(rows[columns.header_row])
    runs_on = columns.synonyms[-1] == columns.width - 1
    numbered = enumerate(map(names_of, rows[columns.header_row + 1 :]), columns.header_row + 2)
    body = {number: row for number, row in numbered if row}
    for number, row in zip(body, without_total(list(body.values())), strict=False):
        cells = [_FORMULA_GUARD.sub("", cell) for cell in row]
        if cells == header:
            continue
        cells += [""] * (columns.width - len(cells))
        listed = [cells[at] for at in columns.synonyms] + cells[columns.width :] * runs_on
        own = [synonym for cell in listed for synonym in _items(cell)]
        if label := cells[columns.label]:
            yield label, own
        elif own:
            raise Unreadable(f"row {number} has the synonym '{own[0]}', but no label")


def _items(cell: str) -> list[str]:
    """Commas part synonyms only in a cell that has no surer separator."""
    items = _SURE_SEPARATOR.split(cell) if _SURE_SEPARATOR.search(cell) else cell.split(",")
    return list(filter(None, map(str.strip, items)))
