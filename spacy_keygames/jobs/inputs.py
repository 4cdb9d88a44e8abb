"""A command's files and folders as one stream of documents."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_keygames.files.documents import Document, Reading, read_documents
from spacy_keygames.files.finding import find_files
from spacy_keygames.files.kinds import format_by_name
from spacy_keygames.files.problems import Problem
from spacy_keygames.files.source import STDIN

from .job import Item, Outcome, UnreadFile, parcels
from .progress import Progress

# The formats of one document a file whose parsers are slow.
_WORTH_A_WORKER = ("html", "mhtml", "markdown", "rst", "ipynb", "docx", "pdf", "eml")


def input_files(inputs: Sequence[str]) -> list[tuple[str, Path]]:
    """With no inputs, standard input."""
    if not inputs and sys.stdin.isatty():
        raise ValueError("Name a file or folder, or pipe text in. See --help.")
    found = find_files(inputs or [STDIN])
    if not found:
        raise ValueError(f"There are no files in {', '.join(inputs)}.")
    return found


def input_names(inputs: Sequence[str]) -> list[str]:
    return [name for name, _ in input_files(inputs)]


def items_of(names: Sequence[str], reading: Reading, has_workers: bool = False) -> Iterator[Item]:
    """With local workers, the files that are slow to parse are left for them to read."""
    for name in names:
        is_slow = has_workers and (reading.format or format_by_name(name)) in _WORTH_A_WORKER
        if is_slow and name != STDIN and Path(name).is_file():
            yield UnreadFile(name, Path(name).stat().st_size)
        else:
            yield from read_documents(name, reading, "stdin" if name == STDIN else name)


def texts_of(names: Sequence[str], reading: Reading, progress: Progress) -> Iterator[str]:
    """The documents' texts alone, of which there must be at least one."""

    def outcome(items: list[Item]) -> Outcome:
        texts = [item.full_text for item in items if isinstance(item, Document)]
        return Outcome(texts, len(texts), [item for item in items if isinstance(item, Problem)])

    for texts in progress.follow(map(outcome, parcels(items_of(names, reading)))):
        yield from texts
    progress.require_documents()
