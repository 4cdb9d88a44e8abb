"""`keygames extract`: each document's keyphrases."""

import argparse
import os
import sys
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_keygames.files.documents import STDIN
from spacy_keygames.files.outputs import OUTPUT_FORMATS
from spacy_keygames.files.writing import refuse_to_replace
from spacy_keygames.jobs import folder
from spacy_keygames.jobs.executors import run_tasks
from spacy_keygames.jobs.job import extractor_of

from .options import add_command, add_job_options, files_named, job_of
from .progress import Progress
from .streams import format_of, input_files, outcomes_of, output_stream

EXAMPLES = """\
  keygames extract notes.md --top-n 5
  echo "Heat pumps outsold gas boilers." | keygames extract
  keygames extract reviews.csv --text-field body --output keyphrases.jsonl
  keygames extract papers/ --output report.html --exclude "et al,related work"
  keygames extract shards/ --output results/ --workers 4
  keygames extract shards/ --output results/ --scheduler tcp://127.0.0.1:8786
"""


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "extract", "print each document's keyphrases", EXAMPLES)
    add_job_options(parser)
    group = parser.add_argument_group("output")
    group.add_argument(
        "--format", choices=OUTPUT_FORMATS, help="default: by the output's extension, or table"
    )
    group.add_argument(
        "--output",
        "-o",
        metavar="PATH",
        help="a file; or a folder, for a file an input and reruns that resume",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    output = options.output or ""
    if output.endswith(("/", os.sep)) or (output and Path(output).is_dir()):
        return _to_folder(options, Path(output))
    names_a_file = not output or output == "-" or Path(output).suffix or Path(output).exists()
    if options.scheduler and names_a_file:
        raise ValueError("With --scheduler, --output must be a folder that every worker can reach.")
    many = len(options.inputs) > 1 or any(Path(name).is_dir() for name in options.inputs)
    if not names_a_file and (many or options.scheduler):
        return _to_folder(options, Path(output))
    return _to_stream(options)


def _to_stream(options: argparse.Namespace) -> int:
    job = job_of(options, format_of(options, list(OUTPUT_FORMATS)))
    names = [name for name, _ in input_files(options)]
    format, progress = OUTPUT_FORMATS[job.format], Progress()
    with output_stream(options.output, names + files_named(options)) as file:
        texts = filter(
            None, progress.follow(outcomes_of(job, names, options), bar=not file.isatty())
        )
        first = list(islice(texts, 1))
        progress.require_documents()
        for text in chain([format.start()], first, texts, [format.end()]):
            file.write(text)
    return progress.status()


def _to_folder(options: argparse.Namespace, output: Path) -> int:
    job = job_of(options, options.format or "jsonl")
    for name in options.inputs or [STDIN]:
        if name == STDIN:
            raise ValueError("An output folder needs files as input, not standard input.")
        if Path(name).resolve() == output.resolve():
            raise ValueError(f"The output folder {output} is also an input. Choose another.")
    # Only a folder of our own results is passed over. Any other holds the user's inputs.
    is_ours = (output / folder.STATE).is_dir()
    files = input_files(options, skip=output.resolve() if is_ours else None)
    if not is_ours and any(
        Path(name).resolve().is_relative_to(output.resolve()) for name, _ in files
    ):
        raise ValueError(f"The output folder {output} holds some of the inputs. Choose another.")
    planned = folder.assignments(files, output, job.format)
    refuse_to_replace(
        [each.target for each in planned], [name for name, _ in files] + files_named(options)
    )
    extractor_of(job)
    work = partial(folder.write_outputs, job, folder.job_digest(job))
    progress = Progress()
    skipped = sum(
        progress.follow(
            run_tasks(work, folder.bundles(planned), options.workers, options.scheduler)
        )
    )
    folder.remove_leftovers(output)
    if skipped:
        print(f"keygames: {skipped} of {len(planned)} file(s) were up to date.", file=sys.stderr)
    return progress.status()
