"""The lines of a PDF page, with its paragraphs found again from their spacing and type size."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

# Type that is this many times as large is another kind of text, such as a heading.
_LARGER_TYPE = 1.1
# A gap that is this many times the usual one parts two paragraphs.
_WIDER_GAP = 1.15
_SENTENCE_ENDS = (".", "!", "?", ":", "。")
# Some text, the two matrices that place it, and its type size.
_Run = tuple[str, Any, Any, float]


class Line(NamedTuple):
    text: str
    # Of its longest run of text. The height is counted upwards.
    height: float = 0
    size: float = 0
    opens_paragraph: bool = False


def lines_of(page: Any, contents: Any) -> list[Line]:
    """`contents` are the page's own, which have been unpacked already."""
    whole, runs = _text_and_runs(page, contents)
    lines = [Line(text) for text in whole.split("\n")]
    done = number = longest = 0
    for text, on_page, in_block, size in runs:
        # The text of an embedded form is handed over twice.
        if not whole.startswith(text, done):
            continue
        done += len(text)
        for index, part in enumerate(text.split("\n")):
            number, longest = (number + 1, 0) if index else (number, longest)
            if len(part.strip()) > longest:
                longest = len(part.strip())
                lines[number] = Line(lines[number].text, *_placed(on_page, in_block, size))
    return _with_paragraphs([line for line in lines if line.text.strip()])


def _text_and_runs(page: Any, contents: Any) -> tuple[str, list[_Run]]:
    from pypdf.generic import NameObject

    runs: list[_Run] = []

    def record(text: str, on_page: Any, in_block: Any, _: Any, size: float) -> None:
        runs.append((text, on_page, in_block, size))

    # A drawing is slow to parse, and has neither a block of text nor an embedded form.
    if not any(operator in contents.get_data() for operator in (b"BT", b"Do")):
        return "", runs
    # Lent to the page, which would otherwise unpack them again. Once parsed, they are large.
    contents.forced_encoding = "bytes"
    key = NameObject("/Contents")
    packed, page[key] = page.raw_get(key), contents
    try:
        return page.extract_text(visitor_text=record), runs
    finally:
        page[key] = packed


def _placed(on_page: Any, in_block: Any, size: float) -> tuple[float, float]:
    """The height and the type size on the page, from the matrices that pypdf reports."""
    height = in_block[4] * on_page[1] + in_block[5] * on_page[3] + on_page[5]
    return height, size * math.hypot(*in_block[2:4]) * math.hypot(*on_page[2:4])


def _with_paragraphs(lines: list[Line]) -> list[Line]:
    def gap(above: Line, line: Line) -> float:
        return (above.height - line.height) / line.size if line.size else 0

    inner_gaps = [gap(above, line) for above, line in pairwise(lines) if line.text[0].islower()]
    usual = sorted(inner_gaps)[len(inner_gaps) // 2] if inner_gaps else math.inf

    def opens_paragraph(above: Line, line: Line) -> bool:
        # A formula, too, may widen a gap or change the size.
        if line.text.lstrip()[0].islower() and not above.text.rstrip().endswith(_SENTENCE_ENDS):
            return False
        is_other_type = is_larger(above, line) or is_larger(line, above)
        return is_other_type or gap(above, line) > _WIDER_GAP * usual > 0

    return lines[:1] + [
        line._replace(opens_paragraph=True) if opens_paragraph(above, line) else line
        for above, line in pairwise(lines)
    ]


def is_larger(line: Line, other: Line) -> bool:
    return line.size > _LARGER_TYPE * other.size > 0


def text_of(lines: list[Line]) -> str:
    return "\n".join("\n" * line.opens_paragraph + line.text for line in lines).strip()
