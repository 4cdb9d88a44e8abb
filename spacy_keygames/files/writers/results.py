"""A document's result as the fields of an output row."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy_keygames.files.documents import Document
from spacy_keygames.files.rows import fold, unused_name
from spacy_keygames.keyphrase import Keyphrase

KEYPHRASES = "keyphrases"
LABEL = "label"


class Result(NamedTuple):
    document: Document
    phrases: list[Keyphrase]
    # Whether each phrase's key is a label from the user's vocabulary.
    has_labels: bool = False
    # Where the vocabulary is a plain list, each phrase as that list spells it.
    tags: Sequence[str] = ()

    @property
    def shown(self) -> list[Keyphrase]:
        """The phrases for an output that has room for only one name of each."""
        if not self.has_labels:
            return self.phrases
        return [phrase._replace(text=phrase.key) for phrase in self.phrases]


class Layout(NamedTuple):
    """What the options ask of the output."""

    keeps_fields: bool = False
    # "page" or "section".
    split: str | None = None
    # Control characters are spelt out where a terminal might act on them.
    is_printed: bool = False


class TableRow(NamedTuple):
    own: Mapping[str, Any]
    # What is put after the user's own columns. A name gives way to any that they have taken.
    added: dict[str, Any]
    sheet: str = ""
    formats: Mapping[str, Any] | None = None
    # The keyphrases as a sheet lists them.
    names: Sequence[str] = ()


def phrase_records(result: Result) -> list[dict[str, Any]]:
    """The phrases with offsets into the text alone, without the title that was put before it."""
    document = result.document
    records = [phrase._asdict() for phrase in result.phrases]
    if document.title:
        shift = len(document.full_text) - len(document.text)
        for record in records:
            record["offsets"] = [
                (start - shift, end - shift) for start, end in record["offsets"] if start >= shift
            ]
    if result.has_labels:
        # A key alone would not show a reader of the file that it is a label.
        return [record | {LABEL: record["key"]} for record in records]
    return records


def place_of(document: Document, layout: Layout) -> dict[str, Any]:
    """The page or section, where documents are split, and the language."""
    part = {layout.split: getattr(document, layout.split)} if layout.split else {}
    return part | {"lang": document.lang}


def phrase_rows(result: Result, layout: Layout) -> list[tuple[Any, ...]]:
    """A row for each phrase. A document with none has one empty row."""
    document, phrases = result.document, result.phrases
    listed: list[tuple[Any, ...]] = [
        (rank, phrase.text, phrase.score, phrase.key, len(phrase.offsets))
        for rank, phrase in enumerate(phrases, 1)
    ]
    part = [getattr(document, layout.split)] if layout.split else []
    return [
        (document.id, *cells, document.lang, *part)
        for cells in listed or [(None, None, None, None, 0)]
    ]


def phrase_columns(layout: Layout) -> list[str]:
    return ["id", "rank", "text", "score", "key", "count", "lang", *filter(None, [layout.split])]


def kept_row(result: Result, layout: Layout) -> TableRow:
    """The document's own row, with its keyphrases. A document that had none is given one."""
    document = result.document
    added = place_of(document, layout) | {KEYPHRASES: phrase_records(result)}
    names = result.tags or [phrase.text for phrase in result.shown]
    if document.row:
        return TableRow(document.fields, added, document.row.sheet, document.row.formats, names)
    own = {"id": document.id, "title": document.title, "text": document.text}
    for name, value in document.fields.items():
        if fold(name) != "title" or value != document.title:
            own[unused_name(name, set(map(fold, own)))] = value
    return TableRow(own, added, names=names)


def table_rows(result: Result, layout: Layout) -> list[TableRow]:
    if layout.keeps_fields:
        return [kept_row(result, layout)]
    columns = phrase_columns(layout)
    return [
        TableRow({}, dict(zip(columns, row, strict=True))) for row in phrase_rows(result, layout)
    ]
