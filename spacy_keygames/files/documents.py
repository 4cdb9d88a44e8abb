"""Reads a file of any supported kind as a stream of documents and problems."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from spacy_keygames.util.texts import check_text

from .dated_names import with_date_of_name
from .parts import PAGE, has_parts, parts_of
from .problems import Problem
from .prose import PARAGRAPH_BREAK, Prose
from .records import read_records
from .rows import NOT_DATA, Row, RowIds, as_id, fold, folded, no_such_field
from .sniffing import USUAL_TEXT_FIELD

# What a spreadsheet shows where a formula failed, as when a text starts with "=" or "-".
_SHEET_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!")


class Document(NamedTuple):
    """A text to extract from.

    Attributes:
        id: Its row's id; or else its file's name, with the number of its row, page or section.
        text: Its prose, without its title. Offsets in the command's output index this.
        title: Its title, or "".
        fields: All the columns of its row, or what its file says of it, such as its author.
        page: Its page's number, if the file was split into pages.
        section: Its heading, if the file was split into sections.

    Example:
        for document in read("site/"):
            print(document.id, extract(document.full_text))
    """

    id: Any
    text: str
    title: str = ""
    # As its row states it, until a job has settled it.
    lang: str | None = None
    fields: Mapping[str, Any] = {}
    page: int | None = None
    section: str | None = None
    # Where fields are kept, the row that it was read from. One with a fault only keeps its place.
    row: Row | None = None

    @property
    def full_text(self) -> str:
        """The title and the text, which is what the command extracts from."""
        return self.title + PARAGRAPH_BREAK + self.text if self.title else self.text

    @property
    def is_usable(self) -> bool:
        return self.row is None or not self.row.fault


@dataclass(frozen=True)
class Reading:
    """How to read. A field that is None is optional, under its usual name."""

    text_field: str = USUAL_TEXT_FIELD
    title_field: str | None = None
    id_field: str | None = None
    format: str | None = None
    encoding: str | None = None
    lang: str | None = None
    lang_field: str | None = None
    split: str | None = None
    keeps_fields: bool = False
    # What `keygames corpus` compares documents by.
    group_fields: tuple[str, ...] = ()
    date_field: str | None = None
    mean_field: str | None = None

    @property
    def compared_fields(self) -> list[str]:
        return [*self.group_fields, *filter(None, (self.date_field, self.mean_field))]

    @property
    def columns(self) -> list[str]:
        """Those that are used if a table has them, with the text's first."""
        named = (self.title_field or "title", self.id_field or "id")
        return [self.text_field, *named, *self.compared_fields, *filter(None, [self.lang_field])]


def read_documents(path: str, reading: Reading, name: str = "") -> Iterator[Document | Problem]:
    """`name` is what ids and problems call the file; by default, its path."""
    return _without_repeats(_documents(path, reading, name or path))


def _documents(path: str, reading: Reading, name: str) -> Iterator[Document | Problem]:
    ids, blanks, lacks_parts = RowIds(name), 0, False
    for record in read_records(path, name, reading.columns, reading.format, reading.encoding):
        if isinstance(record, Problem):
            yield record
            continue
        if isinstance(record, Prose):
            record = with_date_of_name(record, path)
        row = record if isinstance(record, Row) else None
        if row and row.fault == NOT_DATA:
            yield from [unusable(row, NOT_DATA)] if reading.keeps_fields else []
            continue
        try:
            if row and row.fault:
                raise ValueError(row.fault)
            row_id = ids.next(record.line, row.sheet if row else "")
            whole = _document(record, reading, row_id if record.line else name)
            blanks += not (whole.title or whole.text.strip())
            documents = [whole]
            if reading.split:
                prose = _prose_of(whole, record)
                lacks_parts |= not has_parts(prose, reading.split)
                documents = _split(whole, prose, reading.split) or documents
            for document in documents:
                check_text(document.full_text)
        except ValueError as error:
            place = f"{name}, sheet '{row.sheet}'" if row and row.sheet else name
            yield Problem(place, record.line or None, str(error))
            keeps_place = reading.keeps_fields and row and row.fields
            documents = [unusable(row, str(error))] if row and keeps_place else []
        yield from documents
    if blanks == ids.count > 0:
        yield Problem(name, None, f"its column '{reading.text_field}' is empty", is_note=True)
    if lacks_parts:
        marks = "page breaks" if reading.split == PAGE else "headings"
        yield Problem(name, None, f"no {marks} were found, so it is not split", is_note=True)


