"""Writes a file or a folder whole or not at all."""

import glob
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .locks import try_lock

# Of a file's name, what its temporary file's name can take within the system's 255 bytes.
_NAME_CHARACTERS = 50
_TOKEN_CHARACTERS = 8


@contextmanager
def atomic_write(path: Path, mode: str = "w", scratch: Path | None = None) -> Iterator[IO[Any]]:
    """The file takes the place of `path` only if the block ends without an error.

    `scratch` is the start of the temporary file's name, on the same disk. By default that file
    lies beside `path`, and one that a killed run has left there is removed.
    """
    # A lone surrogate becomes its escape, which in JSON reads back as itself.
    text: dict[str, Any] = (
        {} if "b" in mode else {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    )
    if path.exists() and not path.is_file():
        with path.open(mode, **text) as device:
            yield device
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    if scratch is None:
        scratch = path.with_name(f".{path.name[:_NAME_CHARACTERS]}")
        remove_abandoned(path.parent, glob.escape(scratch.name))
    with _partial_file(scratch) as partial:
        with partial.open(mode, **text) as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


@contextmanager
def _partial_file(scratch: Path) -> Iterator[Path]:
    """A new file, marked as in use so that no other run takes it for abandoned."""
    while True:
        partial = Path(f"{scratch}.{uuid.uuid4().hex[:_TOKEN_CHARACTERS]}.part")
        with ExitStack() as stack:
            stack.callback(partial.unlink, missing_ok=True)
            # Windows needs no mark, as it neither removes nor renames a file that is open.
            if os.name == "nt" or (
                try_lock(stack.enter_context(partial.open("xb"))) and partial.exists()
            ):
                yield partial
                return


def remove_abandoned(folder: Path, pattern: str = "*") -> None:
    """Removes the half-written files of processes that were killed."""
    for partial in folder.glob(f"{pattern}.{'[0-9a-f]' * _TOKEN_CHARACTERS}.part"):
        with suppress(OSError), ExitStack() as stack:
            if os.name == "nt" or try_lock(stack.enter_context(partial.open("rb+"))):
                partial.unlink()


def refuse_to_replace(outputs: list[Path], inputs: list[str]) -> None:
    """Compares the files themselves, so that a link or another spelling is seen through."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    existing = {identity(path): path for path in outputs if path.is_file()}
    for name in inputs if existing else ():
        path = Path("/dev/stdin" if name == "-" else name)
        if path.is_file() and identity(path) in existing:
            raise ValueError(
                f"The output {existing[identity(path)]} is also an input, and would be replaced. "
                "Choose an output outside the inputs."
            )


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """A copy of the folder to write in, which takes its place only if the block ends well."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        ".part", f".{path.name[:_NAME_CHARACTERS]}.", path.parent
    ) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        if path.exists():
            shutil.copytree(path, new)
        else:
            new.mkdir()
        yield new
        try:
            if path.exists():
                path.rename(old)
            new.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
