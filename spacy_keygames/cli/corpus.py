"""`keygames corpus`: the keyphrases of a whole collection."""

from typing import Annotated

from typer import Option

from spacy_keygames.jobs.corpus import LIST_FORMATS, write_corpus_keyphrases

from .options.common import FORMAT_HELP, OutputStream
from .options.job import JobOptions
from .values import choice_option, positive

EXAMPLES = """\
keygames corpus news/ --limit 30
keygames corpus tickets.csv --by product --output topics.csv
"""


def run(
    job: JobOptions,
    by: Annotated[
        str | None, Option(metavar="FIELD", help="list what is distinctive of each group")
    ] = None,
    limit: Annotated[int, Option(parser=positive, metavar="N", help="phrases a list")] = 20,
    format: Annotated[str | None, choice_option(LIST_FORMATS, FORMAT_HELP)] = None,
    output: OutputStream = None,
) -> int:
    """List a whole collection's keyphrases."""
    return write_corpus_keyphrases(job.plan(group_field=by), limit, output, format)
