"""A command's files and folders as one stream of documents."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_keygames.files.documents import STDIN, Document, Reading, find_files, read_documents
from spacy_keygames.files.rows import Problem

from .job import Outcome, parcels
from .progress import Progress


def input_files(inputs: Sequence[str], skip: Path | None = None) -> list[tuple[str, Path]]:
    """Each file once, however often it is named. With no inputs, standard input."""
    if not inputs and sys.stdin.isatty():
        raise ValueError("Name a file or folder, or pipe text in. See --help.")
    found: dict[Path, tuple[str, Path]] = {}
    for name, place in find_files(inputs or [STDIN], skip):
        found.setdefault(Path(name).absolute(), (name, place))
    if not found:
        raise ValueError(f"There are no files in {', '.join(inputs)}.")
    return list(found.values())


def input_names(inputs: Sequence[str]) -> list[str]:
    return [name for name, _ in input_files(inputs)]


def documents_of(names: Sequence[str], reading: Reading) -> Iterator[Document | Problem]:
    for name in names:
        yield from read_documents(name, reading, "stdin" if name == STDIN else name)


def texts_of(names: Sequence[str], reading: Reading, progress: Progress) -> Iterator[str]:
    """The documents' texts alone, of which there must be at least one."""

    def outcome(items: list[Document | Problem]) -> Outcome:
        texts = [item.full_text for item in items if isinstance(item, Document)]
        return Outcome(texts, len(texts), [item for item in items if isinstance(item, Problem)])

    for texts in progress.follow(map(outcome, parcels(documents_of(names, reading)))):
        yield from texts
    if not progress.documents:
        raise ValueError("No document could be read, so nothing was written.")
