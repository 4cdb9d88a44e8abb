"""Lists the keyphrases of a whole collection, or of each group in it."""

from typing import Any

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.files.writers.values import csv_lines, json_line
from spacy_keygames.util.terminal import markdown_table

from .inputs import input_names
from .job import COUNTS
from .outputs import format_by_extension, output_stream
from .plan import Plan
from .progress import Progress

LIST_FORMATS = ("table", "jsonl", "csv")


def write_corpus_keyphrases(plan: Plan, limit: int, output: str | None, format: str | None) -> int:
    format = format or format_by_extension(output, LIST_FORMATS)
    names, progress, counts = input_names(plan.inputs), Progress(), CorpusCounts()
    by_group = bool(plan.job.reading.group_field)
    with output_stream(output, [*names, *plan.setting_files]) as file:
        for part in progress.follow(plan.outcomes(names, COUNTS)):
            counts.merge(part)
        progress.require_documents()
        if by_group:
            rows = [
                {"group": group, **phrase._asdict()}
                for group, phrases in counts.distinctive(limit).items()
                for phrase in phrases
            ]
        else:
            rows = [phrase._asdict() for phrase in counts.top(limit)]
        file.write(_written(rows, format, ["group"] if by_group else []))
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
