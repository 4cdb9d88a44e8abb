"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from spacy_keygames.files.decoding import BYTE_ORDER_MARK, MIXED_ENCODINGS, first_undecoded
from spacy_keygames.files.limits import LONGEST_SOURCE
from spacy_keygames.files.margins import with_margins_marked
from spacy_keygames.files.rows import Row
from spacy_keygames.files.source import Source
from spacy_keygames.files.tables import (
    HEADER_SEARCH,
    Header,
    find_header,
    heads_a_table,
    names_of,
    no_such_column,
)
from spacy_keygames.registry import readers

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"
_OPENING_CHARACTERS = 200_000
_TOP_ROWS = 10
_STRAY_QUOTES = "its quote is closed only in line {}, so both are taken as part of the text"
_LONG_CELL = "its quote is closed only in line {}, so all that lies between is one cell"
_CONTENT = re.compile(rf'[^\s"{SEPARATORS}]')
_DIGIT = re.compile(r"\d")
_GROUPED_DIGITS = re.compile(r"[\s$€£]\d{1,3},\d{3}\b")
# Of the lines inside a quoted cell, the share that must look like rows for it to be taken apart.
_ROW_LIKE_SHARE = 0.75
_SPACES_OF_PROSE = 3


class Grid(NamedTuple):
    """The opening of a file, as one separator cuts it."""

    separator: str
    rows: list[list[str]]
    # For each row, how many lines there are up to its end.
    ends: list[int]


def grids_of(lines: Sequence[str]) -> list[Grid]:
    csv.field_size_limit(max(LONGEST_SOURCE, csv.field_size_limit()))
    grids = [Grid(separator, [], []) for separator in SEPARATORS]
    for grid in grids:
        starts = (line[:_OPENING_CHARACTERS] for line in lines)
        reader = csv.reader(starts, delimiter=grid.separator, skipinitialspace=True)
        for cells in reader:
            grid.rows.append(cells)
            grid.ends.append(reader.line_num)
    return grids


def _opening_lines(lines: Iterator[str]) -> list[str]:
    """Takes the lines in which a header is looked for."""
    opening, size = [], 0
    for line in lines:
        opening.append(line.lstrip(BYTE_ORDER_MARK))
        size += len(line)
        if len(opening) >= HEADER_SEARCH or size >= _OPENING_CHARACTERS:
            break
    return opening


def _locate_header(opening: list[str], columns: Sequence[str]) -> tuple[Grid, int]:
    """The separator is the one that yields the first header, and the widest."""
    grids = grids_of(opening)
    table = tidy_table(grids, opening)
    found = [(grid, at) for grid in grids if (at := find_header(grid.rows, columns)) is not None]
    # A title on a line of its own passes for a header under every separator but the table's.
    found = [
        (grid, at)
        for grid, at in found
        if table is None or grid is table[0] or len(names_of(grid.rows[at])) > 1
    ]
    if not found:
        widest = max(grids, key=lambda grid: max(map(len, grid.rows[:_TOP_ROWS])))
        raise no_such_column((table[0] if table else widest).rows, columns[0])
    return min(found, key=lambda each: (each[0].ends[each[1]], -len(each[0].rows[each[1]])))


def tidy_table(grids: list[Grid], lines: Sequence[str]) -> tuple[Grid, int] | None:
    """The first header with rows to match and, unlike prose, no space after its separators."""
    for index in range(_TOP_ROWS):
        for grid in grids:
            is_header = index < len(grid.rows) and heads_a_table(grid.rows, index)
            if is_header and f"{grid.separator} " not in lines[grid.ends[index] - 1]:
                return grid, index
    return None


@readers.register("csv")
def read_csv(source: Source) -> Iterator[Row]:
    return with_margins_marked(_rows(source), source)


