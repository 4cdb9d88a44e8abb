"""Output to a folder: one file for each input, written whole, and skipped when it is up to date."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from spacy_keygames.files.documents import read_documents
from spacy_keygames.files.finding import STATE
from spacy_keygames.files.locks import try_lock
from spacy_keygames.files.problems import Problem
from spacy_keygames.files.writers import WRITERS
from spacy_keygames.files.writing import atomic_write, remove_abandoned

from .job import Job, Outcome, parcels, process
from .stamps import digest, file_digest, named_paths

# In bytes. With a digest and an extension after it, a name still fits the system's 255.
_LONGEST_NAME = 230
_MARK_CHARACTERS = 8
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


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, since two could give one name to different inputs.

    The folder `STATE` holds the lock, a stamp for each output, and the files being written.
    """
    (folder / STATE).mkdir(parents=True, exist_ok=True)
    with (folder / STATE / "lock").open("ab") as lock:
        if not try_lock(lock):
            raise ValueError(f"Another run is writing to {folder}. Wait for it, or choose another.")
        try:
            yield
        finally:
            remove_abandoned(folder / STATE)


def assignments(files: list[tuple[str, Path]], folder: Path, format: str) -> list[Assignment]:
    """`a/b.txt` goes to `a/b.txt.jsonl`. That name then stays with its input, and any other input
    that would take it gets a digest in its own."""
    folder, suffix = folder.resolve(), WRITERS[format].suffix
    claimed = set()
    planned = []
    for name, place in files:
        source = Path(name).absolute()
        origin = _origin(source, folder)
        short = place.parent / os.fsencode(place.name)[:_LONGEST_NAME].decode(errors="ignore")
        plain, marked = f"{short}{suffix}", f"{short}.{digest(origin)[:_MARK_CHARACTERS]}{suffix}"
        is_taken = plain.casefold() in claimed or _is_anothers(folder, plain, source, origin)
        target = marked if is_taken or (folder / marked).exists() else plain
        claimed.add(target.casefold())
        planned.append(
            Assignment(source, name, origin, folder / target, folder / STATE / digest(target))
        )
    return planned


def _is_anothers(folder: Path, target: str, source: Path, origin: str) -> bool:
    """Whether an output is that of another input, even of one that is gone."""
    done = _stamped(folder / STATE / digest(target))
    if done.get("source", origin) == origin or not (folder / target).exists():
        return False
    if (folder / done["source"]).exists() or not os.access(source, os.R_OK) or source.is_dir():
        return True
    # The same content in a new place is the same input, moved.
    return file_digest(source) not in done.get("made_from", ())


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
    named = named_paths(job.model, json.loads(job.settings))
    files = [file for path in named for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    contents = [file_digest(file) for file in files]
    return digest(repr((replace(job, stamp=""), version("spacy-keygames"), contents)))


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
        # A folder that stands in for a file is left for reading to explain.
        made_from = [settings, name, "" if source.is_dir() else file_digest(source)]
    except OSError as error:
        return Outcome(0, 0, [Problem(name, None, error.strerror or str(error))])
    done = _stamped(stamp)
    if (
        done.get("made_from") == made_from
        and target.is_file()
        and done["output"] == file_digest(target)
    ):
        return Outcome(1, done["documents"], [Problem(*problem) for problem in done["problems"]])

    if done.get("source") != origin:
        # Claimed first, so that a run that is killed leaves no output without an owner.
        stamp.write_text(json.dumps({"source": origin}), encoding="utf-8")
    documents = 0
    problems: list[Problem] = []

    def rendered() -> Iterator[list[Any]]:
        nonlocal documents
        for parcel in parcels(read_documents(str(source), job.reading, name)):
            outcome = process(job, parcel)
            documents += outcome.documents
            problems.extend(outcome.problems)
            yield outcome.output
        if not documents:
            raise _NothingRead

    with suppress(_NothingRead):
        with atomic_write(target, "wb", scratch=stamp) as file:
            causes = WRITERS[job.format].write(rendered(), file, job.layout)
        problems += [Problem(name, None, cause) for cause in causes]
        done = {
            "source": origin,
            "made_from": made_from,
            "output": file_digest(target),
            "documents": documents,
            "problems": problems,
        }
        with atomic_write(stamp, scratch=stamp) as file:
            json.dump(done, file)
    return Outcome(0, documents, problems)
