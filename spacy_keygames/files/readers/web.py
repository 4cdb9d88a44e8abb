"""The main content of a web page, as trafilatura finds it."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

from spacy_keygames.files.prose import Block, Prose, given, prose_of, single_spaced
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

from .elements import blocks_under, drop, parse_html

_FURNITURE = (
    "descendant::nav | descendant::dialog | descendant::footer[not(ancestor::blockquote)]"
    " | descendant::*/@role[.='navigation' or .='contentinfo' or .='dialog']/.."
)
# Sphinx and pandoc make their ids of their headings, so "File menu" would pass for a menu.
_SECTIONS_OF_A_MANUAL = (
    "descendant::section[@id]"
    "[starts-with(@class, 'level') or not(@class) and ancestor::*/@role = 'main']"
    " | descendant::div/@class[. = 'section' or starts-with(., 'section level')]/parent::*[@id]"
)
_BOXES = " or ".join(
    f"contains(@class, '{name}') or contains(@id, '{name}')"
    for name in "advert banner breadcrumb consent cookie footer menu nav sidebar".split()
)
_ON_A_SHORT_PAGE = (
    f"(//aside | //form | //button | //noscript | //body/header | //body//*[{_BOXES}])"
    "[not(.//h1 or .//main or .//article)] | //li[a and normalize-space(.) = normalize-space(a)]"
)
_HEADING_OF_CONTENT = "//h1[ancestor::main or ancestor::article or ancestor::*/@role = 'main']"
# trafilatura's own bound. Under it, the library takes the whole page, menus and all.
_SHORTEST_ARTICLE = 250
_NEARLY_ALL = 0.9
# The first part of a title is the name of the site if another is this many times as long.
_SITE_NAME_RATIO = 3
_BESIDE_SITE_NAME = re.compile(r"\s(?:[-|–—·•»]|::)\s")
# For each field, the names that it may have in a page's `meta` and `link` elements.
_META_NAMES = {
    "author": ("author", "article:author"),
    "date": ("article:published_time", "date"),
    "url": ("canonical", "og:url"),
    "description": ("description", "og:description"),
}


@readers.register("html")
def read_html(source: Source) -> Iterator[Prose]:
    yield page_prose(source.text())


def page_prose(html: str) -> Prose:
    tree = parse_html(html)
    meta = _meta(tree)
    title = _title(tree, meta)
    fields = given(
        **{field: meta.get(one) or meta.get(other) for field, (one, other) in _META_NAMES.items()}
    )
    drop(tree, _FURNITURE)
    for section in tree.xpath(_SECTIONS_OF_A_MANUAL):
        del section.attrib["id"]
    blocks = _article(tree)
    if not any(block.is_heading for block in blocks) and _mark_article(tree):
        blocks = _article(tree)
    if sum(len(block.text) for block in blocks) < _SHORTEST_ARTICLE:
        blocks = _short_page(tree) or blocks
    return prose_of(blocks, title, fields)


def _article(tree: Any) -> list[Block]:
    # It warns that it could not download through a proxy, and it is given nothing to download.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    found: Any = trafilatura.bare_extraction(tree, include_comments=False, favor_precision=True)
    return list(blocks_under(found.body)) if found else []


def _mark_article(tree: Any) -> bool:
    """Marks the element that has nearly all the paragraphs, if it has headings or lists too.

    Where a page marks no article, trafilatura takes its paragraphs, and no headings or lists.
    """
    if tree.find(".//article") is not None:
        return False
    lengths: Counter[Any] = Counter()
    for paragraph in tree.iter("p"):
        lengths.update(dict.fromkeys(paragraph.iterancestors(), len(paragraph.text_content())))
    holders = [each for each, length in lengths.items() if length >= _NEARLY_ALL * lengths[tree]]
    holder = max(holders, key=lambda each: len(list(each.iterancestors())), default=None)
    if holder is None or not holder.xpath(".//h1 | .//h2 | .//h3 | ul/li[not(a)] | ol/li[not(a)]"):
        return False
    article = holder.makeelement("article")
    article.extend(list(holder))
    holder.append(article)
    return True


def _short_page(tree: Any) -> list[Block]:
    drop(tree, _ON_A_SHORT_PAGE)
    for element in (tree.find(f".//{tag}") for tag in ("main", "article", "body")):
        if element is not None and (blocks := list(blocks_under(element))):
            return blocks
    return []


def _meta(tree: Any) -> dict[str, str]:
    return {
        name.lower(): single_spaced(each.get("content") or each.get("href") or "")
        for each in tree.iter("meta", "link")
        if (name := each.get("property") or each.get("name") or each.get("rel"))
    }


def _title(tree: Any, meta: dict[str, str]) -> str:
    """The page's heading, or else its title without the site's name."""
    stated = meta.get("og:title") or single_spaced(tree.findtext("head/title") or "")
    site = meta.get("og:site_name", "").casefold()
    parts = [part for part in _BESIDE_SITE_NAME.split(stated) if part.casefold() != site] or [""]
    longest = max(parts, key=len)
    own = parts[0] if _SITE_NAME_RATIO * len(parts[0]) >= len(longest) else longest
    headings = [single_spaced(each.text_content()).strip("#¶ ") for each in tree.iter("h1")]
    # A site may put its own name in a first-level heading too.
    headings = [text for text in headings if text and text.casefold() != site]
    matching = (text for text in headings if own and own.casefold() in text.casefold())
    is_own_heading = len(headings) == 1 and (
        headings[0] not in parts or (headings[0] == parts[0] and tree.xpath(_HEADING_OF_CONTENT))
    )
    return next(matching, headings[0] if is_own_heading else own)
