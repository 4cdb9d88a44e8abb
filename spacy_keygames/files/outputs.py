"""Each output format: how it opens, how it writes a document, and how it closes."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spacy_keygames.display import page
from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.util.terminal import printable
from spacy_keygames.words.languages import ENGLISH

from .documents import Document

# JSON escapes the control characters under 32 itself. A terminal acts on these too.
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PAGE_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


class Format(NamedTuple):
    suffix: str
    rows: Callable[[Document, list[Keyphrase]], str]
    start: Callable[[], str] = str
    end: Callable[[], str] = str


def json_line(value: object) -> str:
    line = _ENCODER.encode(value)
    if not line.isascii() or "\x7f" in line:
        line = _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """A cell that a spreadsheet would take for a formula is led by an apostrophe."""

    def as_text(cell: object) -> object:
        if not isinstance(cell, str):
            return cell
        return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)

    lines = io.StringIO()
    # Quoted, so that where ";" is the separator, no formula can begin after one.
    csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return lines.getvalue()


def _in_text(document: Document, phrases: list[Keyphrase]) -> list[Keyphrase]:
    """The phrases with offsets into the text alone, without the title that was put before it."""
    if not document.title:
        return phrases
    shift = len(document.full_text) - len(document.text)
    return [
        Keyphrase(
            text, score, key, tuple([(a - shift, b - shift) for a, b in offsets if a >= shift])
        )
        for text, score, key, offsets in phrases
    ]


def _jsonl(document: Document, phrases: list[Keyphrase]) -> str:
    listed = [
        {"text": text, "score": score, "key": key, "offsets": offsets}
        for text, score, key, offsets in _in_text(document, phrases)
    ]
    return json_line({"id": document.id, "lang": document.lang, "keyphrases": listed})


def _csv(document: Document, phrases: list[Keyphrase]) -> str:
    rows: list[Sequence[object]] = [
        (document.id, rank, p.text, p.score, p.key, len(p.offsets), document.lang)
        for rank, p in enumerate(phrases, 1)
    ]
    return csv_lines(rows or [(document.id, "", "", "", "", 0, document.lang)])


def _table(document: Document, phrases: list[Keyphrase]) -> str:
    lines = [f"  {phrase.score:.3f}  {printable(phrase.text)}\n" for phrase in phrases]
    listed = "".join(lines) or "  (no keyphrases)\n"
    lang = "" if document.lang == ENGLISH else f" [{document.lang}]"
    return f"{printable(document.id)}{lang}\n{listed}\n"


def _html(document: Document, phrases: list[Keyphrase]) -> str:
    section = page.section(str(document.id), document.full_text, phrases, document.lang or "")
    return _PAGE_CONTROL.sub("\ufffd", section)


OUTPUT_FORMATS = {
    "table": Format(".txt", _table),
    "jsonl": Format(".jsonl", _jsonl),
    "csv": Format(".csv", _csv, lambda: "id,rank,text,score,key,count,lang\r\n"),
    "html": Format(".html", _html, page.page_start, page.page_end),
}
