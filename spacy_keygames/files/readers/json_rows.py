"""JSON Lines, and JSON that is one array of objects."""

import json
import re
from collections.abc import Iterable, Iterator

from spacy_keygames.files.decoding import BYTE_ORDER_MARK, MIXED_ENCODINGS, first_undecoded
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.rows import Row, json_row
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

_JSON = json.JSONDecoder(strict=False)
# An array of objects, or an object that is laid out over several lines.
_ONE_VALUE = re.compile(r"\s*+(?:\[\s*+(?:\{|\]\s*+\Z)|\{[ \t]*+[\r\n])")


@readers.register("json")
@readers.register("jsonl")
def read_json(source: Source) -> Iterator[Row]:
    """Either extension is used for either form, so the text decides."""
    if _ONE_VALUE.match(source.opening_text):
        return _items(source.text())
    return _lines(source.lines())


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        line = line.lstrip(BYTE_ORDER_MARK).strip()
        if not line:
            continue
        try:
            row = json_row(number, _JSON.decode(line))
        except (ValueError, RecursionError) as error:
            row = Row(number, {}, f"not valid JSON ({getattr(error, 'msg', error)})")
        is_mixed = first_undecoded(line) is not None
        yield row._replace(fault=MIXED_ENCODINGS) if is_mixed else row


def _items(text: str) -> Iterator[Row]:
    """Items are numbered in place of lines."""
    try:
        value = _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is neither JSONL nor valid JSON ({error})") from error
    items = value if isinstance(value, list) else [value]
    return (json_row(number, item) for number, item in enumerate(items, 1))
