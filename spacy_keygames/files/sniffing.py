"""Tells a table, JSON or a web page from plain text, where a file's name does not."""

import re
from collections.abc import Sequence
from functools import cache

from .readers.delimited import Grid, grids_of, tidy_table
from .rows import fold
from .source import Source
from .tables import find_header, heads_a_table, names_among

USUAL_TEXT_FIELD = "text"
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?>[^"\\\n]|\\.)*+"\s*+:')
_WEB_PAGE = re.compile(
    r"(?is)\s*+(?><\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,5}+<(?:!doctype )?html\b"
)
_TOP_CHARACTERS = 200_000
_TOP_LINES = 30


def format_by_content(source: Source) -> str | None:
    top = source.opening_text[:_TOP_CHARACTERS]
    if _JSON.match(top):
        return "json"
    if _WEB_PAGE.match(top):
        return "html"
    return "csv" if _is_table(top, source) else None


def _is_table(top: str, source: Source) -> bool:
    """Prose has commas too, so a header must have a name that is asked for, and rows to match."""
    lines = top.splitlines(keepends=True)[:_TOP_LINES]
    if sum(bool(line.strip()) for line in lines) < 2:
        return False
    text_field = source.columns[0]
    is_asked_for = text_field != USUAL_TEXT_FIELD
    # A table of one column. "Text" might also be the heading of some prose.
    if (fold(lines[0]) == fold(text_field)) if is_asked_for else (lines[0].strip() == text_field):
        return True
    # Most prose is spared the search.
    head = "".join(lines).casefold()
    if not is_asked_for and not _as_a_cell(tuple(source.columns)).search(head):
        return False
    grids = grids_of(lines)
    if any(_has_texts(grid, lines, source.columns, is_asked_for) for grid in grids):
        return True
    # It is read as a table even without the column, so that the user is told which it has.
    grid, index = tidy_table(grids, lines) or (grids[0], None)
    return (
        index == 0
        and (is_asked_for or names_among(grid.rows[0], source.columns) > 0)
        and lines[0][0] != "|"
    )


@cache
def _as_a_cell(columns: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join(re.escape(fold(column)) for column in columns)
    return re.compile(rf'(?:{names})"? *[,;|\t\r\n]')


def _has_texts(grid: Grid, lines: list[str], columns: Sequence[str], is_asked_for: bool) -> bool:
    index = find_header(grid.rows, columns)
    if index is None or not heads_a_table(grid.rows, index):
        return False
    *above, header = lines[: grid.ends[index]]
    # A table in Markdown, or one that a sentence leads up to, belongs to the prose around it.
    if header.startswith("|") or any(line.rstrip().endswith((".", ":")) for line in above):
        return False
    is_spaced = f"{grid.separator} " in header
    return is_asked_for or not is_spaced or names_among(grid.rows[index], columns) > 1