def _rows(source: Source) -> Iterator[Row]:
    lines = source.lines()
    opening = _opening_lines(lines)
    if not any(map(_CONTENT.search, opening)):
        return
    grid, index = _locate_header(opening, source.columns)
    header, header_line = Header(grid.rows[index], source.columns), grid.ends[index]
    width = len(grid.rows[index])
    dialect = {
        # With one column nothing is a separator, and spreadsheets leave its commas unquoted.
        "delimiter": grid.separator if width > 1 else _NO_SEPARATOR,
        "skipinitialspace": f"{grid.separator} " in opening[header_line - 1],
    }
    body = chain(opening[header_line:], lines)
    for line, cells, fault in _Records(source, dialect, header).of(body, header_line + 1):
        content = "".join(cells)
        if not fault and (not content.strip() or header.is_repeated_by(cells)):
            continue
        if not fault and "".join(cells[width:]).strip():
            fault = f"it has {len(cells)} cells and the header has {width}; quote its text"
        if not fault and len(cells) <= header.text_index:
            column = source.columns[0]
            fault = f"it ends before the column '{column}' of the header in line {header_line}"
        if first_undecoded(content) is not None:
            fault = MIXED_ENCODINGS
        row = header.row(line, cells, missing="")
        yield row._replace(fault=fault) if fault else row


class _Records:
    """Cuts lines into records, so that a stray quote costs no row but its own."""

    def __init__(self, source: Source, dialect: dict[str, Any], header: Header) -> None:
        self._source = source
        self._dialect = dialect
        self._header = header

    def of(self, lines: Iterator[str], number: int) -> Iterator[tuple[int, list[str], str]]:
        """Each record's line, cells and fault."""
        again: deque[str] = deque()
        taken: list[str] = []

        def feed() -> Iterator[str]:
            while (line := again.popleft() if again else next(lines, None)) is not None:
                taken.append(line)
                yield line

        reader = csv.reader(feed(), strict=True, **self._dialect)
        while True:
            taken.clear()
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                fault = "it has a quote that is not closed" if taken[0].count('"') % 2 else ""
            else:
                if len(taken) == 1 or not self._are_rows(taken, cells, number):
                    yield number, cells, ""
                    number += len(taken)
                    continue
                fault = ""
                self._source.note(_STRAY_QUOTES.format(number + len(taken) - 1), number)
            yield number, self._unquoted(taken[0]), fault
            number += 1
            again.extendleft(reversed(taken[1:]))
            reader = csv.reader(feed(), strict=True, **self._dialect)

    def _unquoted(self, line: str) -> list[str]:
        return next(csv.reader([line], quoting=csv.QUOTE_NONE, **self._dialect), [])

    def _are_rows(self, lines: list[str], cells: list[str], number: int) -> bool:
        """Whether the lines of one record are rows in themselves, between two stray quotes."""
        # A program that quotes cells also doubles the quotes inside them.
        if self._header.width < 2 or any('""' in line for line in lines):
            return False
        first = self._shape(lines[0])
        if first is None:
            return False
        others = [self._shape(line) for line in lines[1:] if line.strip()]
        if others[-1] != first or others.count(first) < _ROW_LIKE_SHARE * len(others):
            return False
        if len(cells) == self._header.width and self._may_be_prose(lines):
            self._source.note(_LONG_CELL.format(number + len(lines) - 1), number)
            return False
        return True

    def _may_be_prose(self, lines: list[str]) -> bool:
        """Whether they have paragraphs, or a clause where the only other column would stand."""
        if not all(map(str.strip, lines)):
            return True
        rows = map(self._unquoted, lines) if self._header.width == 2 else ()
        others = (row[1 - self._header.text_index] for row in rows if len(row) == 2)
        return any(cell.count(" ") >= _SPACES_OF_PROSE for cell in others)

    def _shape(self, line: str) -> list[bool] | None:
        """For each cell beside the text, whether it has a digit."""
        cells = self._unquoted(line)
        # A comma with a space after it, or inside a number, is one of the text's own.
        has_own_comma = self._dialect["delimiter"] == "," and _GROUPED_DIGITS.search(line)
        if not self._dialect["skipinitialspace"]:
            has_own_comma = has_own_comma or any(cell[:1] == " " for cell in cells[1:])
        if has_own_comma or len(cells) != self._header.width:
            return None
        del cells[self._header.text_index]
        return [bool(_DIGIT.search(cell)) for cell in cells]
