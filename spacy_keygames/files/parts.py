"""Cuts a long document into its pages or its sections."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .prose import Prose, single_spaced

PAGE = "page"
SPLITS = (PAGE, "section")


class Part(NamedTuple):
    # Counted from 1, with the parts that hold no text.
    number: int
    # A section's heading. The first page has the document's title.
    title: str
    text: str


def parts_of(prose: Prose, split: str) -> Iterator[Part]:
    """The parts that hold text. A document with no pages or no headings is one part."""
    every = _pages(prose) if split == PAGE else _sections(prose)
    return (part for part in every if part.text)


def has_parts(prose: Prose, split: str) -> bool:
    return bool(prose.pages if split == PAGE else prose.headings)


def _pages(prose: Prose) -> Iterator[Part]:
    bounds = pairwise([*(prose.pages or [0]), len(prose.text)])
    for number, (start, end) in enumerate(bounds, 1):
        yield Part(number, prose.title if number == 1 else "", prose.text[start:end].strip())


def _sections(prose: Prose) -> Iterator[Part]:
    """What stands before the first heading goes under the document's title."""
    end_of_text = (len(prose.text), len(prose.text))
    bounds = pairwise([(0, 0), *prose.headings, end_of_text])
    for number, ((start, end), (next_start, _)) in enumerate(bounds, 1):
        heading = single_spaced(prose.text[start:end]).lstrip("# ") if number > 1 else prose.title
        yield Part(number, heading, prose.text[end:next_start].strip())
