"""Runs an evaluation, and writes its report."""

import json
from collections.abc import Callable, Sequence

from spacy_keygames.evaluation import Report

from .outputs import STDOUT, format_by_extension, output_stream
from .progress import Progress

REPORT_FORMATS = ("table", "json")


def write_report(
    evaluate: Callable[[], Report], inputs: Sequence[str], output: str | None, format: str | None
) -> int:
    """The output is opened first, so that a bad one fails before the long part."""
    as_json = (format or format_by_extension(output, REPORT_FORMATS)) == "json"
    with output_stream(output, inputs) as file:
        report = evaluate()
        file.write(json.dumps(report.to_json(), indent=2) + "\n" if as_json else report.table())
    if as_json and output not in (None, STDOUT):
        print(report.table(), end="")
    progress = Progress()
    progress.documents = report.documents
    progress.report(report.problems)
    return progress.status()
