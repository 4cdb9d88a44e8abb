"""A command's inputs as one stream of documents, and its output as one file."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from spacy_keygames.files.documents import STDIN, Document, Reading, find_files, read_documents
from spacy_keygames.files.rows import Problem
from spacy_keygames.files.writing import atomic_write, refuse_to_replace
from spacy_keygames.jobs.executors import run_tasks
from spacy_keygames.jobs.job import Job, Outcome, extractor_of, parcels, process

from .options import inputs_of

_OTHER_FORMATS = ("csv", "tsv", "html", "gz", "xlsx", "xls", "pdf", "parquet", "spacy")


def input_files(options: argparse.Namespace, skip: Path | None = None) -> list[tuple[str, Path]]:
    """Each file once, however often it is named."""
    inputs = inputs_of(options)
    found: dict[Path, tuple[str, Path]] = {}
    for name, place in find_files(inputs, skip):
        found.setdefault(Path(name).absolute(), (name, place))
    if not found:
        raise ValueError(f"There are no files in {', '.join(inputs)}.")
    return list(found.values())


def documents_of(names: Sequence[str], reading: Reading) -> Iterator[Document | Problem]:
    for name in names:
        yield from read_documents(name, reading, "stdin" if name == STDIN else name)


def outcomes_of(job: Job, names: Sequence[str], options: argparse.Namespace) -> Iterator[Outcome]:
    # A bad setting should fail before any input is read or any worker is started.
    extractor_of(job)
    tasks = parcels(documents_of(names, job.reading))
    return run_tasks(partial(process, job), tasks, options.workers, options.scheduler)


def format_of(options: argparse.Namespace, choices: Sequence[str]) -> str:
    suffix = Path(options.output or "").suffix.lower().lstrip(".")
    named = {"json": "jsonl", "ndjson": "jsonl", "htm": "html"}.get(suffix, suffix)
    if not options.format and named not in choices and named in _OTHER_FORMATS:
        raise ValueError(f"The output can be {', '.join(choices)}, but not .{suffix}.")
    return str(options.format or (named if named in choices else "table"))


@contextmanager
def output_stream(
    output: str | Path | None, inputs: Sequence[str], binary: bool = False
) -> Iterator[IO[Any]]:
    if output in (None, "-"):
        yield sys.stdout
        return
    refuse_to_replace([Path(str(output))], list(inputs))
    with atomic_write(Path(str(output)), "wb" if binary else "w") as file:
        yield file
