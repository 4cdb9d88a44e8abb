"""Reads a file of any supported kind as a stream of documents and problems."""

import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, cast

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_keygames.util.texts import MAX_CHARACTERS, check_text

from .decoding import UNDECODED, Unreadable, blocks, lines
from .pdf import pdf_text
from .rows import Problem, Row, csv_rows, fold, json_row, json_rows

STDIN = "-"
INPUT_FORMATS = ("text", "jsonl", "json", "csv", "spacy", "pdf")
_BY_SUFFIX = {f".{name}": name for name in INPUT_FORMATS} | {
    ".ndjson": "jsonl",
    ".tsv": "csv",
    ".rtf": "rtf",
}
# JSON may spend six characters on one.
_LONGEST_LINE = 8 * MAX_CHARACTERS
_TITLE_BREAK = "\n\n"


class Document(NamedTuple):
    id: Any
    text: str
    title: str = ""
    group: str | None = None
    # As its row states it, until a job has settled it.
    lang: str | None = None

    @property
    def full_text(self) -> str:
        return self.title + _TITLE_BREAK + self.text if self.title else self.text


@dataclass(frozen=True)
class Reading:
    """How to read. A field that is None is optional, under its usual name."""

    text_field: str = "text"
    title_field: str | None = None
    id_field: str | None = None
    group_field: str | None = None
    format: str | None = None
    encoding: str | None = None
    lang: str | None = None
    lang_field: str | None = None


def read_documents(path: str, reading: Reading, name: str = "") -> Iterator[Document | Problem]:
    """`name` is what ids and problems call the file; by default, its path."""
    name = name or path
    count = 0
    for row in read_rows(path, reading, name):
        if isinstance(row, Problem):
            yield row
            continue
        count += 1
        try:
            yield _document(row, reading, f"{name}:{count}" if row.line else name)
        except ValueError as error:
            yield Problem(name, row.line or None, str(error))


def read_rows(path: str, reading: Reading, name: str = "") -> Iterator[Row | Problem]:
    """A file's rows. A file that is one document is one row, of line 0."""
    name = name or path
    try:
        with _open(path) as stream:
            for row in _rows(stream, reading.format or _format_of(path), reading):
                yield Problem(name, row.line or None, row.fault) if row.fault else row
    except (Unreadable, OSError, EOFError, zlib.error, UnicodeError, ImportError) as error:
        yield Problem(name, None, str(getattr(error, "strerror", None) or error))


def find_files(paths: Iterable[str], skip: Path | None = None) -> Iterator[tuple[str, Path]]:
    """Each file under the paths, in name order, with its place below the path that led to it.

    Hidden files are passed over, and so is the folder `skip`.
    """
    for path in paths:
        if not Path(path).is_dir():
            yield str(Path(path)), Path("stdin" if path == STDIN else Path(path).name)
            continue
        unlisted: list[OSError] = []
        for folder, folders, files in os.walk(path, onerror=unlisted.append):
            folders[:] = sorted(
                f for f in folders if f[0] != "." and Path(folder, f).resolve() != skip
            )
            for file in (Path(folder, file) for file in sorted(files) if file[0] != "."):
                yield str(file), file.relative_to(path)
        # Reading a folder that could not be listed reports it.
        yield from ((error.filename, Path(error.filename).relative_to(path)) for error in unlisted)


def read_text(path: str, lang: str) -> str:
    with _open(path) as stream:
        return _whole(blocks(stream, None, lang), _LONGEST_LINE)


def _open(path: str) -> Any:
    if path == STDIN:
        return nullcontext(sys.stdin.buffer)
    return gzip.open(path) if path.lower().endswith(".gz") else Path(path).open("rb")


def _format_of(path: str) -> str | None:
    suffix = Path(path.lower().removesuffix(".gz")).suffix
    return _BY_SUFFIX.get(suffix, "text") if suffix else None


def _rows(stream: io.BufferedIOBase, format: str | None, reading: Reading) -> Iterator[Row]:
    text_field = fold(reading.text_field)
    if format == "pdf":
        return iter([Row(0, {text_field: pdf_text(stream.read())})])
    if format == "rtf":
        raise Unreadable("RTF is not supported; save it as plain text or PDF")
    if format == "spacy":
        return _spacy_rows(stream.read(), text_field)
    text = blocks(stream, reading.encoding, reading.lang or "en")
    if format in (None, "json", "jsonl"):
        opening = next(text, "")
        text = chain([opening], text)
        first_line = opening.lstrip("\ufeff").lstrip().partition("\n")[0].strip()
        holds_rows = first_line.startswith('{"') or (
            first_line[:1] == "{" and first_line[-1] == "}"
        )
        if (
            format
            and (first_line[:1] == "[" or first_line == "{")
            and (format == "json" or len(first_line) < 3)
        ):
            return _json_document_rows(_whole(text, _LONGEST_LINE))
        format = "jsonl" if format or holds_rows else "text"
    if format == "jsonl":
        return json_rows(lines(text, _LONGEST_LINE))
    if format == "csv":
        return csv_rows(lines(text, _LONGEST_LINE), reading.text_field, MAX_CHARACTERS + 1)
    return iter([Row(0, {text_field: _whole(text, MAX_CHARACTERS)})])


def _whole(text: Iterator[str], limit: int) -> str:
    parts = []
    size = 0
    for block in text:
        parts.append(block)
        size += len(block)
        if size > limit:
            raise Unreadable(f"it is over the limit of {limit:,} characters for one document")
        if "\0" in block or UNDECODED.search(block):
            raise Unreadable("it is binary, or does not keep to one encoding")
    return "".join(parts).removeprefix("\ufeff")


def _json_document_rows(text: str) -> Iterator[Row]:
    """A JSON array, or one object. Items are numbered in place of lines."""
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is neither JSONL nor valid JSON ({error})") from error
    items = value if isinstance(value, list) else [value]
    return (json_row(number, item) for number, item in enumerate(items, 1))


def _spacy_rows(data: bytes, text_field: str) -> Iterator[Row]:
    try:
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            extras = {
                key[1] if isinstance(key, tuple) else key: value
                for key, value in doc.user_data.items()
            }
            yield json_row(number, {**{str(k): v for k, v in extras.items()}, text_field: doc.text})
    except (ValueError, KeyError, TypeError) as error:
        raise Unreadable("it is not a spaCy DocBin, or is damaged") from error


def _document(row: Row, reading: Reading, default_id: str) -> Document:
    values = row.values
    required = [reading.text_field, reading.group_field]
    # A file that is one document has no other fields to ask for.
    required += [reading.id_field, reading.title_field, reading.lang_field] if row.line else []
    for field in filter(None, required):
        if fold(field) not in values:
            raise ValueError(f"no field '{field}' (fields: {', '.join(values) or 'none'})")
    text = values[fold(reading.text_field)]
    if not isinstance(text, str):
        raise ValueError(
            f"the field '{reading.text_field}' is {json.dumps(text, default=str):.40}, not text"
        )
    title = values.get(fold(reading.title_field or "title"))
    id = values.get(fold(reading.id_field or "id"))
    id = id.strip() if isinstance(id, str) else id if id is None or type(id) is int else str(id)
    group = values[fold(reading.group_field)] if reading.group_field else None
    lang = values.get(fold(reading.lang_field)) if reading.lang_field else None
    document = Document(
        default_id if id in (None, "") else id,
        text,
        title.strip() if isinstance(title, str) else "",
        cast(str | None, reading.group_field) and ("" if group is None else str(group).strip()),
        str(lang or "").strip() or None,
    )
    check_text(document.full_text)
    return document
