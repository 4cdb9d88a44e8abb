"""The prose of reStructuredText, as docutils parses it, with Sphinx's additions."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import Any

from spacy_keygames.files.limits import check_count, check_markup
from spacy_keygames.files.prose import Block, Prose, prose_of, single_spaced, unwrapped
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers
from spacy_keygames.util.texts import MAX_CHARACTERS

# The time that docutils takes grows with the square of a line's length.
_LONGEST_LINE = 50_000
_SETTINGS = {
    # No other file is opened, and no address.
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "line_length_limit": MAX_CHARACTERS,
}
_NOT_PROSE = frozenset(
    "comment doctest_block footnote_reference citation_reference image label literal_block math "
    "math_block option_group raw substitution_definition substitution_reference target".split()
)
_DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+?) ?::.*\n(?:[ \t]+:[\w-]+:.*\n)*")
_DIRECTIVE_WITHOUT_PROSE = re.compile(
    r"code|auto|toctree|include|raw|math|test|plot|graph|python|jupyter|index|mermaid|image|csv"
)
_ROLE = re.compile(r"(?s):[\w:.+-]+:`[~!]?(.*?)(?:\s*<[^<>]*>)?`")


@readers.register("rst")
def read_rst(source: Source) -> Iterator[Prose]:
    text = source.text()
    check_markup(text)
    check_count(
        max(map(len, text.splitlines()), default=0), _LONGEST_LINE, "characters for one line"
    )
    fields: dict[str, Any] = {}
    blocks = list(_blocks(_parsed(text), fields))
    yield prose_of(blocks, fields.get("title", ""), fields)


def _parsed(text: str) -> Any:
    """The tree as it is written. No reference is resolved, and no substitution expanded."""
    from docutils import frontend, utils
    from docutils.parsers.rst import Parser

    settings = frontend.get_default_settings(Parser)
    vars(settings).update(_SETTINGS)
    document = utils.new_document("", settings)
    Parser().parse(text, document)
    return document


def _blocks(node: Any, fields: dict[str, Any]) -> Iterator[Block]:
    from docutils import nodes

    for child in node.children:
        if child.tagname in _NOT_PROSE:
            continue
        if child.tagname == "system_message":
            yield from _rejected_blocks(child)
        elif child.tagname == "field_list" and _is_at_the_top(child):
            fields.update({name.astext().lower(): body.astext() for name, body in child.children})
        elif isinstance(child, nodes.TextElement):
            lines = [single_spaced(line) for line in _inline_text(child).split("\n")]
            yield Block(unwrapped(lines), child.tagname == "title" and node.tagname == "section")
        else:
            yield from _blocks(child, fields)


def _is_at_the_top(node: Any) -> bool:
    """Whether nothing but the title comes before it."""
    while node.parent is not None:
        before = takewhile(partial(is_not, node), node.parent.children)
        if not all(each.tagname == "title" or each.tagname in _NOT_PROSE for each in before):
            return False
        node = node.parent
    return True


def _rejected_blocks(message: Any) -> Iterator[Block]:
    """docutils knows none of Sphinx's directives, and hands each back inside an error."""
    for child in message.children:
        directive = child.tagname == "literal_block" and _DIRECTIVE.match(child.astext() + "\n")
        if directive and not _DIRECTIVE_WITHOUT_PROSE.search(directive[1]):
            yield from _blocks(_parsed(textwrap.dedent(child.astext()[directive.end() :])), {})


def _inline_text(node: Any) -> str:
    if node.tagname == "#text":
        return str(node.astext())
    if node.tagname == "problematic":
        return _ROLE.sub(r"\1", node.astext())
    return "" if node.tagname in _NOT_PROSE else "".join(map(_inline_text, node.children))
