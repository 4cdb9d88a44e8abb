"""`keygames extract`: each document's keyphrases."""

from typing import Annotated

from typer import Option

from spacy_keygames.files.outputs import OUTPUT_FORMATS
from spacy_keygames.jobs.extract import write_keyphrases

from .options.common import FORMAT_HELP, OUTPUT_FLAGS
from .options.job import JobOptions
from .values import choice_option

EXAMPLES = """\
keygames extract notes.md --top-n 5
echo "Heat pumps outsold gas boilers." | keygames extract
keygames extract reviews.csv --text-field body --output keyphrases.jsonl
keygames extract papers/ --output report.html --exclude "et al,related work"
keygames extract shards/ --output results/ --workers 4
keygames extract shards/ --output results/ --scheduler tcp://127.0.0.1:8786
"""
_OUTPUT_HELP = "a file; or a folder, for a file an input and reruns that resume"


def run(
    job: JobOptions,
    format: Annotated[str | None, choice_option(OUTPUT_FORMATS, FORMAT_HELP)] = None,
    output: Annotated[str | None, Option(*OUTPUT_FLAGS, metavar="PATH", help=_OUTPUT_HELP)] = None,
) -> int:
    """Print each document's keyphrases."""
    return write_keyphrases(job.plan(), output, format)
