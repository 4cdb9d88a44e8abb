"""The output formats that are text: a listing, JSONL, CSV and a web page."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import IO, Any

from spacy_keygames.display import page
from spacy_keygames.files.decoding import replace_undecoded
from spacy_keygames.files.rows import fold, unused_name
from spacy_keygames.util.terminal import printable
from spacy_keygames.words.languages import ENGLISH

from .results import (
    KEYPHRASES,
    Layout,
    Result,
    kept_row,
    phrase_columns,
    phrase_records,
    phrase_rows,
    place_of,
)
from .spool import spooled
from .values import csv_lines, json_line, with_phrases_joined

_WITHIN_A_LINE = re.compile(r"(?:[^\t\r\n]|\r(?!\n))+")


def listing(result: Result, _: Layout) -> str:
    document, phrases = result.document, result.shown
    lines = [f"  {phrase.score:.3f}  {printable(phrase.text)}\n" for phrase in phrases]
    listed = "".join(lines) or "  (no keyphrases)\n"
    lang = "" if document.lang == ENGLISH else f" [{document.lang}]"
    return f"{printable(_heading(result))}{lang}\n{listed}\n"


def page_section(result: Result, _: Layout) -> str:
    document, phrases = result.document, result.shown
    section = page.section(_heading(result), document.full_text, phrases, document.lang or "")
    return page.without_controls(section)


def _heading(result: Result) -> str:
    document = result.document
    return f"{document.id}: {document.section}" if document.section else str(document.id)


def json_result(result: Result, layout: Layout) -> str:
    if not layout.keeps_fields:
        place = place_of(result.document, layout)
        return json_line({"id": result.document.id, **place, KEYPHRASES: phrase_records(result)})
    own, added, *_ = kept_row(result, layout)
    taken = set(map(fold, own))
    return json_line({**own, **{unused_name(name, taken): added[name] for name in added}})


def csv_result(result: Result, layout: Layout) -> Any:
    if layout.keeps_fields:
        return [with_phrases_joined(kept_row(result, layout))]
    return csv_lines(phrase_rows(result, layout))


def write_text(parcels: Iterable[list[str]], file: IO[bytes], layout: Layout) -> list[str]:
    for texts in parcels:
        # A lone surrogate becomes its escape, which in JSON reads back as itself.
        file.write("".join(texts).encode(errors="backslashreplace"))
        if layout.is_printed:
            file.flush()
    return []


def write_page(parcels: Iterable[list[str]], file: IO[bytes], layout: Layout) -> list[str]:
    return write_text(chain([[page.page_start()]], parcels, [[page.page_end()]]), file, layout)


def write_csv(parcels: Iterable[list[Any]], file: IO[bytes], layout: Layout) -> list[str]:
    if not layout.keeps_fields:
        header = ",".join(phrase_columns(layout)) + "\r\n"
        return write_text(chain([[header]], parcels), file, layout)
    shown = _printable_lines if layout.is_printed else replace_undecoded
    with spooled(parcels) as spool:
        cells = (list(map(spool.columns.cells, rows)) for rows in spool.parcels())
        tables = chain([[spool.columns.names()]], cells)
        return write_text(([csv_lines(rows, shown)] for rows in tables), file, layout)


def _printable_lines(text: str) -> str:
    return _WITHIN_A_LINE.sub(lambda match: printable(match[0]), text)
