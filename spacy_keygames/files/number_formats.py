"""What a spreadsheet's number format adds to a value: leading zeros, or that it is a whole day."""

import datetime
import re
from typing import Any

GENERAL = "General"
# Such as "00000" for a postcode, or "000\-0000".
_PADDED = re.compile(r"0(?:0|\\?[- ])*0")
_HAS_TIME = re.compile(r"[hHsS](?![^\[]*\])")


def as_shown(value: Any, number_format: str) -> Any:
    """The value as its owner sees it: "00501" and not 501, and a date with no midnight."""
    if type(value) is int and value >= 0 and _PADDED.fullmatch(number_format):
        mask = number_format.replace("\\", "")
        digits = str(value).zfill(mask.count("0"))
        fits = len(digits) == mask.count("0")
        return mask.replace("0", "{}").format(*digits) if fits else digits
    if isinstance(value, datetime.datetime) and not _HAS_TIME.search(number_format):
        return without_midnight(value)
    return value


def has_time_of_day(value: Any) -> bool:
    return isinstance(value, datetime.datetime) and value.time() != datetime.time()


def without_midnight(value: Any) -> Any:
    is_whole_day = isinstance(value, datetime.datetime) and not has_time_of_day(value)
    return value.date() if is_whole_day else value


def as_stored(value: Any, number_format: str) -> Any:
    """The number that `as_shown` had spelt out."""
    if isinstance(value, str) and _PADDED.fullmatch(number_format):
        digits = re.sub("[- ]", "", value)
        if digits.isdecimal() and as_shown(int(digits), number_format) == value:
            return int(digits)
    return value
