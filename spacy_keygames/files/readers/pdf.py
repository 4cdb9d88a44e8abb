"""The text of a PDF, without its running heads, and with its bookmarks as headings."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any

from spacy_keygames.files.limits import LONGEST_SOURCE, MEGABYTE, check_count, check_ratio
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.prose import Prose, given, single_spaced
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers
from spacy_keygames.util.extras import import_extra

from .pdf_lines import Line, is_larger, lines_of, text_of

# A running head or foot is among this many lines at a page's edge, on at least so many pages.
_EDGE_LINES = 2
_FEWEST_PAGES = 3
_TITLE_LINES = 4
# A page of text has some kilobytes of instructions, and pypdf keeps 100 bytes for each byte.
_LARGEST_PAGE = 10 * MEGABYTE
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"\w+")
_LINE = re.compile(r".+")
_SECTION_NUMBER = re.compile(r" *(?:\w+ )?[\dA-Z][\d.]{0,9}:? +")


@readers.register("pdf")
def read_pdf(source: Source) -> Iterator[Prose]:
    pypdf = import_extra("pypdf", "pdf")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with source.file() as file:
        size = file.seek(0, 2)
        try:
            pdf = pypdf.PdfReader(file)
            lines = _without_running_heads(_page_lines(pdf.pages, size, source))
        except pypdf.errors.FileNotDecryptedError as error:
            raise Unreadable("the PDF is encrypted, and locked with a password") from error
        except pypdf.errors.DependencyError:
            import_extra("cryptography", "pdf")
            raise
        if not any(lines):
            raise Unreadable("the PDF has no text; if it is a scan, run OCR on it first")
        stored_title, fields, bookmarks = _details(pdf)
    pages = list(map(text_of, lines))
    title_end = _heading_end(stored_title, pages[0], 0) or len(_in_largest_type(lines[0]))
    title, pages[0] = single_spaced(pages[0][:title_end]), pages[0][title_end:].lstrip()
    # A sentence may run on from page to page, so no blank line parts them.
    ended = [page + "\n" if page else "" for page in pages]
    starts = [0, *accumulate(map(len, ended))]
    text = "".join(ended).removesuffix("\n")
    headings = _headings(pages, starts, bookmarks)
    yield Prose(text, title, fields, headings, starts[:-1])


def _in_largest_type(lines: list[Line]) -> str:
    """The opening paragraph, if it is short and set larger than all the rest of its page."""
    end = next((at for at, line in enumerate(lines) if at and line.opens_paragraph), 0)
    is_title = end <= _TITLE_LINES and all(is_larger(lines[0], line) for line in lines[end:])
    return text_of(lines[:end]) if is_title else ""


def _page_lines(pages: Sequence[Any], file_size: int, source: Source) -> list[list[Line]]:
    texts, pictures, too_large = [], [], []
    expanded = characters = 0
    for number, page in enumerate(pages, 1):
        contents = page.get_contents()
        size = 0 if contents is None else len(contents.get_data())
        expanded += size
        check_ratio(expanded, file_size)
        texts.append(lines_of(page, contents) if 0 < size <= _LARGEST_PAGE else [])
        characters += sum(len(line.text) for line in texts[-1])
        check_count(characters, LONGEST_SOURCE, "characters")
        if size > _LARGEST_PAGE:
            too_large.append(number)
        elif not texts[-1]:
            pictures.append(number)
    if too_large:
        cause = f"past the limit of {_LARGEST_PAGE // MEGABYTE} MB for a page: {_listed(too_large)}"
        if len(too_large) == len(texts):
            raise Unreadable(f"it expands {cause}")
        source.report(f"left out, as it expands {cause}")
    if pictures and len(pictures) < len(texts):
        share = f"{len(pictures)} of {len(texts)} pages have no text"
        source.note(f"{share} ({_listed(pictures)}); if they are scans, run OCR on the file first")
    return texts


def _listed(numbers: list[int]) -> str:
    """Such as "page 1, 4-7"."""
    runs = [list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = (f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs)
    return f"page {', '.join(spans)}"


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops the lines that top or tail most pages, whatever their numbers.

    `words/running_heads.py` serves text that has lost its pages, so it must spare short lines,
    page numbers and titles. Here they can go too, before they part a sentence or pass for a title.
    """

    def shape(line: Line) -> str:
        return _NUMBER.sub("0", line.text.strip())

    def is_prose(line: Line, at: int, count: int) -> bool:
        return _EDGE_LINES <= at < count - _EDGE_LINES or uses[shape(line)] < least

    if len(pages) < _FEWEST_PAGES:
        return pages
    edges = (page[:_EDGE_LINES] + page[-_EDGE_LINES:] for page in pages)
    uses = Counter(shaped for edge in edges for shaped in set(map(shape, edge)))
    least = max(_FEWEST_PAGES, len(pages) / 2)
    kept = [
        [line for at, line in enumerate(page) if is_prose(line, at, len(page))] for page in pages
    ]
    return kept if any(kept) else pages


def _details(pdf: Any) -> tuple[str, dict[str, Any], list[tuple[int, str]]]:
    """The stored title, the fields, and each bookmark's page and heading."""

    def bookmarks(outline: list[Any]) -> Iterator[tuple[int, str]]:
        for item in outline:
            if isinstance(item, list):
                yield from bookmarks(item)
            elif (page := pdf.get_destination_page_number(item)) is not None:
                yield page, str(item.title)

    try:
        about = pdf.metadata or {}
        title, author = (str(about[key]) if key in about else "" for key in ("/Title", "/Author"))
        return title, given(author=author), list(bookmarks(pdf.outline))
    # pypdf raises errors of many types, and a fault in these should not cost the text.
    except Exception:
        return "", {}, []


def _letters(text: str) -> str:
    return "".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def _heading_end(heading: str, page: str, start: int) -> int | None:
    """Where a heading ends, if it fills the lines from `start`. It may follow its number."""
    wanted, number = _letters(heading), _SECTION_NUMBER.match(page, start)
    for first in (start, number.end()) if number else (start,):
        seen = ""
        for line in _LINE.finditer(page, first):
            seen += _letters(line[0])
            if not seen or not wanted.startswith(seen):
                break
            if seen == wanted:
                return line.end()
    return None


def _headings(
    pages: list[str], starts: list[int], bookmarks: list[tuple[int, str]]
) -> list[tuple[int, int]]:
    """Where in the whole text each bookmark's heading stands."""
    found, done = [], 0
    for page, heading in sorted(bookmarks, key=lambda bookmark: bookmark[0]):
        for line in _LINE.finditer(pages[page], max(done - starts[page], 0)):
            if end := _heading_end(heading, pages[page], line.start()):
                done = starts[page] + end
                found.append((starts[page] + line.start(), done))
                break
    return found
