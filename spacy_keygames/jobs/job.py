"""The work of `extract` and `corpus`: the same in this process, in a pool and on a cluster."""

import json
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.files.documents import Document, Reading
from spacy_keygames.files.outputs import OUTPUT_FORMATS
from spacy_keygames.files.rows import Problem
from spacy_keygames.pipeline.loading import load_model
from spacy_keygames.pipeline.router import Router, check_language
from spacy_keygames.util.batching import BATCH_CHARACTERS, batches
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.languages import AUTO

COUNTS = "counts"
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
    # One of `OUTPUT_FORMATS`, or `COUNTS`.
    format: str = "table"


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
    return Job(method, lang, model, json.dumps(settings), reading)


class Outcome(NamedTuple):
    """What became of some documents: their output as text, or their counts."""

    output: Any
    documents: int
    problems: list[Problem]


@lru_cache(maxsize=2)
def router_of(job: Job) -> Router:
    nlp = load_model(job.model) if job.model else None
    if nlp:
        check_language(nlp, job.lang)
    return Router(nlp, job.lang or AUTO, job.method, json.loads(job.settings), forgets=True)


def parcels(items: Iterable[Document | Problem]) -> Iterator[list[Document | Problem]]:
    """Several batches at a time, so that sending them to a worker costs little beside the work."""
    each = batches(items, lambda item: len(item.text) if isinstance(item, Document) else 0)
    for several in batches(each, lambda _: BATCH_CHARACTERS // _BATCHES_A_PARCEL):
        yield [item for batch in several for item in batch]


def process(job: Job, items: list[Document | Problem]) -> Outcome:
    problems = [item for item in items if isinstance(item, Problem)]
    documents, texts, languages = [], [], []
    with _working:
        router = router_of(job)
        for document in (item for item in items if isinstance(item, Document)):
            try:
                text = check_text(document.full_text, router.limit)
                lang = router.language_of(text, document.lang)
            except ValueError as error:
                problems.append(Problem(str(document.id), None, str(error)))
                continue
            documents.append(document._replace(lang=lang))
            texts.append(text)
            languages.append(lang)
        lists = router.several(texts, languages)
    results = zip(documents, lists, strict=True)
    if job.format != COUNTS:
        return Outcome(
            "".join([OUTPUT_FORMATS[job.format].rows(*result) for result in results]),
            len(documents),
            problems,
        )
    counts = CorpusCounts()
    for document, phrases in results:
        counts.add(document.id, phrases, document.group)
    return Outcome(counts, len(documents), problems)
