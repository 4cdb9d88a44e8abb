"""Tells a table, JSON or a web page from plain text, where a file's name does not."""

import io
import re

from .readers.delimited import grids_of, opening_lines, tidy_table
from .rows import fold
from .source import Source
from .tables import find_header, heads_a_table, is_blank, names_of

USUAL_TEXT_FIELD = "text"
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:')
_WEB_PAGE = re.compile(
    r"(?is)\s*+(?:<\?xml[^>]*+>\s*+|<!--.{0,2000}?-->\s*+){0,5}+<(?:!doctype )?html\b"
)
_SEPARATOR = re.compile(r"[,;|]\S|\t")
_TOP_CHARACTERS = 20_000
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
    lines = opening_lines(io.StringIO(top, newline=""))[:_TOP_LINES]
    if sum(bool(line.strip()) for line in lines) < 2:
        return False
    text_field = source.columns[0]
    is_asked_for = text_field != USUAL_TEXT_FIELD
    # A table of one column. "Text" might also be the heading of some prose.
    if (fold(lines[0]) == fold(text_field)) if is_asked_for else (lines[0].strip() == text_field):
        return True
    if not is_asked_for and not any(map(_SEPARATOR.search, lines)):
        return False
    grids = grids_of(lines)
    if table := tidy_table(grids, lines):
        grid, index = table
        names = set(map(fold, names_of(grid.rows[index])))
        # Further down, a table belongs to the prose around it unless it has the texts.
        is_at_top = all(map(is_blank, grid.rows[:index]))
        is_keyed = is_asked_for or not names.isdisjoint(map(fold, source.columns))
        if (fold(text_field) in names and _has_no_prose(lines[: grid.ends[index] - 1])) or (
            is_at_top and is_keyed
        ):
            return grid.separator != "|" or not lines[grid.ends[index] - 1].startswith("|")
    return is_asked_for and any(
        find_header(grid.rows, source.columns) == 0 and heads_a_table(grid.rows, 0)
        for grid in grids
    )


def _has_no_prose(lines: list[str]) -> bool:
    return not any(line.rstrip().endswith((".", ":")) for line in lines)
