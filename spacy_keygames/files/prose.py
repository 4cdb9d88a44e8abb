"""A document as a reader hands it on: a title, prose and fields, and no markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

PARAGRAPH_BREAK = "\n\n"
_WORD = re.compile(r"\w+")
# How far into a text the words of its title are looked for.
_OPENING_CHARACTERS = 20_000
_LABEL = re.compile(r"[A-Z][\w .'-]{0,30}+:")
# A line that is shorter than this share of its paragraph's longest was ended on purpose.
_FULL_LINE = 0.7


class Prose(NamedTuple):
    """A document that is not a row.

    Attributes:
        text: Its prose, with a blank line between paragraphs, and without its title.
        title: Its title, if it has one.
        fields: What else the file says of it, such as its author.
        headings: The start and end of each heading in `text`, for splitting into sections.
        pages: The start of each page in `text`, for splitting into pages.
        line: Where it starts, if its file holds several documents.

    Example:
        Prose("Heat pumps outsold gas boilers.", "Heating", {"author": "Energy desk"})
    """

    text: str
    title: str = ""
    fields: Mapping[str, Any] = {}
    headings: Sequence[tuple[int, int]] = ()
    pages: Sequence[int] = ()
    line: int = 0


class Block(NamedTuple):
    """A paragraph, a heading, an item of a list or a cell."""

    text: str
    is_heading: bool = False
    # Where in its text a new page starts.
    page_starts: Sequence[int] = ()


def prose_of(
    blocks: Iterable[Block], title: str = "", fields: Mapping[str, Any] | None = None
) -> Prose:
    """Joins the blocks. With no `title`, an opening heading is the title."""
    title = single_spaced(title)
    texts: list[str] = []
    headings, pages = [], []
    start, is_first = 0, True
    for block in blocks:
        text = block.text.strip()
        if text and is_first:
            is_first = False
            if _same_words(text, title) if title else block.is_heading:
                title, text = single_spaced(text), ""
        if block.page_starts:
            indent = len(block.text) - len(block.text.lstrip())
            pages += [start + min(max(at - indent, 0), len(text)) for at in block.page_starts]
        if text:
            if block.is_heading:
                headings.append((start, start + len(text)))
            texts.append(text)
            start += len(text) + len(PARAGRAPH_BREAK)
    text = PARAGRAPH_BREAK.join(texts)
    return Prose(text, title, fields or {}, headings, [0, *pages] if pages else ())


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def unwrapped(lines: list[str]) -> str:
    """Joins a paragraph's lines, except where each is an item or a speaker's turn."""
    if len(lines) == 1:
        return lines[0]
    full = _FULL_LINE * max(map(len, lines))
    is_dialogue = _LABEL.match(lines[0])
    joined = [lines[0]]
    for line, below in pairwise(lines):
        reach = len(line) + len(below.partition(" ")[0])
        is_break = (below[:1].isupper() and reach < full) or (is_dialogue and _LABEL.match(below))
        joined += ["\n" if is_break else " ", below]
    return "".join(joined)


def is_about(title: str, text: str) -> bool:
    """Whether a text has most words of a title. A stored title is often that of a template."""
    opening = text[:_OPENING_CHARACTERS].casefold()
    words = _WORD.findall(title.casefold())
    return 2 * sum(word in opening for word in words) > len(words)


def given(**fields: Any) -> dict[str, Any]:
    """The fields that have a value."""
    return {name: value for name, value in fields.items() if value}


def _same_words(text: str, title: str) -> bool:
    is_as_short = len(text) < 2 * len(title)
    return is_as_short and _WORD.findall(text.casefold()) == _WORD.findall(title.casefold())
