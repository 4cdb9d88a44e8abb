"""Writes each document's keyphrases, to one stream or to a folder."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from spacy_keygames.files.finding import STATE
from spacy_keygames.files.problems import Problem
from spacy_keygames.files.source import STDIN
from spacy_keygames.files.writers import WRITERS
from spacy_keygames.files.writing import refuse_to_replace
from spacy_keygames.util.extras import import_extra

from . import folder
from .executors import run_tasks
from .inputs import input_files, input_names
from .job import Outcome, router_of
from .outputs import STDOUT, format_by_extension, output_stream, refuse_terminal, tell
from .plan import Plan
from .progress import Progress


def write_keyphrases(plan: Plan, output: str | None, format: str | None) -> int:
    if output and _means_a_folder(output, plan):
        return _to_folder(plan, Path(output), _checked(format or "jsonl", plan))
    if plan.scheduler:
        raise ValueError("With --scheduler, --output must be a folder that every worker can reach.")
    usual = "csv" if plan.job.reading.keeps_fields else "table"
    format = format or format_by_extension(output, WRITERS, usual)
    return _to_stream(plan, output, _checked(format, plan))


def _checked(format: str, plan: Plan) -> str:
    writer = WRITERS[format]
    if plan.job.reading.keeps_fields and not writer.keeps_fields:
        able = ", ".join(name for name, each in WRITERS.items() if each.keeps_fields)
        raise ValueError(f"With --keep-fields the output can be {able}, but not {format}.")
    if writer.needs:
        import_extra(*writer.needs)
    return format


def _means_a_folder(output: str, plan: Plan) -> bool:
    """A new name with no extension is a folder only where one file would not do."""
    if output.endswith(("/", os.sep)) or Path(output).is_dir():
        return True
    if output == STDOUT or Path(output).suffix or Path(output).exists():
        return False
    many = len(plan.inputs) > 1 or any(Path(name).is_dir() for name in plan.inputs)
    return many or bool(plan.scheduler)


def _to_stream(plan: Plan, output: str | None, format: str) -> int:
    names, progress = input_names(plan.inputs), Progress()
    writer = WRITERS[format]
    layout = plan.job.layout._replace(is_printed=output in (None, STDOUT))
    with output_stream(output, [*names, *plan.setting_files], "wb") as file:
        if writer.is_binary:
            refuse_terminal(file, format)
        rendered = _rendered(
            plan.in_format(format).outcomes(names), progress, bar=not file.isatty()
        )
        # Nothing is written, not even a header, until there is a result.
        first = next(rendered)
        causes = writer.write(chain([first], rendered), file, layout)
    progress.report(Problem(output or "stdout", None, cause) for cause in causes)
    return progress.status()


def _rendered(outcomes: Iterable[Outcome], progress: Progress, bar: bool) -> Iterator[list[Any]]:
    yield from filter(None, progress.follow(outcomes, bar))
    progress.require_documents()


def _to_folder(plan: Plan, output: Path, format: str) -> int:
    job, progress = replace(plan.job, format=format), Progress()
    files = _inputs_outside(output, plan)
    router_of(job)
    with folder.held(output):
        planned = folder.assignments(files, output, format)
        inputs = [*(name for name, _ in files), *plan.setting_files]
        refuse_to_replace([each.target for each in planned], inputs)
        work = partial(folder.write_outputs, job, folder.job_digest(job))
        outcomes = run_tasks(work, folder.bundles(planned), plan.workers, plan.scheduler)
        skipped = sum(progress.follow(outcomes))
    if skipped:
        tell(f"{skipped} of {len(planned)} file(s) were up to date.")
    return progress.status()


def _inputs_outside(output: Path, plan: Plan) -> list[tuple[str, Path]]:
    for name in plan.inputs or [STDIN]:
        if name == STDIN:
            raise ValueError("An output folder needs files as input, not standard input.")
        if Path(name).resolve() == output.resolve():
            raise ValueError(f"The output folder {output} is also an input. Choose another.")
    # A folder of our own results has been passed over. Any other holds the user's inputs.
    files = input_files(plan.inputs)
    if not (output / STATE).is_dir() and any(
        Path(name).resolve().is_relative_to(output.resolve()) for name, _ in files
    ):
        raise ValueError(f"The output folder {output} holds some of the inputs. Choose another.")
    return files
