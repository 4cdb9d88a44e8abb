"""The prose of Markdown, without its code, its pictures and the marks of site generators."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import Any

from spacy_keygames.files.limits import check_markup
from spacy_keygames.files.prose import Block, Prose, prose_of, single_spaced, unwrapped
from spacy_keygames.files.rows import folded
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

from .elements import html_blocks, parse_html
from .front_matter import split_front_matter

# Where there is no body, as in a list of papers, one of these fields stands for it.
_SUMMARIES = ("summary", "description", "excerpt")
_TEMPLATE_MARKS = re.compile(
    r"\{%-? *(highlight|comment)\b(?:(?!\{%-? *\1).)*?\{%-? *end\1 *-?%\}"
    r"|\{%(?>[^%{]|\{(?!%)|%(?!\})){0,2000}+%\}|\{\{[^{}]{0,2000}+\}\}",
    re.DOTALL,
)
# A footnote's mark, and attributes such as "{#intro}".
_BRACKETED_MARKS = re.compile(r"\[\^[\w-]++\]:?|\{[:#.][^{}\n]{0,200}+\}")
# A box to tick, what opens a note or a warning, and the imports of MDX.
_LINE_MARKS = re.compile(
    r"\[(?:[ xX]|![A-Z]++|TOC)\]|(?::{3,}+|!!!|\?\?\?\+?) ?[\w{}-]*+"
    r"|(?:import .* from ['\"]|export (?:const|default) ).*"
)
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+]++;base64,[\w+/=]++")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}+\|)?([^\[\]|]{1,200}+)\]\]")
# MyST puts notes and warnings between fences.
_PROSE_FENCE = re.compile(
    r"\{(?:admonition|attention|caution|danger|hint|important|note|seealso|tip|warning)\}"
)
_SENTENCE = re.compile(r"\b(?:\w++,?\s){4}\w++[.!?](?:\s|\Z)|[。！？]")
_CODE_MARK = re.compile(r"[{}=]|;$|^\s*+(?:#|//|\$|>>>)", re.MULTILINE)
_LINE_BREAK_TAG = re.compile(r"(?i)</?(?:br|p|li|div|td)\b")


@readers.register("markdown")
def read_markdown(source: Source) -> Iterator[Prose]:
    fields, body = split_front_matter(source.text().replace("\r\n", "\n").replace("\r", "\n"))
    texts = {name: value for name, value in folded(fields).items() if isinstance(value, str)}
    blocks = [*markdown_blocks(texts.get("abstract", "")), *markdown_blocks(body)]
    blocks = blocks or [Block(texts[name]) for name in _SUMMARIES if name in texts][:1]
    yield prose_of(blocks, texts.get("title", ""), fields)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def markdown_blocks(text: str) -> Iterator[Block]:
    text = _EMBEDDED_PICTURE.sub("", text)
    check_markup(text)
    text = _TEMPLATE_MARKS.sub("", text) if "{" in text else text
    in_heading = False
    for token in _parser().parse(text) if text else ():
        if token.type in ("heading_open", "heading_close"):
            in_heading = token.type == "heading_open"
        elif token.type == "inline" and (prose := _inline_text(token.children)):
            yield Block(prose, in_heading)
        elif token.type == "html_block":
            yield from html_blocks(parse_html(token.content))
        elif token.type in ("fence", "code_block") and _holds_prose(token):
            yield from markdown_blocks(textwrap.dedent(token.content))


def _holds_prose(token: Any) -> bool:
    """Prose is often indented like code, or follows a line of tildes that only rules off."""
    if token.type == "fence":
        first_line, end_line = token.map
        if end_line - first_line - 1 <= len(token.content.splitlines()):
            # The fence is never closed, and so has taken all the rest.
            return bool(_SENTENCE.search(token.content))
        if token.info.strip() or token.markup.startswith("`"):
            return bool(_PROSE_FENCE.match(token.info))
    return 2 * len(_SENTENCE.findall(token.content)) > len(_CODE_MARK.findall(token.content))


def _inline_text(tokens: list[Any]) -> str:
    lines = [[""]]
    for token in tokens:
        if token.type in ("text", "code_inline"):
            lines[-1].append(token.content)
        elif token.type == "softbreak":
            lines.append([])
        elif token.type == "hardbreak" or _LINE_BREAK_TAG.match(token.content):
            lines[-1].append("\n")
    text = unwrapped(["".join(line) for line in lines])
    if "[" in text or "{" in text:
        text = _WIKI_LINK.sub(r"\1", _BRACKETED_MARKS.sub("", text))
    return "\n".join(map(_without_opening_mark, text.split("\n"))).strip()


def _without_opening_mark(line: str) -> str:
    mark = _LINE_MARKS.match(line)
    return single_spaced(line[mark.end() :] if mark else line)
