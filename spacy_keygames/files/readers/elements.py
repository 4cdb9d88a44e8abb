"""The blocks of text in HTML, for the readers of web pages, Markdown and mail."""

from collections.abc import Iterator
from typing import Any

from spacy_keygames.files.limits import MOST_TAGS, check_count
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.prose import Block, single_spaced

# trafilatura calls a heading "head", a line break "lb" and emphasis "hi".
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 head".split())
_LINE_BREAKS = frozenset(("br", "lb"))
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font hi i img ins kbd label mark nobr "
    "q ref ruby s samp small span strike strong sub sup time tt u var wbr".split()
)
_NEVER_PROSE = (
    *("script", "style", "template", "svg", "math", "rt"),
    *("iframe", "object", "canvas", "select", "textarea"),
)
_CODE_AND_MARKS = (
    "descendant::pre[code or @class or parent::*[contains(@class, 'highlight')]]"
    " | descendant::a/@class[.='headerlink' or .='footnote-back']/.."
    " | descendant::sup[a or parent::a[not(text())]]"
)


def parse_html(html: str) -> Any:
    """The tree of a page or a fragment, without its listings of code and its footnote marks."""
    import lxml.html

    check_count(html.count("<"), MOST_TAGS, "tags")
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # As bytes, so that an encoding that the page declares is not applied a second time.
    tree = lxml.etree.fromstring(html.encode(errors="replace"), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Unreadable("its tags are nested past the limit of the parser")
    if tree is None:
        return lxml.html.Element("html")
    drop(tree, _CODE_AND_MARKS)
    return tree


def drop(tree: Any, path: str) -> None:
    """Empties the elements that an XPath finds, and keeps the text after each."""
    for element in tree.xpath(path):
        element.clear(keep_tail=True)


def html_blocks(tree: Any) -> Iterator[Block]:
    body = tree.find("body")
    return iter(()) if body is None else blocks_under(body)


def blocks_under(root: Any) -> Iterator[Block]:
    from lxml import etree

    lines: list[list[str]] = [[]]
    open_headings = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        starts = event == "start"
        if element.tag in _LINE_BREAKS:
            lines += [[]] * starts
        elif element.tag not in _INLINE:
            spaced = (single_spaced("".join(line)) for line in lines)
            if text := (" " if open_headings else "\n").join(spaced).strip():
                yield Block(text, open_headings > 0)
            lines = [[]]
        if element.tag in _HEADINGS:
            open_headings += 1 if starts else -1
        if starts and element.tag in _NEVER_PROSE:
            walk.skip_subtree()
        else:
            lines[-1].append((element.text if starts else element.tail) or "")
