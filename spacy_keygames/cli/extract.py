"""`keygames extract`: each document's keyphrases."""

from typing import Annotated

from typer import Option

from spacy_keygames.files.writers import WRITERS
from spacy_keygames.jobs.extract import write_keyphrases

from .options.common import FORMAT_HELP, OUTPUT_FLAGS
from .options.job import JobOptions
from .values import choice_option

EXAMPLES = """\
keygames extract notes.md --top-n 5
echo "Heat pumps outsold gas boilers." | keygames extract
keygames extract reviews.csv --text-field body --output keyphrases.jsonl
keygames extract reviews.xlsx --keep-fields --output tagged.xlsx
keygames extract book.pdf --split page --output pages.jsonl
keygames extract papers/ --output report.html --exclude "et al,related work"
keygames extract shards/ --output results/ --workers 4
keygames extract shards/ --output results/ --scheduler tcp://127.0.0.1:8786
"""
_KEEP_HELP = "return each row with its own columns, and the keyphrases added"
_OUTPUT_HELP = "a file; or a folder, for a file an input and reruns that resume"


def run(
    job: JobOptions,
    keep_fields: Annotated[bool, Option("--keep-fields", help=_KEEP_HELP)] = False,
    format: Annotated[str | None, choice_option(WRITERS, FORMAT_HELP)] = None,
    output: Annotated[str | None, Option(*OUTPUT_FLAGS, metavar="PATH", help=_OUTPUT_HELP)] = None,
) -> int:
    """Print each document's keyphrases."""
    return write_keyphrases(job.plan(keeps_fields=keep_fields), output, format)
