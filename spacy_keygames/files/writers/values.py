"""Values as JSON and as the cells of a sheet, in which users' text stays text."""

import base64
import csv
import datetime
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy_keygames.util.terminal import printable

from .results import KEYPHRASES, TableRow

# JSON escapes the control characters under 32 itself. A terminal acts on these too.
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*+(?:[=@]|[+-](?![\d.,]*+(?:[eE][+-]?\d++)?%?\s*+\Z))")
_PHRASE_SEPARATOR = "; "


def as_text(value: Any) -> str:
    """Dates in the form of ISO 8601, bytes in base64, and lists as JSON."""
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return json_line(value).rstrip() if isinstance(value, list | dict | tuple) else str(value)


_ENCODER = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, default=as_text
)


def json_line(value: object) -> str:
    try:
        line = _ENCODER.encode(value)
    except (ValueError, TypeError):
        line = _ENCODER.encode(_within_json(value))
    if not line.isascii() or "\x7f" in line:
        line = _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"


def _within_json(value: Any) -> Any:
    """JSON has only strings for keys, and no NaN or infinity."""
    if isinstance(value, dict):
        return {as_text(key): _within_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_within_json, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


def with_phrases_joined(row: TableRow) -> TableRow:
    """In a sheet the keyphrases are one cell, with the best first."""
    if KEYPHRASES not in row.added:
        return row
    joined = _PHRASE_SEPARATOR.join(row.names)
    return row._replace(added=row.added | {KEYPHRASES: joined})


def csv_lines(rows: Iterable[Sequence[object]], shown: Callable[[str], str] = printable) -> str:
    """A cell that a spreadsheet would take for a formula is led by an apostrophe."""

    def safe(cell: object) -> object:
        if isinstance(cell, int | float):
            return cell
        text = "" if cell is None else cell if isinstance(cell, str) else as_text(cell)
        return "'" + shown(text) if _FORMULA.match(text) else shown(text)

    lines = io.StringIO()
    # Quoted, so that where ";" is the separator, no formula can begin after one.
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(map(safe, row) for row in rows)
    return lines.getvalue()
