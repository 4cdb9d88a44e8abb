"""A row of a table or of JSON, whose fields are found in any letter case."""

import math
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from .decoding import BYTE_ORDER_MARK

# The fault of a row that keeps its place in a table, and is no failure.
NOT_DATA = "it is not data"


class Row(NamedTuple):
    """One of a file's many documents, as a reader hands it on.

    Attributes:
        line: Where it starts in the file, for messages.
        fields: Its values under their own names, in order. One of them is its text.
        fault: Why it cannot be used, if so.
        sheet: The name of its sheet, in a workbook.
        formats: Where cells have types, how each is stored: a number format, or an Arrow type.
        is_sparse: Whether it may lack fields that the file's other rows have, as in JSON.

    Example:
        Row(2, {"id": 7, "text": "The battery life is poor."})
    """

    line: int
    fields: dict[str, Any]
    fault: str = ""
    sheet: str = ""
    formats: Mapping[str, Any] | None = None
    is_sparse: bool = False


class RowIds:
    """Ids for those of a file's rows that have none. Ask for one for each row, in order."""

    def __init__(self, file: str) -> None:
        self._file, self._first_sheet = file, ""
        self.count = 0

    def next(self, line: int, sheet: str) -> str:
        """A sheet's row goes by the number that a spreadsheet shows. Any other is counted."""
        self.count += 1
        self._first_sheet = self._first_sheet or sheet
        if not sheet:
            return f"{self._file}:{self.count}"
        return f"{self._file}:{line if sheet == self._first_sheet else f'{sheet}!{line}'}"


def fold(name: str) -> str:
    return name.strip().lstrip(BYTE_ORDER_MARK).casefold()


def folded(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The values by folded name."""
    return {key: fields[name] for key, name in _names_by_fold(tuple(fields)).items()}


@lru_cache(maxsize=64)
def _names_by_fold(names: tuple[str, ...]) -> dict[str, str]:
    """Where names differ only in case, the one in lower case is meant."""
    return {fold(name): name for name in names} | {
        name: name for name in names if name == fold(name)
    }


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, or failing that `name_2`, `name_3` and so on, if `taken` has it in folded form."""
    if fold(name) not in taken:
        return name
    return next(each for number in count(2) if fold(each := f"{name}_{number}") not in taken)


def no_such_field(name: str, fields: Iterable[str]) -> ValueError:
    return ValueError(f"no field '{name}' (fields: {', '.join(fields) or 'none'})")


def as_id(value: Any) -> int | str | None:
    """None for a blank. A column of whole numbers with a gap is saved as 1.0, 2.0 and NaN."""
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        return int(value) if value.is_integer() else None
    return value if value is None or type(value) is int else str(value).strip() or None


def json_row(line: int, value: Any) -> Row:
    if not isinstance(value, dict):
        return Row(line, {}, f"expected a JSON object, not {type(value).__name__}")
    return Row(line, value, is_sparse=True)
