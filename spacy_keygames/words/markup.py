"""Takes out the marks that stand inside a phrase, and keeps the text's length as it does."""

import html
import re
from collections import Counter

from .characters import JOINING_DASH, PADDING

_ENTITY = re.compile(r"&(?![lg]t;)(?:[A-Za-z]{2,8}|#\d{1,6}|#[xX][0-9a-fA-F]{1,6});")
_INLINE = r"(?:b|i|u|a|em|strong|span|mark)"
# Emphasis that opens or closes in running text. Before a capital it may end a heading.
_EMPHASIS = re.compile(
    rf"(?:</{_INLINE}>|\*\*?|\]\([^()\s]{{1,300}}\))(?<=\S) (?=[a-z])"
    rf"| (?:<{_INLINE}(?: [^<>]{{1,300}})?>|\*\*?|\[(?=[^\[\]]{{1,80}}\]\())(?=[a-z])"
)
_QUOTED_LINE = re.compile(r"(?m)^(?:> ?)+")
_DASHED_PAIR = re.compile(r"(?<![^\W\d_])[^\W\d_]+–[^\W\d_]+")


def see_through(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(
            lambda match: html.unescape(match[0]).ljust(len(match[0]), PADDING), text
        )
    if "**" in text or "</" in text or "](" in text:
        text = _EMPHASIS.sub(_as_space, text)
    if text[:1] == ">" or "\n>" in text:
        text = _QUOTED_LINE.sub(lambda match: " " * len(match[0]), text)
    return _join_dashed_terms(text) if "–" in text else text


def _as_space(match: re.Match[str]) -> str:
    follows_a_word = match.string[match.start() - 1 : match.start()].isalpha()
    return " ".ljust(len(match[0]), PADDING) if follows_a_word else match[0]


def _join_dashed_terms(text: str) -> str:
    """An en dash joins two names, or a pair that recurs: "Navier–Stokes", "blood–brain"."""
    uses = Counter(map(str.lower, _DASHED_PAIR.findall(text)))

    def joined(match: re.Match[str]) -> str:
        is_term = match[0].istitle() or uses[match[0].lower()] > 1
        return match[0].replace("–", JOINING_DASH) if is_term else match[0]

    return _DASHED_PAIR.sub(joined, text) if uses else text
