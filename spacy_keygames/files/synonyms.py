"""Reads a table of labels and their synonyms, from a CSV file or a workbook."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from .kinds import format_of
from .list_files import WORKBOOKS, sheets_of, surest_column, unfenced_text, without_total
from .lists import named_column
from .problems import Unreadable
from .readers.delimited import grids_of
from .rows import fold
from .source import Source
from .tables import Cells, could_be_header, names_of

Entry = tuple[str, list[str]]
_TOP_ROWS = 20
_SYNONYMS = re.compile(
    r"(?:skos:)?(?:s[yi]n[oó]nim\w*|synonym\w*|alias(?:es)?|variants?|variations?|acronyms?"
    r"|abbreviations?|alternatives?|equivalents?|a\.?k\.?a\.?|used?[ _-]for|same[ _-]as"
    r"|also[ _-](?:called|named|spel(?:t|led)|written|(?:known|written|referred to)[ _-]as)"
    r"|(?:alt\.?|alternat(?:iv)?e|hidden|other|equivalent|non-?preferred)[ _-]?"
    r"(?:label|name|term|word|wording|phrase|spelling|form)s?)(?:[ _.-]?\d+| ?\(.*\))?[:?]?"
)
# What stands beside a term in a glossary or a taxonomy, and is no other name for it.
_OTHER_FACTS = re.compile(
    r"descri|defin|meaning|note|comment|categor|group|type|class|parent|broader|narrower|related"
    r"|see also|example|source|owner|author|status|translat"
)
_MOST_SYNONYM_WORDS = 5
# Few synonyms stand under two labels.
_DISTINCT_SHARE = 0.9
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
    # The row above the first label, which is -1 if there is none.
    header_row: int
    label: int
    synonyms: list[int]
    width: int


class _Pair(NamedTuple):
    """A table's only two columns of words, of which the second could be synonyms."""

    columns: _Columns
    is_sure: bool


Table = Sequence[Cells]
Finder = Callable[[Table], _Columns | None]


def read_synonyms(source: Source) -> list[Entry] | None:
    """Each row's label with its synonyms; or None, if the file is a plain list."""
    format = format_of(source.name, source.opening)
    if format in WORKBOOKS:
        return _of_sheets(list(sheets_of(source, format).values()), source)
    if format not in (None, "text", "csv"):
        return None
    lines = unfenced_text(source).splitlines(keepends=True)
    entries = _entries_of(_cut(lines, _by_header), _by_header)
    # The first column of any other CSV file is documented as a list, so none is refused.
    return entries or (_unheaded(_cut(lines, _by_shape), source) if format == "csv" else None)


def _of_sheets(sheets: list[list[Cells]], source: Source) -> list[Entry] | None:
    # Beside a sheet whose header names its phrases, the others are notes.
    meant = list(filter(named_column, sheets)) or sheets
    entries = _entries_of(sheets, _by_header) or _unheaded(meant, source)
    if not entries and any(map(_pair, meant)):
        raise Unreadable(
            "it has two columns of phrases, and nothing shows whether one holds synonyms. Head "
            "them 'label' and 'synonyms', or head the one that is to be left out 'notes'"
        )
    return entries


def _unheaded(tables: Sequence[Table], source: Source) -> list[Entry] | None:
    """A note says how a table was taken, if no header of it names synonyms."""
    entries = _entries_of(tables, _by_shape)
    tops = (rows[:_TOP_ROWS] for rows in tables)
    if entries:
        source.note("its column with several phrases in a cell is read as synonyms")
    elif any(2 * sum(map(could_be_header, top)) > len(top) for top in tops):
        source.note("no column is headed 'synonyms', so it is read as one column of phrases")
    return entries


def _entries_of(tables: Sequence[Table], find: Finder) -> list[Entry] | None:
    found = [(rows, columns) for rows in tables if (columns := find(rows))]
    entries = [entry for rows, columns in found for entry in _entries(rows, columns)]
    if found and not entries:
        raise Unreadable("it has no labels under its header")
    return entries or None


def _cut(lines: list[str], find: Finder) -> list[Table]:
    """A text's table; or failing one, its top as each separator cuts it."""
    grids = grids_of(lines[:_TOP_ROWS])
    separator = next((grid.separator for grid in grids if find(grid.rows)), None)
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


def _by_header(rows: Table) -> _Columns | None:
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


def _by_shape(rows: Table) -> _Columns | None:
    pair = _pair(rows)
    return pair.columns if pair and pair.is_sure else None


def _pair(rows: Table) -> _Pair | None:
    top = list(map(names_of, rows[:_TOP_ROWS]))
    start = next((at for at, cells in enumerate(top) if len(list(filter(None, cells))) > 1), None)
    if start is None:
        return None
    names = list(map(fold, top[start]))
    named = surest_column(names, _LABELS)
    has_header = named is not None
    body = list(filter(None, top[start + has_header :]))
    cells = dict(enumerate(zip_longest(*body, fillvalue="")))
    worded = [
        at
        for at, column in cells.items()
        if any(map(str.isalpha, "".join(column)))
        and not (has_header and _SERIAL.fullmatch(names[at] if at < len(names) else ""))
    ]
    if len(worded) != 2:
        return None
    lists = {at: sum(map(_is_surely_a_list, cells[at])) for at in worded}
    mostly_lists = [at for at in worded if 2 * lists[at] >= len(body)]
    label, other = sorted(worded, key=lambda at: (at in mostly_lists, at != named))
    if (has_header and _OTHER_FACTS.search(names[other])) or not _could_be_synonyms(cells[other]):
        return None
    # With no header that we know, the first row must show by itself that it is data.
    opens_with_data = label < other and not any(top[:start]) and _is_surely_a_list(cells[other][0])
    header_row, width = (start, len(names)) if has_header else (start - 1, len(cells))
    columns = _Columns(header_row, label, [other], width)
    return _Pair(columns, mostly_lists == [other] and (has_header or opens_with_data))


def _is_surely_a_list(cell: str) -> bool:
    """A comma does not show that: "Paris, France"."""
    return bool(_SURE_SEPARATOR.search(cell)) and len(_items(cell)) > 1


def _could_be_synonyms(cells: Sequence[str]) -> bool:
    """Definitions are longer, and categories recur."""
    items = [item for cell in cells for item in _items(cell)]
    are_short = all(len(item.split()) <= _MOST_SYNONYM_WORDS for item in items)
    return are_short and len(set(items)) >= _DISTINCT_SHARE * len(items)


def _entries(rows: Table, columns: _Columns) -> Iterator[Entry]:
    """The last column of synonyms may run on to the right."""
    header = names_of(rows[columns.header_row]) if columns.header_row >= 0 else []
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
