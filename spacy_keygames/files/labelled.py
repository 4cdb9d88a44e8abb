"""Labelled documents and other systems' predictions, and the JSONL files that hold them."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spacy.training import Example

from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.scorer import gold_of
from spacy_keygames.util.texts import check_text

from .documents import Document, as_title
from .problems import Problem
from .records import read_records
from .rows import NOT_DATA, Row, RowIds, as_id, folded, json_row, no_such_field
from .writing import atomic_write

_COLUMNS = ("keyphrases", "text", "title", "id")
# What may part the phrases in one cell. The first that the cell has is taken.
_SEPARATORS = [re.compile(marks) for marks in (r"[;；]", r"\|", r"[\r\n\t]", "、")]


def write_labelled(path: Path, documents: Iterable[LabelledText]) -> None:
    with atomic_write(path) as file:
        file.writelines(json.dumps(asdict(document)) + "\n" for document in documents)


def read_labelled(path: Path | str, problems: list[Problem] | None = None) -> list[LabelledText]:
    """Bad rows are added to `problems`; with no such list, the first raises a ValueError."""
    found: list[Problem] = [] if problems is None else problems
    documents = []
    for row, id in _identified_rows(path, found, need_ids=False):
        try:
            document = _labelled(id, row)
        except ValueError as error:
            found.append(Problem(str(path), row.line, f"{error}; the row is left out"))
            continue
        if not document.keyphrases and problems is not None:
            cause = f"'{id}' has no gold keyphrases, so all its predictions count as wrong"
            found.append(Problem(str(path), row.line, cause))
        elif not document.text.strip() and problems is not None:
            cause = f"'{id}' has no text, so all its gold keyphrases count as missed"
            found.append(Problem(str(path), row.line, cause))
        documents.append(document)
    if problems is None and found:
        more = f" There are {len(found) - 1} more bad rows." if len(found) > 1 else ""
        raise ValueError(f"{str(found[0]).removesuffix('; the row is left out')}.{more}")
    return documents


def labelled_from_rows(rows: Iterable[Any]) -> list[LabelledText]:
    """Takes dicts with the fields of a gold file, (text, keyphrases) pairs and spaCy Examples."""
    documents = []
    for index, row in enumerate(rows):
        if isinstance(row, Example):
            gold = gold_of(row.reference)
            row = (row.reference.text, gold.keyphrases if gold else [])
        if isinstance(row, LabelledText):
            row = asdict(row)
        if isinstance(row, list | tuple) and len(row) == 2:
            row = {"text": row[0], "keyphrases": row[1]}
        try:
            if not isinstance(row, Mapping):
                raise ValueError(f"expected a dict or a (text, keyphrases) pair, not {row!r:.40}")
            documents.append(_labelled(str(index), json_row(index, dict(row))))
        except ValueError as error:
            raise ValueError(f"Example {index}: {error}.") from None
    return documents


def _labelled(id: str, row: Row) -> LabelledText:
    values = folded(row.fields)
    text, title = _field(row, "text"), values.get("title")
    if not isinstance(text, str):
        raise ValueError("the field 'text' is not a string")
    text = check_text(Document(id, text, as_title(title)).full_text)
    is_stemmed = str(values.get("stemmed")).lower() == "true"
    return LabelledText(id, text, _keyphrases(row), is_stemmed)


def read_predictions(
    path: Path | str, documents: Sequence[LabelledText], problems: list[Problem]
) -> list[list[str]]:
    """Each document's ranked phrases. One with no usable row has predicted nothing."""
    known = {document.id for document in documents}
    by_id = {}
    for row, id in _identified_rows(path, problems, need_ids=True):
        try:
            if id not in known:
                raise ValueError(f"the id '{id}' is not in the gold data")
            by_id[id] = [forms[0] for forms in _keyphrases(row)]
        except ValueError as error:
            problems.append(Problem(str(path), row.line, f"{error}; the row is left out"))
    for id in (document.id for document in documents if document.id not in by_id):
        problems.append(Problem(str(path), None, f"no predictions for '{id}', scored as none"))
    return [by_id.get(document.id, []) for document in documents]


def _identified_rows(
    path: Path | str, problems: list[Problem], need_ids: bool
) -> Iterator[tuple[Row, str]]:
    if not Path(path).exists():
        raise FileNotFoundError(f"{path}: no such file")
    first_line: dict[str, int] = {}
    ids = RowIds(str(Path(path)))
    for row in read_records(str(path), str(path), _COLUMNS, otherwise="jsonl"):
        if isinstance(row, Problem):
            problems += [] if row.is_note else [row]
            continue
        if not isinstance(row, Row) or row.fault:
            fault = row.fault if isinstance(row, Row) else "it is a document, and not a table"
            problems += [] if fault == NOT_DATA else [Problem(str(path), row.line or None, fault)]
            continue
        default_id = ids.next(row.line, row.sheet)
        given = as_id(folded(row.fields).get("id"))
        id = default_id if given is None else str(given)
        if given is None and need_ids:
            problems.append(Problem(str(path), row.line, "no field 'id'; the row is left out"))
        elif id in first_line:
            cause = f"the id '{id}' repeats that of line {first_line[id]}; the row is left out"
            problems.append(Problem(str(path), row.line, cause))
        else:
            first_line[id] = row.line
            yield row, id


def _field(row: Row, name: str) -> Any:
    values = folded(row.fields)
    if name not in values:
        raise no_such_field(name, row.fields)
    is_blank_cell = values[name] is None and row.formats is not None
    return "" if is_blank_cell else values[name]


def _items_in(cell: str) -> Any:
    """The phrases in one string, which may be a list as pandas writes it."""
    cell = cell.strip()
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            # NumPy leaves the commas out, and Python would join such strings into one.
            return ast.literal_eval(re.sub(r"""(?<=['"])\s+(?=['"])""", ",", cell))
    separator = next((each for each in _SEPARATORS if each.search(cell)), None)
    if separator:
        return separator.split(cell)
    if "," in cell or "，" in cell:
        raise ValueError(
            "the field 'keyphrases' has commas but no ';'. Put ';' between phrases, "
            "or after a single one"
        )
    return [cell]


def _name_of(phrase: dict[str, Any]) -> Any:
    """Our label is also the key. Another program's may be a type, such as "ORG"."""
    is_labelled = "label" in phrase and phrase["label"] == phrase.get("key")
    return phrase.get("label" if is_labelled else "text")


def _keyphrases(row: Row) -> list[list[str]]:
    """Takes strings, lists of alternatives, (phrase, score) pairs, and this package's output."""
    items = _field(row, "keyphrases")
    items = _items_in(items) if isinstance(items, str) else items
    if not isinstance(items, list | tuple | set):
        raise ValueError("the field 'keyphrases' must be a list, or one string split by ';'")
    phrases: list[list[str]] = []
    for item in items:
        forms = (
            [_name_of(item)]
            if isinstance(item, dict)
            else item
            if isinstance(item, list | tuple)
            else [item]
        )
        spelt = [form.strip() for form in forms if isinstance(form, str)]
        if not spelt:
            raise ValueError(f"the keyphrase {item!r:.40} is not a string")
        if any(spelt):
            phrases.append(spelt)
    return phrases
