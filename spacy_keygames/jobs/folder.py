"""Output to a folder: one file for each input, written whole, and skipped when it is up to date."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from spacy_keygames.files.documents import read_documents
from spacy_keygames.files.outputs import OUTPUT_FORMATS
from spacy_keygames.files.rows import Problem
from spacy_keygames.files.writing import atomic_write

from .job import Job, Outcome, parcels, process

# Holds a stamp for each finished output, and the files that are being written.
STATE = ".keygames"
# Small files go to a worker together, up to this many bytes or files.
_TASK_BYTES = 500_000
_TASK_FILES = 200


class Assignment(NamedTuple):
    source: Path
    # What the user called the source, and so what its ids and problems say.
    name: str
    # The source as seen from the output folder.
    origin: str
    target: Path
    stamp: Path


def assignments(files: list[tuple[str, Path]], folder: Path, format: str) -> list[Assignment]:
    """`a/b.txt` goes to `a/b.txt.jsonl`. That name then stays with its input, and any other input
    that would take it gets a digest in its own."""
    folder, suffix = folder.resolve(), OUTPUT_FORMATS[format].suffix
    claimed = set()
    planned = []
    for name, place in files:
        source = Path(name).absolute()
        origin = _origin(source, folder)
        plain, marked = f"{place}{suffix}", f"{place}.{_digest(origin)[:8]}{suffix}"
        owner = _stamped(folder / STATE / _digest(plain)).get("source", origin)
        is_taken = plain.casefold() in claimed or (owner != origin and (folder / owner).exists())
        target = marked if is_taken or (folder / marked).exists() else plain
        claimed.add(target.casefold())
        planned.append(
            Assignment(source, name, origin, folder / target, folder / STATE / _digest(target))
        )
    return planned


def _origin(source: Path, folder: Path) -> str:
    """Relative where it can be, so that inputs and outputs can be moved together."""
    try:
        return os.path.relpath(source, folder)
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return str(source)


def _stamped(stamp: Path) -> dict[str, Any]:
    """A stamp that is missing or cut short says nothing, so the work is done again."""
    try:
        return dict(json.loads(stamp.read_bytes()))
    except (OSError, ValueError):
        return {}


def bundles(planned: list[Assignment]) -> Iterator[list[Assignment]]:
    bundle: list[Assignment] = []
    size = 0
    for assignment in planned:
        bundle.append(assignment)
        size += assignment.source.stat().st_size if assignment.source.exists() else 0
        if size >= _TASK_BYTES or len(bundle) >= _TASK_FILES:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle


def job_digest(job: Job) -> str:
    """Changes with the settings, the release, and the files that the settings name."""
    named = [
        Path(path) for path in (job.model, json.loads(job.settings).get("frequencies")) if path
    ]
    files = [file for path in named for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    return _digest(repr((job, version("spacy-keygames"), [_file_digest(file) for file in files])))


def write_outputs(job: Job, settings: str, bundle: list[Assignment]) -> Outcome:
    """The outcome's `output` is the number of files that were already up to date."""
    outcomes = [_write_output(job, settings, assignment) for assignment in bundle]
    skipped, documents, problems = zip(*outcomes, strict=True)
    return Outcome(sum(skipped), sum(documents), [problem for some in problems for problem in some])


class _NothingRead(Exception):
    """Abandons an output, so that an earlier one stays."""


def _write_output(job: Job, settings: str, assignment: Assignment) -> Outcome:
    source, name, origin, target, stamp = assignment
    try:
        made_from = [settings, name, _file_digest(source)]
    except OSError as error:
        return Outcome(0, 0, [Problem(name, None, error.strerror or str(error))])
    done = _stamped(stamp)
    if (
        done.get("made_from") == made_from
        and target.is_file()
        and done["output"] == _file_digest(target)
    ):
        return Outcome(1, done["documents"], [Problem(*problem) for problem in done["problems"]])

    stamp.parent.mkdir(parents=True, exist_ok=True)
    documents, problems = 0, []
    with suppress(_NothingRead):
        with atomic_write(target, scratch=stamp) as file:
            file.write(OUTPUT_FORMATS[job.format].start())
            for parcel in parcels(read_documents(str(source), job.reading, name)):
                outcome = process(job, parcel)
                file.write(outcome.output)
                documents += outcome.documents
                problems += outcome.problems
            if problems and not documents:
                raise _NothingRead
            file.write(OUTPUT_FORMATS[job.format].end())
        done = {
            "source": origin,
            "made_from": made_from,
            "output": _file_digest(target),
            "documents": documents,
            "problems": problems,
        }
        stamp.write_text(json.dumps(done), encoding="utf-8")
    return Outcome(0, documents, problems)


def remove_leftovers(folder: Path) -> None:
    """Removes the half-written files of workers that were killed."""
    for leftover in (folder / STATE).glob("*.part"):
        leftover.unlink(missing_ok=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
