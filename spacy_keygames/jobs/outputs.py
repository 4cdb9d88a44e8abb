"""A command's output as one stream: a file that is written whole, or standard output."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from spacy_keygames.files.writing import atomic_write, refuse_to_replace
from spacy_keygames.util.terminal import printable

STDOUT = "-"
# Where a command has no format of an extension's own name, one of its kin will do.
_KIN = (("jsonl", "json", "ndjson"), ("html", "htm"))
_OTHER_FORMATS = (
    "csv",
    "tsv",
    "html",
    "htm",
    "gz",
    "xlsx",
    "xls",
    "ods",
    "docx",
    "pdf",
    "parquet",
    "spacy",
)


def format_by_extension(output: str | None, choices: Collection[str], usual: str = "table") -> str:
    suffix = Path(output or "").suffix.lower().lstrip(".")
    kin = next((names for names in _KIN if suffix in names), ())
    named = next((name for name in (suffix, *kin) if name in choices), None)
    if named is None and suffix in _OTHER_FORMATS:
        raise ValueError(f"The output can be {', '.join(choices)}, but not .{suffix}.")
    return named or usual


@contextmanager
def output_stream(output: str | None, inputs: Sequence[str], mode: str = "w") -> Iterator[IO[Any]]:
    if output is None or output == STDOUT:
        yield sys.stdout.buffer if "b" in mode else sys.stdout
    else:
        with output_file(output, inputs, mode) as file:
            yield file


@contextmanager
def output_file(output: str, inputs: Sequence[str], mode: str) -> Iterator[IO[Any]]:
    refuse_to_replace([Path(output)], list(inputs))
    with atomic_write(Path(output), mode) as file:
        yield file


def tell(remark: str) -> None:
    """Writes a line for the user, apart from the output."""
    print(f"keygames: {printable(remark)}", file=sys.stderr)


def refuse_terminal(file: IO[bytes], format: str) -> None:
    if file.isatty():
        raise ValueError(f"A terminal cannot show {format}. Name a file with --output.")
