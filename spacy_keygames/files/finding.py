"""Lists the files under the paths that the user names."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from .source import STDIN

# A folder of results holds this one, and is passed over among the inputs.
STATE = ".keygames"
# Hidden files, and those that Office keeps beside a document while it is open.
_PASSED_OVER = (".", "~$")


def find_files(paths: Iterable[str]) -> list[tuple[str, Path]]:
    """Each file once and in name order, with its place below the path that led to it."""
    found: dict[Path, tuple[str, Path]] = {}
    here = Path.cwd()
    for path in paths:
        top = Path(path)
        if top.is_dir():
            files = [(file, file.relative_to(top)) for file in _files_under(path)]
        else:
            files = [(top, Path("stdin" if path == STDIN else top.name))]
        for file, place in files:
            found.setdefault(here / file, (str(file), place))
    return list(found.values())


def _files_under(top: str) -> Iterator[Path]:
    """A folder that is a link, or cannot be listed, counts as a file, so that reading names it."""
    unlisted: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=unlisted.append):
        if STATE in folders and folder != top:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith(_PASSED_OVER))
        yield from (
            Path(folder, name) for name in sorted(files) if not name.startswith(_PASSED_OVER)
        )
        yield from filter(Path.is_symlink, (Path(folder, name) for name in folders))
    yield from (Path(error.filename) for error in unlisted)
