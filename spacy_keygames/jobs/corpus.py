"""Writes what a whole collection is about: as tables, or as a report."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.collection.evidence import CLEAR
from spacy_keygames.collection.tables import COMPARISONS, DATED_TABLES, Lists, Table, remarks
from spacy_keygames.display.overview import overview
from spacy_keygames.files.source import STDIN
from spacy_keygames.files.writers.excel import write_workbook
from spacy_keygames.files.writers.results import Layout, TableRow
from spacy_keygames.files.writers.values import csv_lines, json_line
from spacy_keygames.util.extras import import_extra
from spacy_keygames.util.terminal import markdown_table

from .compared_fields import ComparedFields
from .counting import counted
from .inputs import input_names
from .outputs import format_by_extension, output_stream, refuse_terminal, tell
from .plan import Plan
from .progress import Progress

LIST_FORMATS = ("table", "jsonl", "csv", "json", "xlsx", "html")
MOST_GROUPS = 1000
_PRINTED_COLUMNS = (
    "field",
    "group",
    "label",
    "synonyms",
    "text",
    "period",
    "documents",
    "share",
    "mean",
    "score",
    "evidence",
    "note",
    "examples",
    "id",
    "quote",
)
_PRINTED_NUMBERS = {"share": "{:.1%}", "mean": "{:.2f}", "score": "{:.2f}", "evidence": "{:.2f}"}
# What the header of an empty list holds.
_LEAST_COLUMNS = ("text", "key", "documents", "score", "examples")


@dataclass(frozen=True)
class Request:
    """What to write of the counts, and where."""

    limit: int
    table: str | None
    format: str | None
    output: str | None


def write_corpus_keyphrases(plan: Plan, counts: CorpusCounts, request: Request) -> int:
    format = request.format or format_by_extension(request.output, LIST_FORMATS)
    _check(plan, request.table, format)
    names, progress = input_names(plan.inputs), Progress()
    fields = ComparedFields(plan.job.reading, counts.date_format)
    with output_stream(request.output, [*names, *plan.setting_files], "wb") as file:
        if format == "xlsx":
            refuse_terminal(file, format)
        for rows in progress.follow(plan.outcomes(names, counted, fields.screen)):
            counts.rows.extend(rows)
            _check_groups(counts)
        progress.require_documents()
        fields.check_counted(counts.rows)
        lists = Lists(counts, request.limit)
        _check_periods(plan, lists)
        if format == "html":
            source = ", ".join(Path(name).name for name in plan.inputs if name != STDIN)
            page = overview(counts, request.limit, source, plan.job.reading.mean_field or "")
            file.write(page.encode())
        else:
            _write_tables(lists, request.table, format, file)
    for remark in remarks(lists.summary):
        tell(remark)
    return progress.status()


def _check(plan: Plan, table: str | None, format: str) -> None:
    """All that can be refused before any input is read."""
    reading = plan.job.reading
    if format == "xlsx":
        import_extra("openpyxl", "excel")
    if table and format == "html":
        raise ValueError("The report holds every table, so leave out --table.")
    if table == "groups" and not reading.group_fields:
        raise ValueError("The table 'groups' needs --by.")
    if table in DATED_TABLES and not reading.date_field:
        raise ValueError(f"The table '{table}' needs --date-field.")


def _check_groups(counts: CorpusCounts) -> None:
    for field, column in counts.rows.groups.items():
        if column.distinct > MOST_GROUPS:
            raise ValueError(
                f"The field '{field}' has over {MOST_GROUPS:,} different values, which are too "
                "many groups to compare. Give --by a field with fewer. Dates go to --date-field, "
                "and numbers to --mean-field."
            )


def _check_periods(plan: Plan, lists: Lists) -> None:
    if (field := plan.job.reading.date_field) and not lists.summary.periods:
        raise ValueError(f"No document has a date in the field '{field}' that fits a period.")


def _write_tables(lists: Lists, table: str | None, format: str, file: IO[bytes]) -> None:
    """A format that holds one table gets the groups, if there are any, or else the topics."""
    usual = "groups" if lists.summary.groups else "topics"
    every = [table] if table else lists.names()
    if format == "xlsx":
        rows = [TableRow(_flat(row), {}, name) for name in every for row in lists.table(name)]
        write_workbook([[rows]], file, Layout())
        return
    if format == "json":
        text = json_line({name: lists.table(name) for name in every})
    elif format == "jsonl":
        text = "".join(map(json_line, lists.table(table or usual)))
    elif format == "csv":
        flat = list(map(_flat, lists.table(table or usual)))
        text = csv_lines([_header(flat), *(list(row.values()) for row in flat)])
    elif table or not lists.summary.periods:
        text = _printed(_for_reading(lists, table or usual))
    else:
        shown = (usual, "rising", "falling")
        text = "\n".join(
            f"{name.title()}\n\n{_printed(_for_reading(lists, name))}" for name in shown
        )
    file.write(text.encode(errors="backslashreplace"))


def _for_reading(lists: Lists, name: str) -> Table:
    """A comparison says how sure it is, as the report does."""
    if name not in COMPARISONS:
        return lists.table(name)
    rows = lists.findings(name)
    for row in rows:
        row["evidence"] = row.pop("score")
        row["note"] = "may be chance" if row["evidence"] < CLEAR else ""
    return rows


def _header(table: Table) -> list[str]:
    return list(table[0] if table else _LEAST_COLUMNS)


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    """A list is one cell. Phrases may hold commas, so semicolons part them."""
    cells = {
        name: (", " if name == "examples" else "; ").join(map(str, value))
        if isinstance(value, tuple)
        else value
        for name, value in row.items()
    }
    # In a vocabulary, a cell with no semicolon is parted at its commas.
    if "," in cells.get("synonyms", ""):
        cells["synonyms"] += ";"
    return cells


def _printed(table: Table) -> str:
    header = [name for name in _PRINTED_COLUMNS if name in _header(table)]
    cells = [
        [
            "" if row[name] is None else _PRINTED_NUMBERS.get(name, "{}").format(row[name])
            for name in header
        ]
        for row in map(_flat, table)
    ]
    return markdown_table(header, cells)
