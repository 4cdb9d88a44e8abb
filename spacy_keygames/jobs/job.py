"""The work of `extract` and `corpus`: the same in this process, in a pool and on a cluster."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from spacy_keygames.files.documents import Document, Reading, read_documents, unusable
from spacy_keygames.files.problems import OUT_OF_MEMORY, Problem
from spacy_keygames.files.writers import WRITERS
from spacy_keygames.files.writers.results import Layout, Result
from spacy_keygames.pipeline.loading import load_model, stamp_of
from spacy_keygames.pipeline.router import Router, check_language
from spacy_keygames.util.batching import BATCH_CHARACTERS, batches
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.languages import AUTO

from .stamps import digest, named_paths
from .tags import with_tags

_BATCHES_A_PARCEL = 12
# A cluster's worker has several threads, which should share one pipeline.
_working = threading.Lock()


@dataclass(frozen=True)
class Job:
    method: str | None
    lang: str | None
    model: str | None
    # As JSON, so that a job can be hashed.
    settings: str
    reading: Reading
    # Changes when a file that the settings name is saved again, so that a worker loads it afresh.
    stamp: str
    # One of `WRITERS`.
    format: str = "table"

    @property
    def layout(self) -> Layout:
        return Layout(self.reading.keeps_fields, self.reading.split)


def portable_job(
    method: str | None,
    lang: str | None,
    model: str | None,
    settings: dict[str, Any],
    reading: Reading,
) -> Job:
    """A job whose paths are absolute, since workers may run in another folder."""
    if model and Path(model).exists():
        model = str(Path(model).resolve())
    if isinstance(settings.get("frequencies"), str):
        settings = settings | {"frequencies": str(Path(settings["frequencies"]).resolve())}
    stamp = digest(repr(list(map(stamp_of, named_paths(model, settings)))))
    return Job(method, lang, model, json.dumps(settings), reading, stamp)


class UnreadFile(NamedTuple):
    """A file that a worker reads itself, since to parse it may take longer than to extract."""

    name: str
    size: int


Item = Document | Problem | UnreadFile


class Outcome(NamedTuple):
    """What became of some documents: their results as rendered, or their counts."""

    output: Any
    documents: int
    problems: list[Problem]


@lru_cache(maxsize=2)
def router_of(job: Job) -> Router:
    nlp = load_model(job.model) if job.model else None
    if nlp:
        check_language(nlp, job.lang)
    return Router(nlp, job.lang or AUTO, job.method, json.loads(job.settings), forgets=True)


def parcels(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Several batches at a time, so that sending them to a worker costs little beside the work."""

    def share(batch: list[Item]) -> int:
        return max(sum(map(_size, batch)), BATCH_CHARACTERS) // _BATCHES_A_PARCEL

    for several in batches(batches(items, _size), share):
        yield [item for batch in several for item in batch]


def _size(item: Item) -> int:
    if not isinstance(item, Document):
        return item.size if isinstance(item, UnreadFile) else 0
    if not item.fields:
        return len(item.text)
    kept = sum(len(value) for value in item.fields.values() if isinstance(value, str | bytes))
    return max(kept, len(item.text))


# Makes an outcome's output from its documents.
Work = Callable[[Job, Router, list[Document]], Any]


def rendered(job: Job, router: Router, documents: list[Document]) -> list[Any]:
    usable = [document for document in documents if document.is_usable]
    texts, languages = [each.full_text for each in usable], [str(each.lang) for each in usable]
    lists = iter(router.several(texts, languages))
    results = [
        Result(each, next(lists) if each.is_usable else [], router.has_labels) for each in documents
    ]
    render, layout = WRITERS[job.format].render, job.layout
    if layout.keeps_fields and not router.has_labels:
        results = with_tags(results, router)
    return [render(result, layout) for result in results]


def process(job: Job, items: list[Item], work: Work = rendered) -> Outcome:
    problems: list[Problem] = []
    documents: list[Document] = []
    with _working:
        router = router_of(job)
        for item in _read(items, job.reading):
            if isinstance(item, Problem):
                problems.append(item)
                continue
            try:
                documents.append(_with_language(item, router) if item.is_usable else item)
            except ValueError as error:
                documents += _given_up(item, str(error), problems)
        output = _within_memory(partial(work, job, router), documents, problems)
    return Outcome(output, sum(document.is_usable for document in documents), problems)


def _within_memory(
    work: Callable[[list[Document]], Any], documents: list[Document], problems: list[Problem]
) -> Any:
    """If memory runs out, the longest document is named and the others are tried again."""
    while True:
        with suppress(MemoryError):
            return work(documents)
        usable = [document for document in documents if document.is_usable]
        at = documents.index(max(usable, key=lambda each: len(each.text)))
        documents[at : at + 1] = _given_up(documents[at], OUT_OF_MEMORY, problems)


def _given_up(document: Document, cause: str, problems: list[Problem]) -> list[Document]:
    """Reports a document, and returns what keeps its row's place, if rows are kept."""
    problems.append(Problem(str(document.id), None, cause))
    return [unusable(document.row, cause)] if document.row else []


def _read(items: list[Item], reading: Reading) -> Iterator[Document | Problem]:
    for item in items:
        yield from read_documents(item.name, reading) if isinstance(item, UnreadFile) else [item]


def _with_language(document: Document, router: Router) -> Document:
    text = check_text(document.full_text, router.limit)
    return document._replace(lang=router.language_of(text, document.lang))
