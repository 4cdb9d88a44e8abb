"""`read`: the documents in files and folders, as the command gets them."""

import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from .decoding import checked_encoding
from .documents import Document, Reading, read_documents
from .finding import find_files
from .kinds import checked_format
from .parts import SPLITS
from .problems import Problem
from .sniffing import USUAL_TEXT_FIELD

AnyPath = str | os.PathLike[str]
_MOST_LISTED = 10


def read(
    path: AnyPath | Iterable[AnyPath],
    *,
    text_field: str = USUAL_TEXT_FIELD,
    title_field: str | None = None,
    id_field: str | None = None,
    split: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    problems: list[Problem] | None = None,
) -> Iterator[Document]:
    """Reads documents lazily. Each has an `id`, a `title`, a `text` and `fields`.

    Args:
        path: A file or a folder, or several.
        text_field: The column of a table that holds the text.
        title_field: The column of titles. By default it is `title`, if there is one.
        id_field: The column of ids. By default it is `id`, if there is one.
        split: "page" or "section", for a document for each such part of a file.
        input_format: The name of a format, such as "text", in place of what a file's name says.
        encoding: The encoding of text files. By default it is detected.
        problems: A list that gets each file or row that cannot be read. Without it, each is a
            warning, and a ValueError ends a run in which nothing could be read.

    Example:
        for document in read("site/"):
            print(document.title, extract(document.full_text, top_n=3))
    """
    paths = [os.fspath(each) for each in ([path] if isinstance(path, str | os.PathLike) else path)]
    for each in paths:
        Path(each).stat()
    if split not in (None, *SPLITS):
        raise ValueError(f"The setting 'split' accepts one of {', '.join(SPLITS)}, not {split!r}.")
    reading = Reading(
        text_field,
        title_field,
        id_field,
        format=input_format and checked_format(input_format),
        encoding=encoding and checked_encoding(encoding),
        split=split,
        keeps_fields=True,
    )
    items = (item for name, _ in find_files(paths) for item in read_documents(name, reading))
    return _documents(items, problems)


def _documents(
    items: Iterator[Document | Problem], problems: list[Problem] | None
) -> Iterator[Document]:
    # Held back until it is known whether there is any document.
    early: list[Problem] | None = []
    for item in items:
        if isinstance(item, Document):
            if item.is_usable:
                _warn(early or [])
                early = None
                yield item
        elif problems is not None:
            problems.append(item)
        elif early is None:
            _warn([item])
        else:
            early.append(item)
    if early:
        raise ValueError("\n".join(["No document could be read.", *map(str, early[:_MOST_LISTED])]))


def _warn(problems: list[Problem]) -> None:
    for problem in problems:
        warnings.warn(str(problem), stacklevel=3)
