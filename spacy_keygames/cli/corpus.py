"""`keygames corpus`: the keyphrases of a whole collection."""

import argparse
from typing import Any

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.files.outputs import csv_lines, json_line
from spacy_keygames.jobs.job import COUNTS
from spacy_keygames.util.terminal import markdown_table

from .options import add_command, add_job_options, files_named, job_of, positive
from .progress import Progress
from .streams import format_of, input_files, outcomes_of, output_stream

EXAMPLES = """\
  keygames corpus news/ --limit 30
  keygames corpus tickets.csv --by product --output topics.csv
"""
LIST_FORMATS = ("table", "jsonl", "csv")


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "corpus", "list a whole collection's keyphrases", EXAMPLES)
    add_job_options(parser)
    group = parser.add_argument_group("output")
    group.add_argument("--by", metavar="FIELD", help="list what is distinctive of each group")
    group.add_argument(
        "--limit", type=positive, default=20, metavar="N", help="phrases a list (default: 20)"
    )
    group.add_argument(
        "--format", choices=LIST_FORMATS, help="default: by the output's extension, or table"
    )
    group.add_argument("--output", "-o", metavar="FILE")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    job, format = job_of(options, COUNTS, options.by), format_of(options, LIST_FORMATS)
    names = [name for name, _ in input_files(options)]
    progress, counts = Progress(), CorpusCounts()
    with output_stream(options.output, names + files_named(options)) as file:
        for part in progress.follow(outcomes_of(job, names, options)):
            counts.merge(part)
        progress.require_documents()
        if options.by:
            groups = counts.distinctive(options.limit).items()
            rows = [
                {"group": group, **phrase._asdict()}
                for group, phrases in groups
                for phrase in phrases
            ]
        else:
            rows = [phrase._asdict() for phrase in counts.top(options.limit)]
        file.write(_written(rows, format, ["group"] if options.by else []))
    return progress.status()


def _written(rows: list[dict[str, Any]], format: str, leading: list[str]) -> str:
    if format == "jsonl":
        return "".join(map(json_line, rows))
    header = [
        *leading,
        "text",
        *(["key"] if format == "csv" else []),
        "documents",
        "score",
        "examples",
    ]
    for row in rows:
        row["examples"] = ", ".join(map(str, row["examples"]))
        row["score"] = row["score"] if format == "csv" else f"{row['score']:.2f}"
    cells = [[row[name] for name in header] for row in rows]
    return csv_lines([header, *cells]) if format == "csv" else markdown_table(header, cells)
