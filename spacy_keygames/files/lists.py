"""Reads a list of phrases from text, from a table or from a workbook."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from .kinds import format_of
from .list_files import WORKBOOKS, open_list, sheets_of, surest_column, unfenced_text, without_total
from .problems import Problem, Unreadable
from .prose import single_spaced
from .readers.delimited import Grid, grids_of
from .rows import fold
from .source import Source
from .tables import Cells, could_be_header, is_blank, names_of

LIST_EXTENSIONS = ("txt", "csv", "tsv", "xlsx", "xls")
_ITEM = re.compile(r' *"((?:[^"]|"")*)" *(?=[,;\t]|$)|([^,;\t]+)')
# What people call a column of phrases, with the surest names first.
_COLUMN_NAMES = [
    re.compile(rf"(?:(?:search|preferred|excluded|stop|key|seed)[ _-]?)?(?:{names})s?")
    for names in (
        "phrase|term|word|tag|vocabulary|exclude|exclusion|boost",
        "(?:pref)?label|concept|topic|subject|name|text",
    )
]
# What exports put at the top: the separator, for Excel, and comments.
_PREAMBLE = re.compile(r"\A(?:(?:sep=.|# .*)\r?\n)+")
_BULLET = re.compile(r"\A *(?:[-*•]|\d+[.)]) +")
_QUOTED_CELL = re.compile(r'(?<![^\r\n])"(?>[^"]|"")*+"(?![^\r\n])')
_NUMBER = re.compile(r"[\d.,%-]*")
_TOP_ROWS = 10


def phrases_in(text: str) -> list[str]:
    """Line breaks, commas, semicolons and tabs part phrases, except between double quotes."""
    matches = (match for line in text.splitlines() for match in _ITEM.finditer(line))
    items = (match[2].strip('" ') if match[2] else match[1].replace('""', '"') for match in matches)
    return list(filter(None, items))


def read_list(path: str, notes: list[Problem] | None = None) -> list[str]:
    """What its owner should know of it is added to `notes`."""
    with open_list(path) as source:
        phrases = _phrases(source, format_of(path, source.opening))
    if notes is not None and _are_numbers(phrases):
        remark = "it lists numbers, so it may be the wrong column or file"
        notes.append(Problem(path, None, remark, is_note=True))
    return phrases


def _are_numbers(cells: Sequence[str]) -> bool:
    """The first of several may be their header."""
    return bool(cells) and all(map(_NUMBER.fullmatch, cells[1:] or cells))


def _phrases(source: Source, format: str | None) -> list[str]:
    if format in WORKBOOKS:
        return _of_sheets(sheets_of(source, format))
    if format not in (None, "text", "csv", "markdown"):
        raise Unreadable(f"a list is a .txt, .csv or .xlsx file, and not {format}")
    text = _PREAMBLE.sub("", unfenced_text(source).lstrip("\r\n"))
    lines = text.strip("\r\n").splitlines(keepends=True)
    if len(lines) < 2:
        return phrases_in(text)
    if all(_BULLET.match(line) for line in lines if line.strip()):
        return [_BULLET.sub("", line).strip() for line in lines if line.strip()]
    grid = max(grids_of(lines), key=_evenness)
    if 2 * sum(len(row) > 1 for row in grid.rows) <= sum(map(bool, grid.rows)):
        # Most lines are one phrase, so a comma in another is part of its phrase.
        rows = [
            phrases_in(line) if line[0] == '"' else [line.strip(",; \t\r\n")]
            for line in _with_quotes_closed(lines)
        ]
        return _column(rows, may_have_header=format == "csv")
    if format == "csv" or named_column(grid.rows[:1]):
        return _column(grid.rows)
    return phrases_in(text)


def _with_quotes_closed(lines: list[str]) -> list[str]:
    """A spreadsheet quotes a cell that has a line break, and that cell is one phrase."""
    joined = _QUOTED_CELL.sub(lambda cell: single_spaced(cell[0]), "".join(lines))
    return joined.splitlines(keepends=True)


def _of_sheets(sheets: dict[str, list[Cells]]) -> list[str]:
    """The phrases of every sheet whose header names them, or else of the only sheet."""
    filled = {name: rows for name, rows in sheets.items() if not all(map(is_blank, rows))}
    named = [rows for rows in filled.values() if named_column(rows)]
    if not named and len(filled) > 1:
        raise Unreadable(
            f"it has several sheets ({', '.join(filled)}); put the header 'term' above the phrases"
        )
    return [phrase for rows in named or filled.values() for phrase in _column(rows)]


def _evenness(grid: Grid) -> tuple[int, bool]:
    """How many rows a separator cuts alike. Of two that tie, the comma is the one in the text."""
    widths = Counter(len(row) for row in grid.rows if len(row) > 1)
    return max(widths.values(), default=0), grid.separator != ","


def named_column(rows: Sequence[Cells]) -> tuple[int, int] | None:
    """The row and the column of a header's name for the phrases."""
    for index, cells in enumerate(rows[:_TOP_ROWS]):
        names = list(map(fold, names_of(cells)))
        # Further down, such a name may be one of the phrases.
        is_below_title = is_blank(rows[index - 1]) or len(names) > len(names_of(rows[0]))
        is_above_data = could_be_header(cells) and not any(
            map(could_be_header, rows[index + 1 : _TOP_ROWS])
        )
        column = surest_column(names, _COLUMN_NAMES)
        if column is not None and (index == 0 or is_below_title or is_above_data):
            return index, column
    return None


def _column(rows: Sequence[Cells], may_have_header: bool = True) -> list[str]:
    """The column that a header names, or else the first that is not of numbers."""
    table = [names_of(cells) for cells in rows]
    named = named_column(rows) if may_have_header else None
    start, column = (named[0] + 1, named[1]) if named else _first_column_of_words(table)
    body = without_total(list(filter(None, table[start:])))
    phrases = [cells[column] for cells in body if column < len(cells) and cells[column]]
    if named and body and not phrases:
        raise Unreadable(f"its column '{table[start - 1][column]}' is empty")
    return phrases


def _first_column_of_words(table: list[list[str]]) -> tuple[int, int]:
    """Where its phrases start, and its index. A word above a column of numbers shows a header."""
    columns = list(zip_longest(*filter(None, table), fillvalue=""))
    numeric = [len(cells) > 1 and _are_numbers(cells) for cells in columns]
    has_header = len(columns) > 1 and any(
        is_numeric and any(cells[1:]) and not cells[0][:1].isdigit()
        for cells, is_numeric in zip(columns, numeric, strict=True)
    )
    first_row = next((index for index, cells in enumerate(table) if cells), 0)
    return first_row + has_header, numeric.index(False) if False in numeric else 0
