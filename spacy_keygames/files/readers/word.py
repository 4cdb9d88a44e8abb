"""The body of a Word document, with its tables and text boxes, and with changes accepted."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from spacy_keygames.files.limits import MEGABYTE, check_archive
from spacy_keygames.files.prose import Block, Prose, given, is_about, prose_of
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers
from spacy_keygames.util.extras import import_extra

# python-docx holds all of a document's XML as a tree, which takes up to 20 times as much.
_MOST_XML = 60 * MEGABYTE
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PARAGRAPH, _TEXT, _BREAK, _VALUE = f"{_W}p", f"{_W}t", f"{_W}br", f"{_W}val"
# Word puts this where a page began when it last laid the document out.
_PAGE_START = f"{_W}lastRenderedPageBreak"
_MARKS = {f"{_W}tab": "\t", f"{_W}cr": "\n", _BREAK: "\n", f"{_W}noBreakHyphen": "-"}
# The second copy of a text box, for old programs; text that has been moved away; tab stops.
_NOT_SHOWN = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_W}moveFrom",
    f"{_W}tabs",
)
_PAGE_BEFORE = f"{_W}pageBreakBefore"
_BODY_TEXT_LEVEL = "9"
_STYLES_WITHOUT_PROSE = ("toc ", "source code", "html preformatted")


@readers.register("docx")
def read_word(source: Source) -> Iterator[Prose]:
    docx = import_extra("docx", "word")
    with source.file() as file:
        check_archive(file, _MOST_XML)
        document = docx.Document(file)
    blocks = list(_paragraphs(document))
    about = document.core_properties
    prose = prose_of(blocks, fields=given(author=about.author, date=about.created))
    if not prose.title and is_about(about.title, prose.text):
        prose = prose_of(blocks, about.title, prose.fields)
    yield prose


def _paragraphs(document: Any) -> Iterator[Block]:
    body = document.element.body
    for element in list(body.iter(*_NOT_SHOWN)):
        element.clear()
    styles = {each.get(f"{_W}styleId"): each for each in document.styles.element.iter(f"{_W}style")}
    role_of = cache(partial(_role, styles))
    is_laid_out = next(body.iter(_PAGE_START), None) is not None
    for paragraph in body.iter(_PARAGRAPH):
        settings = paragraph.find(f"{_W}pPr")
        is_prose, is_heading = role_of(_setting(settings, "pStyle"))
        text, page_starts = _text(paragraph, is_laid_out)
        if not is_prose:
            text, page_starts = "", [0] * len(page_starts)
        yield Block(text, is_heading or _has_outline_level(settings), page_starts)


def _text(paragraph: Any, is_laid_out: bool) -> tuple[str, list[int]]:
    """A paragraph's text, and where pages start in it. A text box in it has its own paragraphs."""
    has_boxes = paragraph.find(f".//{_PARAGRAPH}") is not None
    text, page_starts = "", []
    for element in paragraph.iter(_TEXT, _PAGE_START, _PAGE_BEFORE, *_MARKS):
        if has_boxes and next(element.iterancestors(_PARAGRAPH)) is not paragraph:
            continue
        text += element.text or "" if element.tag == _TEXT else _MARKS.get(element.tag, "")
        if element.tag == _PAGE_START if is_laid_out else _is_page_break(element):
            page_starts.append(len(text))
    return text, page_starts


def _is_page_break(element: Any) -> bool:
    if element.tag == _PAGE_BEFORE:
        return element.get(_VALUE) not in ("0", "false")
    return element.tag == _BREAK and element.get(f"{_W}type") == "page"


def _role(styles: dict[str, Any], id: str) -> tuple[bool, bool]:
    """Whether a style is for prose, and whether for headings.

    Built-in styles have English names in the file, whatever the language of Word.
    """
    style = styles.get(id)
    if style is None:
        return True, False
    own, base = (
        _setting(each, "name").lower() for each in (style, styles.get(_setting(style, "basedOn")))
    )
    is_named = any(name == "title" or name.startswith("heading ") for name in (own, base))
    is_heading = is_named or _has_outline_level(style.find(f"{_W}pPr"))
    return not own.startswith(_STYLES_WITHOUT_PROSE), is_heading


def _has_outline_level(settings: Any) -> bool:
    return _setting(settings, "outlineLvl") not in ("", _BODY_TEXT_LEVEL)


def _setting(element: Any, name: str) -> str:
    child = None if element is None else element.find(f"{_W}{name}")
    return "" if child is None else str(child.get(_VALUE, ""))
