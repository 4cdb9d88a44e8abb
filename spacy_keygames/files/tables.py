"""Finds the header of a table as people lay it out, and names each row's cells by it."""

import re
from collections.abc import Sequence
from typing import Any

from .problems import Unreadable
from .rows import Row, fold, unused_name

Cells = Sequence[Any]
# How many rows may stand above a header, and how many of those under it are looked at.
HEADER_SEARCH = 1000
# As many as a sheet has.
MOST_COLUMNS = 16_384
_ROWS_COMPARED = 20
_LONGEST_LABEL = 60
# A number, a date, an address or a sentence.
_DATA = re.compile(r"[\d\W]+$|\d+[-/.]\d|\S+@\S|https?://|.* \w{3,}[.!]$|.*\n.*\n")


def is_blank(cells: Cells) -> bool:
    return all(map(_is_empty, cells))


def _is_empty(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def names_of(cells: Cells) -> list[str]:
    """The cells as names, without the empty ones at the end."""
    names = ["" if cell is None else str(cell).strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def could_be_header(cells: Cells) -> bool:
    """Whether a row has several cells, and they are all labels."""
    labels = list(filter(None, names_of(cells)))
    return len(labels) > 1 and all(
        len(label) <= _LONGEST_LABEL and (label == "#" or not _DATA.match(label))
        for label in labels
    )


def heads_a_table(rows: Sequence[Cells], index: int) -> bool:
    """Whether a row could be a header, and most of the rows under it are as wide."""
    if not could_be_header(rows[index]):
        return False
    below = _rows_below(rows, index)
    width = len(names_of(rows[index]))
    return 2 * sum(1 < len(names_of(row)) <= width <= len(row) for row in below) > len(below)


def find_header(rows: Sequence[Cells], columns: Sequence[str]) -> int | None:
    """The index of the row that names the first of `columns`, and is neither title nor data."""
    wanted = fold(columns[0])
    for index, cells in enumerate(rows):
        names = map(fold, names_of(cells))
        if wanted not in names or _is_title(rows, index):
            continue
        if not _is_data(rows, index, columns):
            return index
    return None


def _is_title(rows: Sequence[Cells], index: int) -> bool:
    """A lone cell is a title if a table starts under it."""
    if sum(not _is_empty(cell) for cell in rows[index]) > 1:
        return False
    below = range(index + 1, min(index + 1 + _ROWS_COMPARED, len(rows)))
    wide = next((at for at in below if len(names_of(rows[at])) > 1), None)
    return wide is not None and heads_a_table(rows, wide)


def _is_data(rows: Sequence[Cells], index: int, columns: Sequence[str]) -> bool:
    """Whether a row stands under another header, and only happens to hold a column's name."""
    width = len(names_of(rows[index]))
    above = [row for row in rows[:index] if len(names_of(row)) >= max(width, 2) and _is_full(row)]
    if not above or _is_set_apart(rows, index):
        return False
    if not could_be_header(rows[index]):
        return True
    if names_among(rows[index], columns) > 1 or not any(map(could_be_header, above)):
        return False
    # Under a true header stand texts. Under the value "text" stand other values, such as "image".
    column = [fold(name) for name in names_of(rows[index])].index(fold(columns[0]))
    below = [str(row[column]).strip() for row in _rows_below(rows, index) if column < len(row)]
    return 2 * sum(" " in cell or not cell.isascii() for cell in below) <= len(below)


def names_among(cells: Cells, columns: Sequence[str]) -> int:
    return len({fold(name) for name in names_of(cells)} & set(map(fold, columns)))


def _rows_below(rows: Sequence[Cells], index: int) -> list[Cells]:
    return [row for row in rows[index + 1 : index + 1 + _ROWS_COMPARED] if not is_blank(row)]


def _is_full(cells: Cells) -> bool:
    """The first name may be missing, as over the index that pandas writes."""
    return all(names_of(cells)[1:])


def _is_set_apart(rows: Sequence[Cells], index: int) -> bool:
    return is_blank(rows[index - 1]) and not all(map(is_blank, rows[index + 1 : index + 2]))


def no_such_column(rows: Sequence[Cells], column: str) -> Unreadable:
    """The error for a table with no header that has the column. It lists those that it has."""
    filled = [row for row in rows if not is_blank(row)]
    headers = (row for index, row in enumerate(rows) if heads_a_table(rows, index))
    header = next(headers, None) or max(filled[:_ROWS_COMPARED], key=lambda row: len(names_of(row)))
    present = ", ".join(name[:_LONGEST_LABEL] for name in names_of(header) if name)
    advice = "rename one" if column == "keyphrases" else "see --text-field"
    return Unreadable(f"it has no column '{column}' (columns: {present}); {advice}")


class Header:
    """A table's column names, each made distinct."""

    def __init__(self, cells: Cells, columns: Sequence[str]) -> None:
        self._folded = [fold(name) for name in names_of(cells)]
        for column in columns:
            if self._folded.count(fold(column)) > 1:
                raise Unreadable(f"it has more than one column '{column}'; rename all but one")
        self.text_index = self._folded.index(fold(columns[0]))
        self.names: list[str] = []
        self._taken: set[str] = set()
        for name in names_of(cells):
            self._add(name)
        self.width = len(self.names)

    def _add(self, name: str) -> None:
        if not name and "" in self._taken:
            name = f"column_{len(self.names) + 1}"
        self.names.append(unused_name(name, self._taken))
        self._taken.add(fold(self.names[-1]))

    def is_repeated_by(self, cells: Cells) -> bool:
        """As where files were joined."""
        return (
            self.width > 1
            and len(cells) >= self.width
            and fold(str(cells[0] or "")) == self._folded[0]
            and [fold(name) for name in names_of(cells)] == self._folded
        )

    def row(self, line: int, cells: Cells, missing: Any) -> Row:
        """Cells that the row lacks are `missing`. Those past the header get names of their own."""
        if len(cells) > self.width:
            cells = cells[: max(self.width, len(names_of(cells[:MOST_COLUMNS])))]
            while len(self.names) < len(cells):
                self._add(f"column_{len(self.names) + 1}")
        elif len(cells) < self.width:
            cells = [*cells, *[missing] * (self.width - len(cells))]
        return Row(line, dict(zip(self.names, cells, strict=False)))
