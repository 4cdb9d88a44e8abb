"""The flags that a piece's case, digits and symbols set, whatever the language."""

import re

import regex

from .characters import UNSPACED
from .kinds import Flag, Kind, counts_as_word

_UNSPACED = regex.compile(rf"[{UNSPACED}]")
# "S1", "3.11", "2b" and "401(k)".
_NUMERIC_DESIGNATOR = re.compile(
    r"[A-Z]\d{1,2}|\d{1,5}(?:\.\d{1,2}){0,2}[a-z]?|\d[\d.]*(?:\(\w\))+"
)
_DIGIT = re.compile(r"\d")
_SYMBOL = re.compile(r"[+#.&/(_]")


def shape_flags(text: str, kind: int) -> int:
    is_one_character = len(text) == 1
    if not (counts_as_word(kind) or (is_one_character and text.isalpha())):
        return 0
    flags = 0 if text.islower() else case_flags(text)
    if not text.isascii() and _UNSPACED.match(text):
        return flags | Flag.UNSPACED_SCRIPT | (Flag.LETTER if is_one_character else 0)
    if is_one_character and text.upper() != text.lower():
        is_lower_stop_word = kind == Kind.STOP and not flags
        return flags | Flag.LETTER | (0 if is_lower_stop_word else Flag.DESIGNATOR)
    if text.isalpha():
        return flags
    is_initial = len(text) == 2 and text[1] == "."
    return Flag.CAPITAL | Flag.LETTER if is_initial else flags | _mark_flags(text)


def case_flags(text: str) -> int:
    if text.istitle() and text.isalpha():
        return Flag.CAPITAL
    if text.isupper() and len(text) > 1:
        return Flag.UPPER
    flags = Flag.CAPITAL if text[0].isupper() else 0
    # A capital after a hyphen is only title case.
    rest = text.partition("-")[0][1:]
    return flags | Flag.INNER_CAPITAL if rest != rest.lower() else flags


def _mark_flags(text: str) -> int:
    flags = 0
    if _DIGIT.search(text):
        flags |= Flag.DIGIT
        if _NUMERIC_DESIGNATOR.fullmatch(text):
            flags |= Flag.DESIGNATOR
    if "-" in text:
        flags |= Flag.HYPHEN
    if _SYMBOL.search(text):
        flags |= Flag.SYMBOL
    return flags
