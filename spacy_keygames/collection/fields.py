"""The values that come with each document, such as its group and its stars."""

import math
import re
import unicodedata
from array import array
from collections.abc import Hashable
from typing import Any

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints

# The code of a row that has no value.
MISSING = 0
# One number, with any unit or currency around it: "4", "4,5", "$1,299.00", "4 out of 5 stars".
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)[$€£¥]? ?(?P<digits>\d(?:[\d.,]|[ '’](?=\d{3}))*)"
    r"(?: ?(?:/|out of) ?\d+)?(?: ?[%$€£¥★]| [^\W\d]+)?"
)
_DIGIT_SPACING = re.compile(r"[^\d.,]")
_MARKS = {".": ",", ",": "."}


class Column:
    """A value for each row, held as a code. Texts that fold alike are one value."""

    def __init__(self) -> None:
        # As each was first spelt.
        self.values: list[Any] = [None]
        self._code_of: dict[Hashable, int] = {None: MISSING}
        self._codes = array("i")

    @property
    def codes(self) -> Ints:
        return np.array(self._codes, np.intp)

    @property
    def distinct(self) -> int:
        return len(self.values) - 1

    def append(self, value: Hashable) -> None:
        self._codes.append(self._code(value))

    def extend(self, other: "Column") -> None:
        own_codes = np.array([self._code(value) for value in other.values])
        self._codes.extend(own_codes[other.codes].tolist())

    def fill(self, length: int) -> None:
        self._codes.extend([MISSING] * (length - len(self._codes)))

    def _code(self, value: Hashable) -> int:
        plain = folded(value).rstrip(".") if isinstance(value, str) else value
        if plain not in self._code_of:
            self._code_of[plain] = len(self.values)
            self.values.append(value)
        return self._code_of[plain]


def folded(text: str) -> str:
    """The same for texts that differ only in case, spacing or how their letters are encoded."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_missing(value: Any) -> bool:
    """None, blank text, or what NumPy and pandas put in a gap."""
    if value is None or isinstance(value, str):
        return not (value or "").strip()
    try:
        return bool(value != value)
    # pandas' NA is neither equal nor unequal to itself.
    except TypeError:
        return True


def group_name(value: Hashable) -> Hashable:
    return None if is_missing(value) else value


def number_text(value: Any) -> str | float | None:
    """Text is read later, since "1,234" can only be understood beside the field's other values."""
    if is_missing(value):
        return None
    try:
        return folded(value) if isinstance(value, str) else float(value)
    except (TypeError, ValueError):
        return str(value)


def numbers_of(values: list[Any]) -> Floats:
    """Each of a field's distinct values as a number, or NaN."""
    matches = {value: _NUMBER.fullmatch(value) for value in values if isinstance(value, str)}
    digits = {
        value: _DIGIT_SPACING.sub("", match["digits"]) for value, match in matches.items() if match
    }
    shown = {_decimal_mark(each) for each in digits.values()} - {None}
    usual = shown.pop() if len(shown) == 1 else None

    def number(value: Any) -> float:
        if match := matches.get(value):
            mark = _decimal_mark(digits[value]) or usual
            if mark is None and "," in digits[value]:
                raise ValueError(
                    f"The number {value!r} may have a decimal comma or a thousands separator. "
                    "Write the numbers with a decimal point and no separator."
                )
            plain = digits[value].replace(_MARKS[mark or "."], "").replace(",", ".")
            value = match["sign"].replace("−", "-") + plain
        try:
            return float(value) if math.isfinite(float(value)) else math.nan
        except (TypeError, ValueError):
            return math.nan

    return np.array(list(map(number, values)))


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark that a number's own form shows. "1,234" and "12" show none."""
    marks = [mark for mark in digits if mark in _MARKS]
    if not marks:
        return None
    if marks.count(marks[-1]) > 1:
        return _MARKS[marks[-1]]
    return None if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) else marks[-1]