def unusable(row: Row, fault: str) -> Document:
    """Keeps a row's place in the output."""
    return Document(None, "", fields=row.fields, row=row._replace(fault=fault))


def _prose_of(whole: Document, record: Row | Prose) -> Prose:
    """A text that comes from a field has no pages or headings."""
    if isinstance(record, Prose) and record.text is whole.text:
        return record
    return Prose(whole.text, whole.title)


def _split(whole: Document, prose: Prose, split: str) -> list[Document]:
    return [
        whole._replace(
            id=f"{whole.id}#{split}={part.number}",
            text=part.text,
            title=part.title,
            page=part.number if split == PAGE else None,
            section=None if split == PAGE else part.title,
        )
        for part in parts_of(prose, split)
    ]


def _without_repeats(items: Iterator[Document | Problem]) -> Iterator[Document | Problem]:
    """Rows in a run that have one fault, such as a mistyped option, are one message."""
    first: Problem | None = None
    repeats = 0
    for item in chain(items, [None]):
        if first and isinstance(item, Problem) and _kind_of(item) == _kind_of(first):
            repeats += 1
            continue
        only_keeps_place = isinstance(item, Document) and not item.is_usable
        if first and not only_keeps_place:
            with_rest = f"{first.cause.rstrip('.')}; so too in the next {repeats:,} row(s)"
            yield first._replace(cause=with_rest) if repeats else first
            first, repeats = None, 0
        if isinstance(item, Problem):
            first = item
        elif item:
            yield item


def _kind_of(problem: Problem) -> tuple[str, str]:
    return problem.file, problem.cause.partition(" (fields: ")[0]


def _document(record: Row | Prose, reading: Reading, default_id: str) -> Document:
    values = folded(record.fields)

    def value(field: str | None) -> Any:
        return values.get(fold(field)) if field else None

    required: list[str | None] = []
    if isinstance(record, Row):
        required = [reading.text_field, reading.id_field, reading.title_field, reading.lang_field]
        required += [] if record.is_sparse else reading.compared_fields
    for field in filter(None, required):
        if fold(field) not in values:
            raise no_such_field(field, record.fields)
    if isinstance(record, Row):
        text = _text_of(value(reading.text_field), record, reading.text_field)
        title, id = value(reading.title_field or "title"), value(reading.id_field or "id")
    else:
        # Beside tables, a file may lack the fields that the options name.
        named = value(reading.text_field) if reading.text_field != USUAL_TEXT_FIELD else None
        text = named if isinstance(named, str) else record.text
        title, id = value(reading.title_field) or record.title, value(reading.id_field)
        if not (title or text.strip()):
            raise ValueError("it is empty, or has no prose")
    id = as_id(id)
    compared = {field: value(field) for field in reading.compared_fields}
    return Document(
        default_id if id is None else id,
        text,
        as_title(title),
        str(value(reading.lang_field) or "").strip() or None,
        record.fields if reading.keeps_fields else compared,
        row=record if reading.keeps_fields and isinstance(record, Row) else None,
    )


def as_title(value: Any) -> str:
    """A gap in a column of titles may be None or NaN."""
    return value.strip() if isinstance(value, str) else ""


def _text_of(value: Any, row: Row, field: str) -> str:
    if value in _SHEET_ERRORS:
        raise ValueError(f"the field '{field}' holds the spreadsheet's error {value}, not text")
    if isinstance(value, str):
        return value
    # Where cells have types, a blank one is None, and an answer such as "10" is a number.
    if row.formats is not None and not isinstance(value, list | dict | bytes):
        return "" if value is None else str(value)
    raise ValueError(f"the field '{field}' is {json.dumps(value, default=str):.40}, not text")
