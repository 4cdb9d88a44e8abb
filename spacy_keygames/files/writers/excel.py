"""Writes a workbook in which values keep their types and formats, and no cell is a formula."""

import datetime
import math
import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import chain, repeat
from typing import IO, Any

from spacy_keygames.files.number_formats import GENERAL, as_stored
from spacy_keygames.files.rows import fold, unused_name
from spacy_keygames.files.tables import MOST_COLUMNS
from spacy_keygames.util.extras import import_extra

from .results import Layout, TableRow
from .spool import Columns, spooled
from .values import as_text, with_phrases_joined

# Excel's own limits.
_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
_LONGEST_SHEET_NAME = 31
_LARGEST_EXACT = 2**53
_FIRST_YEAR = 1900
_USUAL_SHEET = "Keyphrases"
# What XML cannot hold, and an underscore that would be taken for the start of an escape.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 12, 60


def write_workbook(parcels: Iterable[list[Any]], file: IO[bytes], _: Layout) -> list[str]:
    """Rows from a workbook go to a sheet of the name that theirs had."""
    book = _Workbook()
    with spooled(parcels) as spool:
        for row in chain.from_iterable(spool.parcels()):
            book.append(with_phrases_joined(row), spool.sheets[row.sheet])
    book.save(file)
    if not book.cells_cut:
        return []
    return [
        f"{book.cells_cut:,} cell(s) were cut to Excel's limit of {_LONGEST_CELL:,} characters; "
        "CSV, JSONL and Parquet keep them whole"
    ]


class _Workbook:
    def __init__(self) -> None:
        openpyxl = import_extra("openpyxl", "excel")
        self._book = openpyxl.Workbook(write_only=True)
        self._new_cell = openpyxl.cell.WriteOnlyCell
        self._letter_of = openpyxl.utils.get_column_letter
        self._sheets: dict[str, Any] = {}
        self._rows_left: dict[str, int] = {}
        self.cells_cut = 0

    def append(self, row: TableRow, columns: Columns) -> None:
        values = columns.cells(row)
        if not self._rows_left.get(row.sheet):
            self._sheets[row.sheet] = self._new_sheet(row.sheet, columns.names(), values)
            self._rows_left[row.sheet] = _MOST_ROWS - 1
        sheet = self._sheets[row.sheet]
        formats = chain(map((row.formats or {}).get, columns.own), repeat(None))
        sheet.append(list(map(self._cell, repeat(sheet), values, formats)))
        self._rows_left[row.sheet] -= 1

    def save(self, file: IO[bytes]) -> None:
        self._book.save(file)

    def _new_sheet(self, name: str, names: list[str], first_values: list[Any]) -> Any:
        if len(names) > MOST_COLUMNS:
            raise ValueError(f"There are {len(names):,} columns, and Excel takes {MOST_COLUMNS:,}.")
        name, taken = name or _USUAL_SHEET, set(map(fold, self._book.sheetnames))
        # Shortened, to leave room for a number.
        name = unused_name(name[: _LONGEST_SHEET_NAME - 3], taken) if fold(name) in taken else name
        sheet = self._book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, texts in enumerate(zip(names, map(str, first_values), strict=True), 1):
            width = min(max(_NARROWEST, *(len(text) + 2 for text in texts)), _WIDEST)
            sheet.column_dimensions[self._letter_of(number)].width = width
        sheet.append([self._cell(sheet, name, None) for name in names])
        return sheet

    def _cell(self, sheet: Any, value: Any, number_format: Any) -> Any:
        """A plain value where openpyxl writes that rightly, as it is faster than a cell."""
        if value is None or value == "":
            return None
        # A Parquet column's format is its Arrow type.
        has_format = isinstance(number_format, str) and number_format != GENERAL
        value = as_stored(value, number_format) if has_format else value
        if not _is_native(value):
            return self._text_cell(sheet, value if isinstance(value, str) else as_text(value))
        if not has_format and not isinstance(value, float):
            return value
        cell = self._new_cell(sheet, value)
        if isinstance(value, float):
            # openpyxl would write 16 digits, and a float may need 17.
            cell.value, cell.data_type = repr(value), "n"
        if has_format:
            cell.number_format = number_format
        return cell

    def _text_cell(self, sheet: Any, text: str) -> Any:
        self.cells_cut += len(text) > _LONGEST_CELL
        text = text[:_LONGEST_CELL]
        if text.isprintable() and "_x" not in text and text[0] not in "=#":
            return text
        text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        cell = self._new_cell(sheet)
        # Set past openpyxl, which would make a formula of it, and count its escapes as length.
        cell._value, cell.data_type = _NO_CHARACTER.sub("\ufffd", text), "s"
        return cell


def _is_native(value: Any) -> bool:
    """Whether Excel has a type other than text that holds the value exactly."""
    if isinstance(value, int):
        return abs(value) <= _LARGEST_EXACT
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, Decimal):
        return value.is_finite() and Decimal(f"{value:.15g}") == value
    if isinstance(value, datetime.date | datetime.time):
        is_naive = getattr(value, "tzinfo", None) is None
        return is_naive and getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR
    return isinstance(value, datetime.timedelta)
