"""Tells wrapped lines from real line breaks, and mends words split at a line's end.

The repaired text has the length of the original, so offsets into one hold for the other.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise

from .characters import PADDING
from .headings import is_heading

# A line is full when the next word would have taken it this near the width of its neighbours.
FULL = 0.9
NEIGHBOURS = 2
# Line widths in characters, counting the word that did not fit.
NARROWEST_COLUMN = 20
RUNNING_LINE = 30
UNPUNCTUATED_COLUMN = 45
WIDEST_COLUMN = 200

# A bullet, a number, or a header such as "Subject:".
_OPENS_A_LINE = re.compile(r"(?:[-*+–—>#]+|\(?(?:\d{1,2}|[a-z])[.)])\s|[•◦▪■●○‣·|]|[A-Z]\w{1,12}: ")
_HEADING = re.compile(r"#+ ")
_SENTENCE_END = re.compile(r"""[.!?。！？।](?:(?<![.!?])|["'”’)\]]*(?:\s|$))""")
_LETTERS = re.compile(r"[^\W\d_]*")
_FIRST_IDEOGRAPH = "\u3000"
# A hyphen before these is left hanging on purpose: "pre- and post-war".
_CONJUNCTIONS = ("and ", "or ")
_HYPHENS = "-‐" + PADDING

WordTest = Callable[[str], bool]


def unwrap(text: str, is_known_word: WordTest, is_name: WordTest) -> str:
    """The text with each wrap turned into a space, so that the breaks left are boundaries."""
    lines = text.splitlines(keepends=True)
    if len(lines) < 2:
        return text
    stripped = list(map(str.strip, lines))
    spelling = _Spelling(text, is_known_word)
    for first, end in _paragraphs(stripped):
        for index in _Paragraph(stripped[first:end], is_name).wraps():
            above = first + index
            line, below = lines[above], lines[above + 1]
            kept = line.rstrip()
            needs_thought = kept[-1] in _HYPHENS or kept[-1] >= _FIRST_IDEOGRAPH
            kept = _mended(kept, stripped[above + 1], spelling) if needs_thought else kept + " "
            lines[above] = kept.ljust(len(line), PADDING)
            if below[0].isspace():
                lines[above + 1] = below.lstrip().rjust(len(below), PADDING)
    return "".join(lines)


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The ranges of two or more lines with no blank one between."""
    closed, first = [*lines, ""], 0
    while first < len(lines):
        end = closed.index("", first)
        if end - first > 1:
            yield first, end
        first = end + 1


class _Paragraph:
    def __init__(self, lines: list[str], is_name: WordTest) -> None:
        text = "\n".join(lines)
        self._lines, self._widths, self._is_name = lines, list(map(len, lines)), is_name
        self._is_punctuated = bool(_SENTENCE_END.search(text))
        # Lines that all open with a capital are a list, unless they make a sentence or are shouted.
        is_running = len(lines) == 2 or lines[-1][-1] in ".!?" or text.isupper()
        self._is_list = not is_running and all(line[0].isupper() for line in lines)

    def wraps(self) -> Iterator[int]:
        """The lines that run on into the next."""
        opens_sentence = True
        for index, (line, below) in enumerate(pairwise(self._lines)):
            continues = self._is_punctuated and below[0].islower()
            if line[-1] in _HYPHENS and _is_split(line, below):
                is_wrap = True
            elif continues:
                is_long = self._widths[index] >= RUNNING_LINE or self._reach(index) >= RUNNING_LINE
                is_wrap = (is_long or self._is_full(index)) and not _is_parted(line, below)
            else:
                is_wrap = self._is_full(index) and not _is_parted(line, below)
                if is_wrap and opens_sentence and self._is_punctuated and below[0].isupper():
                    is_wrap = not is_heading(line, below, self._is_name)
            if is_wrap:
                yield index
            opens_sentence = not is_wrap or line[-1] in ".!?"

    def _reach(self, index: int) -> int:
        """How wide a line would be with the next word on it."""
        below = self._lines[index + 1]
        return self._widths[index] + (below.find(" ") + 1 or len(below) + 1)

    def _is_full(self, index: int) -> bool:
        """Whether the next word would have taken a line as far as its neighbours go."""
        reach = self._reach(index)
        narrowest = NARROWEST_COLUMN if self._is_punctuated else UNPUNCTUATED_COLUMN
        if self._is_list or reach < narrowest:
            return False
        width = max(self._widths[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS + 1])
        return reach >= FULL * width and width <= WIDEST_COLUMN


def _is_parted(line: str, below: str) -> bool:
    """Whether a line is a table's row or a Markdown heading, or the next opens an item."""
    is_row = "\t" in line or "   " in line or ("|" in line and " | " in line)
    if is_row or (line[0] == "#" and _HEADING.match(line)):
        return True
    # Of the lines that open with a small letter, only "a." and "a)" are items.
    may_open = not below[0].islower() or below[1:2] in ".)"
    return may_open and bool(_OPENS_A_LINE.match(below))


def _is_split(line: str, below: str) -> bool:
    return line[-2:-1].isalnum() and below[0].isalnum()


def _mended(line: str, below: str, spelling: "_Spelling") -> str:
    """A line that ends in a hyphen or an ideograph, ready for the next to follow it."""
    if line[-1] not in _HYPHENS:
        is_unspaced = (
            unicodedata.east_asian_width(line[-1]) in "WF" and not "가" <= line[-1] <= "힣"
        )
        return line if is_unspaced else line + " "
    if not _is_split(line, below) or below.startswith(_CONJUNCTIONS):
        return line + " "
    start = _letters(line[-2::-1])[::-1]
    return line[:-1] if start and spelling.is_one_word(start, _letters(below)) else line


def _letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""


class _Spelling:
    def __init__(self, text: str, is_known_word: WordTest) -> None:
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
