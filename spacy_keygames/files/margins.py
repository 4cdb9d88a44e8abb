"""Knows the rows of a table that are not data: units under the header, and totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from .rows import NOT_DATA, Row, fold
from .source import Source

_TOTAL = re.compile(
    r"(?i)\s*+(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal|suma|razem"
    r"|итого|合计|合計)\s*+:?\s*+"
)
# A formula stands for its result where the workbook has none.
_AMOUNT = re.compile(r"[\s$€£¥(+-]*+\d[\d\s.,']*+[$€£¥%)\s]*+|=SU[MB].*")
_UNIT = re.compile(r"[(\[].{1,20}[)\]]|[^\d\s]{1,6}")


def is_total(cells: Iterable[Any]) -> bool:
    """Whether a row has a word such as "Total", then amounts, and nothing else."""
    filled = (cell for cell in cells if cell is not None and cell != "")
    label = next(filled, None)
    if not (isinstance(label, str) and _TOTAL.fullmatch(label)):
        return False
    amounts = list(filled)
    return bool(amounts) and all(map(_is_amount, amounts))


def _is_amount(cell: Any) -> bool:
    return _AMOUNT.fullmatch(str(cell)) is not None


def _is_units(row: Row, below: Row, column: str) -> bool:
    """Whether a row has no text, and only marks such as "kg" that stand above amounts."""
    return all(
        fold(name) != fold(column)
        and _UNIT.fullmatch(str(cell))
        and _is_amount(below.fields.get(name))
        for name, cell in row.fields.items()
        if cell not in (None, "")
    )


def with_margins_marked(rows: Iterator[Row], source: Source) -> Iterator[Row]:
    """Either kind might be data after all, so a note names the row, and it keeps its place."""

    def marked(row: Row, content: str) -> Row:
        sheet = f" of the sheet '{row.sheet}'" if row.sheet else ""
        source.note(f"this row{sheet} holds {content}, and is not read as a document", row.line)
        return row._replace(fault=NOT_DATA)

    top = list(islice(rows, 2))
    if len(top) == 2 and not top[0].fault and _is_units(top[0], top[1], source.columns[0]):
        yield marked(top.pop(0), "units")
    for row in chain(top, rows):
        yield marked(row, "totals") if not row.fault and is_total(row.fields.values()) else row
