"""JSON Lines, and JSON that is an array of objects. Both are read as a stream."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from spacy_keygames.files.decoding import BYTE_ORDER_MARK, MIXED_ENCODINGS, first_undecoded
from spacy_keygames.files.fences import OPENING_FENCE
from spacy_keygames.files.limits import LONGEST_SOURCE, check_count, check_json
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.rows import Row, fold, folded, json_row
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

_JSON = json.JSONDecoder(strict=False)
# An array of objects, or an object that is laid out over several lines.
_NOT_BY_LINES = re.compile(
    rf"(?>{OPENING_FENCE.pattern})?+\s*+(?:\[\s*+(?:\{{|\]\s*+\Z)|\{{[ \t]*+[\r\n])"
)
# What stands around the objects of an array, or of several files that were joined.
_BETWEEN_ITEMS = re.compile(rf"[\s,\[\]{BYTE_ORDER_MARK}]*+")
# A value that is cut short, such as "-Infinit", is faulted at most this far from its end.
_LONGEST_TOKEN = 12
_MOST_ROWS_LACKING = 500_000


@readers.register("json")
@readers.register("jsonl")
def read_json(source: Source) -> Iterator[Row]:
    """Either extension is used for either form, so the text decides."""
    if _NOT_BY_LINES.match(source.opening_text):
        rows = _items(source.text_blocks())
    else:
        rows = _lines(source.lines())
    return _while_promising(_unwrapped(rows, source.columns[0]), source.columns[0])


def _while_promising(rows: Iterator[Row], column: str) -> Iterator[Row]:
    """JSON has no header to show that a column is missing, so a long run of rows must show it."""
    lacking = 0
    for row in rows:
        lacking = 0 if _has_column(row.fields, column) else lacking + 1
        check_count(lacking, _MOST_ROWS_LACKING, f"rows on end with no field '{column}'")
        yield row


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip(BYTE_ORDER_MARK)
        if not line:
            continue
        try:
            check_json(line)
            yield _row(number, _JSON.decode(line), line)
        except Unreadable as error:
            yield Row(number, {}, str(error))
        except (ValueError, RecursionError) as error:
            yield Row(number, {}, f"not valid JSON ({getattr(error, 'msg', error)})")


def _row(number: int, value: Any, spelling: str) -> Row:
    row = json_row(number, value)
    return row if first_undecoded(spelling) is None else row._replace(fault=MIXED_ENCODINGS)


def _items(blocks: Iterator[str]) -> Iterator[Row]:
    """Items are numbered in place of lines."""
    window = _Window(blocks)
    for number in count(1):
        if not window.skip_to_item():
            return
        try:
            yield _row(number, *window.take_item())
        except Unreadable:
            raise
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise Unreadable(f"it is not valid JSON from item {number:,} on ({cause})") from error


class _Window:
    """The part of a text that holds its next item."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._text = ""
        self._start = 0
        self._open_arrays = 0

    def skip_to_item(self) -> bool:
        """False at the end of the text."""
        while True:
            between: Any = _BETWEEN_ITEMS.match(self._text, self._start)
            self._open_arrays += between[0].count("[") - between[0].count("]")
            self._start = between.end()
            if self._start < len(self._text):
                return True
            if not self._widen():
                break
        if self._open_arrays > 0:
            raise Unreadable("it is cut short, since its array is never closed")
        return False

    def take_item(self) -> tuple[Any, str]:
        """Its value and its spelling."""
        while True:
            try:
                value, end = _JSON.raw_decode(self._text, self._start)
            except json.JSONDecodeError as error:
                is_at_end = error.pos >= len(self._text) - _LONGEST_TOKEN
                if not ((is_at_end or error.msg.startswith("Unterminated")) and self._widen()):
                    raise
            else:
                spelling, self._start = self._text[self._start : end], end
                return value, spelling

    def _widen(self) -> bool:
        """Doubles what is left, so that a long item is parsed only a few times."""
        left = self._text[self._start :]
        check_count(len(left), LONGEST_SOURCE, "characters for one item")
        parts, size = [left], len(left)
        for block in self._blocks:
            parts.append(block)
            size += len(block)
            if size > min(2 * len(left), LONGEST_SOURCE):
                break
        self._text, self._start = "".join(parts), 0
        check_json(self._text)
        return size > len(left)


def _unwrapped(rows: Iterator[Row], column: str) -> Iterator[Row]:
    """An export may be one object that holds the rows, as in {"count": 2, "data": [...]}."""
    first = next(rows, None)
    if first is None:
        return
    tables = [value for value in first.fields.values() if _is_table(value, column)]
    if first.fault or _has_column(first.fields, column) or len(tables) != 1:
        yield first
    elif (second := next(rows, None)) is None:
        yield from map(json_row, count(1), tables[0])
    else:
        yield from (first, second)
    yield from rows


def _is_table(value: Any, column: str) -> bool:
    return isinstance(value, list) and any(_has_column(item, column) for item in value[:1])


def _has_column(value: Any, column: str) -> bool:
    return isinstance(value, dict) and (column in value or fold(column) in folded(value))
