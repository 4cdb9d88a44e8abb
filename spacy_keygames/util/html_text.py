"""Shows a text that holds HTML as prose. A table's cell often does, in an export from a website."""

import html
import re
from collections.abc import Callable

_BLOCKS = "p|div|h[1-6]|[ou]l|li|tr|table|blockquote|pre"
_FORMATTING = f"{_BLOCKS}|br|hr|td|th|tbody|a|b|i|u|em|strong|span|font|code|sub|sup"
# A title may precede it.
_OPENS_AS_HTML = re.compile(rf"(?i)(?:[^\n]*\n\n)?\s*<(?:{_BLOCKS})[ >]")
_BREAK = re.compile(r"(?i)<br ?/?>")
_OPENED = re.compile(rf"(?i)<({_FORMATTING})[ >]")
_CLOSED = re.compile(rf"(?i)</({_FORMATTING})>")
_LINE_END = re.compile(r"(?i)<(?:br ?/?|/(?:p|div|h[1-6]|li|tr|pre))>\n?")
_ANY_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_FORMATTING_TAG = re.compile(rf"(?i)</?(?:{_FORMATTING})(?: [^<>]*=[^<>]*| ?/)?>")
_MARK_AS_REFERENCE = re.compile(r"&(?:#\d{2,5}|quot|apos|nbsp|amp);")


def prose_of_parts(whole: str) -> Callable[[str], str]:
    """What makes prose of any part of this text. Its result must still be escaped for a page."""
    if _OPENS_AS_HTML.match(whole) and whole.rstrip().endswith(">"):
        return lambda part: _without(_ANY_TAG, part)
    # A text that only speaks of a tag, as in "the <div> is empty", does not close it.
    if _BREAK.search(whole) or set(_OPENED.findall(whole)) & set(_CLOSED.findall(whole)):
        return lambda part: _without(_FORMATTING_TAG, part)
    return lambda part: _MARK_AS_REFERENCE.sub(lambda match: html.unescape(match[0]), part)


def _without(tag: re.Pattern[str], source: str) -> str:
    return html.unescape(tag.sub("", _LINE_END.sub("\n", source)))
