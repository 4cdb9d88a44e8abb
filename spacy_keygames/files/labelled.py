"""Labelled documents and other systems' predictions, and the JSONL files that hold them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spacy.training import Example

from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.scorer import gold_of
from spacy_keygames.util.texts import check_text

from .documents import Reading, read_rows
from .rows import Problem, Row, json_row
from .writing import atomic_write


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
    text, title = _field(row, "text"), row.values.get("title")
    if not isinstance(text, str):
        raise ValueError("the field 'text' is not a string")
    text = check_text(f"{title}\n\n{text}" if title else text)
    return LabelledText(id, text, _keyphrases(row), row.values.get("stemmed") is True)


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
    format = None if str(path).lower().endswith((".csv", ".tsv", ".json")) else "jsonl"
    for count, row in enumerate(read_rows(str(path), Reading("keyphrases", format=format)), 1):
        if isinstance(row, Problem):
            problems.append(row)
            continue
        given = row.values.get("id")
        id = f"{Path(path)}:{count}" if given is None else str(given).strip()
        if given is None and need_ids:
            problems.append(Problem(str(path), row.line, "no field 'id'; the row is left out"))
        elif first_line.setdefault(id, row.line) != row.line:
            cause = f"the id '{id}' repeats that of line {first_line[id]}; the row is left out"
            problems.append(Problem(str(path), row.line, cause))
        else:
            yield row, id


def _field(row: Row, name: str) -> Any:
    if name not in row.values:
        raise ValueError(f"no field '{name}' (fields: {', '.join(row.values) or 'none'})")
    return row.values[name]


def _keyphrases(row: Row) -> list[list[str]]:
    """Takes strings, lists of alternatives, (phrase, score) pairs, and this package's output."""
    items = _field(row, "keyphrases")
    if isinstance(items, str) and ("," not in items or ";" in items):
        items = items.split(";")
    if isinstance(items, str):
        raise ValueError(
            "the field 'keyphrases' has commas but no ';'. Put ';' between phrases, "
            "or after a single one"
        )
    if not isinstance(items, list | tuple | set):
        raise ValueError("the field 'keyphrases' must be a list, or one string split by ';'")
    phrases: list[list[str]] = []
    for item in items:
        forms = (
            [item.get("text")]
            if isinstance(item, dict)
            else item
            if isinstance(item, list)
            else [item]
        )
        spelt = [form.strip() for form in forms if isinstance(form, str)]
        if not spelt:
            raise ValueError(f"the keyphrase {item!r:.40} is not a string")
        if any(spelt):
            phrases.append(spelt)
    return phrases
