"""`keygames corpus`: what a whole collection is about."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.collection.periods import UNITS
from spacy_keygames.collection.tables import TABLES, VOCABULARY
from spacy_keygames.jobs.corpus import LIST_FORMATS, Request, write_corpus_keyphrases

from .command import OptionGroup
from .help import Section
from .options.common import FORMAT_HELP, OutputStream
from .options.job import JobOptions
from .values import choice_option, positive

EXAMPLES = """\
keygames corpus news/ --limit 30
keygames corpus tickets.csv --by product --output topics.csv
keygames corpus reviews.csv --by stars --date-field date --output report.html
keygames corpus tickets.csv --table vocabulary --limit 100 --output tags.csv
"""


@dataclass(frozen=True)
class ComparisonOptions(OptionGroup):
    section = Section("Groups and time")

    by: Annotated[
        list[str] | None,
        Option(metavar="FIELD", help="list what is distinctive of each group; may be repeated"),
    ] = None
    date_field: Annotated[
        str | None, Option(metavar="NAME", help="list what is rising and falling")
    ] = None
    date_format: Annotated[
        str | None, Option(metavar="FORMAT", help="such as %d/%m/%Y; default: detected")
    ] = None
    period: Annotated[str | None, choice_option(UNITS, "default: to suit the span")] = None
    mean_field: Annotated[
        str | None, Option(metavar="NAME", help="a number, such as stars, to average by topic")
    ] = None

    def __post_init__(self) -> None:
        if (self.date_format or self.period) and not self.date_field:
            raise ValueError("--date-format and --period need --date-field.")


def run(
    job: JobOptions,
    comparison: ComparisonOptions,
    limit: Annotated[int, Option(parser=positive, metavar="N", help="topics a list")] = 20,
    table: Annotated[
        str | None, choice_option((*TABLES, VOCABULARY), "write only this table")
    ] = None,
    format: Annotated[str | None, choice_option(LIST_FORMATS, FORMAT_HELP)] = None,
    output: OutputStream = None,
) -> int:
    """List a collection's topics and trends, or write a report."""
    plan = job.plan(
        group_fields=tuple(dict.fromkeys(comparison.by or ())),
        date_field=comparison.date_field,
        mean_field=comparison.mean_field,
    )
    counts = CorpusCounts(comparison.date_format, comparison.period)
    return write_corpus_keyphrases(plan, counts, Request(limit, table, format, output))
