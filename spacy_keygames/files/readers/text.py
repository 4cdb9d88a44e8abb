"""Plain text, exactly as it stands in the file."""

import re
from collections.abc import Iterator

from spacy_keygames.files.prose import Prose
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers
from spacy_keygames.util.texts import MAX_CHARACTERS

_PAGE_BREAK = re.compile("\f")
# As in Markdown, or "Chapter 3" alone between blank lines.
_HEADING = re.compile(
    r"\n(?:(?P<marked>#{1,6} .+)"
    r"|\r?\n *(?P<numbered>(?i:chapter|part|section) (?:\d+|[IVXLC]+)\b.{0,80})(?=\r?\n\r?\n))"
)


@readers.register("text")
def read_text(source: Source) -> Iterator[Prose]:
    text = source.text(MAX_CHARACTERS)
    breaks = [match.end() for match in _PAGE_BREAK.finditer(text)]
    # With a break before it, the first line is found like any other.
    lead = "\n\n"
    spans = (match.span(match.lastgroup or 0) for match in _HEADING.finditer(lead + text))
    headings = [(start - len(lead), end - len(lead)) for start, end in spans]
    yield Prose(text, headings=headings, pages=[0, *breaks] if breaks else ())
