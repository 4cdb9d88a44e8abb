"""Tells wrapped lines from real line breaks, and mends words split at a line's end.

The repaired text has the length of the original, so offsets into one hold for the other.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property

from .pieces import PADDING

# A line is full when the next word would have taken it this near the width of its neighbours.
FULL = 0.9
NEIGHBOURS = 2
# Line widths in characters, counting the word that did not fit.
NARROWEST_COLUMN = 20
RUNNING_LINE = 30
UNPUNCTUATED_COLUMN = 45
WIDEST_COLUMN = 200

_ITEM = re.compile(r"(?:[-*+–—>#]+|\(?(?:\d{1,2}|[a-z])[.)])\s|[•◦▪■●○‣·|]|\w[\w ]{0,24}: ")
_STANDS_ALONE = re.compile(r"#+ |.*(?:\t|\S {3,}\S| \| )")
_SENTENCE_END = re.compile(r"""[.!?](?:["'”’)\]]*(?:\s|$))|[。！？।]""")
_LETTERS = re.compile(r"[^\W\d_]*")
_HYPHENS = "-‐" + PADDING


def unwrap(text: str, is_known_word: Callable[[str], bool]) -> str:
    """The text with each wrap turned into a space, so that the breaks left are boundaries."""
    lines = text.splitlines(keepends=True)
    if len(lines) < 2:
        return text
    stripped = [line.strip() for line in lines]
    spelling = _Spelling(text, is_known_word)
    for first, end in _paragraphs(stripped):
        for index in _wraps(stripped[first:end]):
            above, below = first + index, first + index + 1
            joint = _joint(stripped[above], stripped[below], spelling)
            kept = lines[above].rstrip()
            kept = kept[:-1] if joint is None else kept + joint
            lines[above] = kept.ljust(len(lines[above]), PADDING)
            lines[below] = lines[below].lstrip().rjust(len(lines[below]), PADDING)
    return "".join(lines)


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The ranges of two or more lines with no blank one between."""
    first = 0
    for index, line in enumerate([*lines, ""]):
        if not line:
            if index - first > 1:
                yield first, index
            first = index + 1


def _wraps(lines: list[str]) -> Iterator[int]:
    """Which lines of a paragraph run on into the next."""
    paragraph = "\n".join(lines)
    widths = [len(line) for line in lines]
    punctuated = bool(_SENTENCE_END.search(paragraph))
    # Lines that all open with a capital are a list, unless capitals mean nothing in this text.
    running = len(lines) == 2 or paragraph.isupper() or any(not x[0].isupper() for x in lines)
    for index, (line, below) in enumerate(zip(lines, lines[1:], strict=False)):
        if _is_split(line, below):
            yield index
            continue
        reach = widths[index] + len(below.partition(" ")[0]) + 1
        if punctuated and reach >= RUNNING_LINE and below[0].islower():
            wrapped = True
        else:
            width = max(widths[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS + 1])
            narrowest = NARROWEST_COLUMN if punctuated else UNPUNCTUATED_COLUMN
            wrapped = running and reach >= max(FULL * width, narrowest) and width <= WIDEST_COLUMN
        if wrapped and not _opens_item(below) and not _stands_alone(line):
            yield index


def _opens_item(line: str) -> bool:
    # A label such as "Subject:" opens an item only with a capital: prose has colons too.
    match = _ITEM.match(line)
    return bool(match) and not (line[0].islower() and match is not None and match[0][-2:] == ": ")


def _stands_alone(line: str) -> bool:
    """A Markdown heading or a table row."""
    suspect = line[0] == "#" or "   " in line or "\t" in line or "|" in line
    return suspect and bool(_STANDS_ALONE.match(line))


def _is_split(line: str, below: str) -> bool:
    return line[-1] in _HYPHENS and line[-2:-1].isalnum() and below[0].isalnum()


def _joint(line: str, below: str, spelling: "_Spelling") -> str | None:
    """What joins two lines: a space, nothing, or None to take the hyphen away as well."""
    if _is_split(line, below):
        if below.startswith(("and ", "or ")):
            return " "
        start = _letters(line[-2::-1])[::-1]
        return None if start and spelling.is_one_word(start, _letters(below)) else ""
    ideographs = line[-1] >= "\u3040" and unicodedata.east_asian_width(line[-1]) == "W"
    return "" if ideographs and not "\uac00" <= line[-1] <= "\ud7a3" else " "


def _letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""


class _Spelling:
    def __init__(self, text: str, is_known_word: Callable[[str], bool]) -> None:
        self._text = text
        self._is_known_word = is_known_word

    @cached_property
    def _in_text(self) -> set[str]:
        text = unicodedata.normalize("NFKC", self._text).lower().replace(PADDING, "")
        return {word.strip("""'"“”‘’.,;:!?()[]""") for word in set(text.split())}

    def is_one_word(self, start: str, end: str) -> bool:
        start, end = (unicodedata.normalize("NFKC", part).lower() for part in (start, end))
        joined = start + end
        if not end or f"{start}-{end}" in self._in_text:
            return bool(end) and joined in self._in_text
        variants = (joined, joined + "s", joined.removesuffix("s"))
        return not self._in_text.isdisjoint(variants) or self._is_known_word(joined)
