"""The rows of JSONL and CSV files, with field names in any letter case."""

import csv
import json
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .decoding import UNDECODED, Unreadable

_SEPARATORS = ",;\t|"
_HEADER_SEARCH = 1000
_JSON = json.JSONDecoder(strict=False)
_MIXED_ENCODINGS = "its bytes do not fit the encoding of the rest of the file"


class Problem(NamedTuple):
    """Something in a file that could not be used."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


class Row(NamedTuple):
    """A row's values by folded field name, or the reason why it has none."""

    line: int
    values: dict[str, Any]
    fault: str = ""


def fold(name: str) -> str:
    return name.strip().lstrip("\ufeff").casefold()


def json_row(line: int, value: Any) -> Row:
    if not isinstance(value, dict):
        return Row(line, {}, f"expected a JSON object, not {type(value).__name__}")
    values = {fold(name): item for name, item in value.items()}
    # Where names differ only in case, the one in lower case is meant.
    return Row(line, values | {name: value[name] for name in values if name in value})


def json_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff").strip()
        if not line:
            continue
        if not line.isascii() and UNDECODED.search(line):
            yield Row(number, {}, _MIXED_ENCODINGS)
            continue
        try:
            yield json_row(number, _JSON.decode(line))
        except (ValueError, RecursionError) as error:
            yield Row(number, {}, f"not valid JSON ({getattr(error, 'msg', error)})")


def csv_rows(lines: Iterable[str], text_field: str, longest: int) -> Iterator[Row]:
    """The header is the first row that holds `text_field`, and the separator what yields it."""
    csv.field_size_limit(max(longest, csv.field_size_limit()))
    remaining = iter(lines)
    opening = [line.lstrip("\ufeff") for line in islice(remaining, _HEADER_SEARCH)]
    if not any(line.strip() for line in opening):
        return
    first, after, header, dialect = _find_header(opening, text_field)
    for number, cells, fault in _cells(chain(opening[after:], remaining), after + 1, dialect):
        if not fault and (not "".join(cells).strip() or _folded(cells, header)):
            continue
        if not fault and any(cell.strip() for cell in cells[len(header) :]):
            fault = f"it has {len(cells)} cells and the header has {len(header)}; quote its text"
        if not fault and any(not cell.isascii() and UNDECODED.search(cell) for cell in cells):
            fault = _MIXED_ENCODINGS
        if not fault and len(cells) <= header.index(fold(text_field)):
            fault = f"it ends before the column '{text_field}' of the header in line {first}"
        yield Row(number, dict(zip(header, chain(cells, [""] * len(header)), strict=False)), fault)


def _folded(cells: list[str], header: list[str]) -> bool:
    """Whether a row repeats the header, as where files were joined."""
    return len(cells) == len(header) > 1 and all(
        fold(a) == b for a, b in zip(cells, header, strict=True)
    )


def _likely_header(opening: list[str]) -> list[str]:
    """The first of the top lines that has several short cells, or else the very first."""
    for line in opening[:10]:
        cells = max((next(csv.reader([line], delimiter=mark), []) for mark in _SEPARATORS), key=len)
        named = [cell for cell in cells if cell.strip()]
        if len(named) > 1 and max(map(len, named)) < 60:
            return named
    return [line for line in opening[:1] if line.strip() and len(line) < 60]


def _find_header(opening: list[str], text_field: str) -> tuple[int, int, list[str], dict[str, Any]]:
    """The header's first and last line, its folded names, and the dialect."""
    found = []
    widest: list[str] = []
    for separator in _SEPARATORS:
        reader = csv.reader(opening, delimiter=separator, skipinitialspace=True)
        first = 1
        for cells in reader:
            names = [fold(cell) for cell in cells]
            # Below a full row, one with a number or a sentence is data that only says "text".
            is_data = (
                len(cells) == len(widest)
                and all(widest)
                and any(n.isdigit() or len(n) > 40 for n in names)
            )
            if fold(text_field) in names and not is_data:
                found.append((first, -len(names), reader.line_num, names, separator))
                break
            if first <= 10 and len(cells) > len(widest) and max(map(len, cells)) < 60:
                widest = cells
            first = reader.line_num + 1
    if not found:
        present = ", ".join(cell.strip() for cell in _likely_header(opening)) or "none"
        advice = "rename one" if text_field == "keyphrases" else "see --text-field"
        raise Unreadable(f"it has no column '{text_field}' (columns: {present}); {advice}")
    first, _, last, header, separator = min(found)
    if header.count(fold(text_field)) > 1:
        raise Unreadable(f"it has more than one column '{text_field}'")
    spaced = f"{separator} " in opening[first - 1]
    # With one column nothing is a separator, and spreadsheets leave its commas unquoted.
    return (
        first,
        last,
        header,
        {"delimiter": separator if len(header) > 1 else "\0", "skipinitialspace": spaced},
    )


def _cells(
    lines: Iterator[str], number: int, dialect: dict[str, Any]
) -> Iterator[tuple[int, list[str], str]]:
    """Each record's line, cells and fault. A stray quote costs its own row, and no later one."""
    retry: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := retry.popleft() if retry else next(lines, None)) is not None:
            taken.append(line)
            yield line

    reader = csv.reader(feed(), strict=True, **dialect)
    while True:
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if taken[0].count('"') % 2 or "limit" in str(error):
                yield number, [], f"it has a quote that is not closed, or is too long ({error})"
            else:
                yield number, next(csv.reader(taken[:1], quoting=csv.QUOTE_NONE, **dialect)), ""
            retry.extendleft(reversed(taken[1:]))
            reader = csv.reader(feed(), strict=True, **dialect)
            number += 1
            continue
        if cells is None:
            return
        yield number, cells, ""
        number += len(taken)
