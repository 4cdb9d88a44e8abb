"""Writes each document's keyphrases, to one stream or to a folder."""

import os
import sys
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from spacy_keygames.files.documents import STDIN
from spacy_keygames.files.outputs import OUTPUT_FORMATS
from spacy_keygames.files.writing import refuse_to_replace

from . import folder
from .executors import run_tasks
from .inputs import input_files, input_names
from .job import router_of
from .outputs import STDOUT, format_by_extension, output_stream
from .plan import Plan
from .progress import Progress


def write_keyphrases(plan: Plan, output: str | None, format: str | None) -> int:
    if output and _means_a_folder(output, plan):
        return _to_folder(plan, Path(output), format or "jsonl")
    if plan.scheduler:
        raise ValueError("With --scheduler, --output must be a folder that every worker can reach.")
    return _to_stream(plan, output, format or format_by_extension(output, OUTPUT_FORMATS))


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
    writer = OUTPUT_FORMATS[format]
    with output_stream(output, [*names, *plan.setting_files]) as file:
        texts = filter(None, progress.follow(plan.outcomes(names, format), bar=not file.isatty()))
        first = list(islice(texts, 1))
        progress.require_documents()
        for text in chain([writer.start()], first, texts, [writer.end()]):
            file.write(text)
    return progress.status()


def _to_folder(plan: Plan, output: Path, format: str) -> int:
    job, progress = replace(plan.job, format=format), Progress()
    files = _inputs_outside(output, plan)
    planned = folder.assignments(files, output, format)
    refuse_to_replace(
        [each.target for each in planned], [*(name for name, _ in files), *plan.setting_files]
    )
    router_of(job)
    work = partial(folder.write_outputs, job, folder.job_digest(job))
    outcomes = run_tasks(work, folder.bundles(planned), plan.workers, plan.scheduler)
    skipped = sum(progress.follow(outcomes))
    folder.remove_leftovers(output)
    if skipped:
        print(f"keygames: {skipped} of {len(planned)} file(s) were up to date.", file=sys.stderr)
    return progress.status()


def _inputs_outside(output: Path, plan: Plan) -> list[tuple[str, Path]]:
    for name in plan.inputs or [STDIN]:
        if name == STDIN:
            raise ValueError("An output folder needs files as input, not standard input.")
        if Path(name).resolve() == output.resolve():
            raise ValueError(f"The output folder {output} is also an input. Choose another.")
    # Only a folder of our own results is passed over. Any other holds the user's inputs.
    if (output / folder.STATE).is_dir():
        return input_files(plan.inputs, skip=output.resolve())
    files = input_files(plan.inputs)
    if any(Path(name).resolve().is_relative_to(output.resolve()) for name, _ in files):
        raise ValueError(f"The output folder {output} holds some of the inputs. Choose another.")
    return files
