"""The output formats. Each renders a document's result, in any process, and writes them all."""

from collections.abc import Callable, Iterable
from typing import IO, Any, NamedTuple

from . import excel, parquet, text
from .results import Layout, Result, table_rows


class Writer(NamedTuple):
    suffix: str
    render: Callable[[Result, Layout], Any]
    # Takes what was rendered, in lists. It returns a cause for each thing that it could not hold.
    write: Callable[[Iterable[list[Any]], IO[bytes], Layout], list[str]]
    keeps_fields: bool = True
    is_binary: bool = False
    # The module that it needs, and the extra that installs it.
    needs: tuple[str, str] | None = None


WRITERS = {
    "table": Writer(".txt", text.listing, text.write_text, keeps_fields=False),
    "jsonl": Writer(".jsonl", text.json_result, text.write_text),
    "csv": Writer(".csv", text.csv_result, text.write_csv),
    "html": Writer(".html", text.page_section, text.write_page, keeps_fields=False),
    "xlsx": Writer(
        ".xlsx", table_rows, excel.write_workbook, is_binary=True, needs=("openpyxl", "excel")
    ),
    "parquet": Writer(
        ".parquet", table_rows, parquet.write_parquet, is_binary=True, needs=("pyarrow", "parquet")
    ),
}
