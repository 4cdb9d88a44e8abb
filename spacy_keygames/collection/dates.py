"""Reads dates as people write them."""

import datetime
import re
import unicodedata
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import regex
from dateutil import parser

from .fields import is_missing

DAY, WEEK, MONTH, QUARTER, YEAR, DECADE = "day", "week", "month", "quarter", "year", "decade"

# A time of day, with its zone: "T10:30:00.5+02:00", " at 3:04 PM EST".
_TIME = re.compile(
    r"(?i:T|,? (?:at )?|^)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?i: ?[ap]\.?m\b\.?)?"
    r"(?: ?(?:Z|[A-Z]{2,5}\b))?(?: ?[+-]\d\d?(?::?\d\d)?\b)?(?: \([\w ]+\))?"
)
# Day and month in either order, and then the year.
_NUMERIC = re.compile(r"(?:[^\W\d]+,? )?(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
# A date in figures, whatever stands around it. A short year counts only where there is no other.
_IN_FIGURES = regex.compile(
    r"(?<![\d./-])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?!\d)"
    r"|^(?!.*\d{4})\D*\K\d\d?([-/.])\d\d?\3\d\d(?!\d)"
)
_FORMAT_IN_FIGURES = re.compile(r"%[dmyY]([-/.])%[dmyY]\1%[dmyY]")
_ISO_WEEK = re.compile(r"(?i)(\d{4})[- ]?W(\d\d?)(?:-?([1-7]))?")
# Excel's "Jul-18".
_MONTH_AND_SHORT_YEAR = re.compile(r"([A-Za-z]{3,9})[-' ]+(\d\d)")
_QUARTER = re.compile(r"(?i)(?P<year>\d{4})[- ]?Q(?P<n>[1-4])|Q(?P<m>[1-4])[-/ ](?P<of>\d{4})")
# A year, a word and little else. It keeps other text from the slow search through languages.
_MAY_NAME_A_MONTH = re.compile(r"(?=.*(?:[^\W\d]{2}|[^ -~]))(?=.*(?<!\d)(?:19|20)\d\d(?!\d)).{,40}")
_PLAIN_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_YEAR_AND_MONTH = re.compile(r"(?:19|20)\d\d\.?(?:0[1-9]|1[0-2])")
_LONGEST_DATE = 100
_MONTHS = 12
_YEARS = range(1000, 3000)
# Excel counts days from its own zero. These are the years 1927 to 2118.
_EXCEL_DAYS, _EXCEL_ZERO = range(10_000, 80_000), datetime.date(1899, 12, 30)
_UNIX_SECONDS = range(10**8, 10**10)
_UNIX_UNITS_A_SECOND = (1, 10**3, 10**6, 10**9)
# Where two readings differ, the text left that part out. Both are leap years with long months.
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2)


class Date(NamedTuple):
    day: datetime.date
    # The shortest period that it can be placed in: "2024" is in no month.
    precision: str = DAY


def date_text(value: Any) -> str | datetime.date | None:
    """A date less its time of day, so that a field has few distinct values to read."""
    if is_missing(value):
        return None
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    return _without_time(unicodedata.normalize("NFKC", str(value)[:_LONGEST_DATE]))


def _without_time(text: str) -> str:
    rest = " ".join(_TIME.sub(" ", " ".join(text.split())).split()) or text
    in_figures = _IN_FIGURES.search(rest)
    return in_figures[0] if in_figures else rest


def read_dates(values: list[Any], format: str | None) -> list[Date | None]:
    """Each of a field's distinct values as a date, or None. `format` is that of `strptime`."""
    if format:
        format = date_part_of(format)
    formatted = [_by_format(value, format) if format else None for value in values]
    others = [value for value, date in zip(values, formatted, strict=True) if not date]
    day_first = _is_day_first([value for value in others if isinstance(value, str)], format)
    return [date or _read(value, day_first) for value, date in zip(values, formatted, strict=True)]


def readable_dates(values: list[Any], format: str | None) -> list[Date | None]:
    """As `read_dates`, but it is an error if there are values and none is a date."""
    dates = read_dates(values, format)
    given = [value for value in values if value is not None]
    if given and not any(dates):
        raise ValueError(
            f"None of the dates, such as {given[0]!r}, could be read. Give their format, such "
            "as '%d/%m/%Y', with --date-format, or in Python with date_format."
        )
    return dates


def date_part_of(format: str) -> str:
    """A format less its time of day, as the values are."""
    if not re.search("%[Yy]", format):
        raise ValueError(f"A date format needs a year, as in '%d/%m/%Y', and {format!r} has none.")
    if in_figures := _FORMAT_IN_FIGURES.search(format):
        return in_figures[0]
    without_time = re.sub(
        r"(?:T|,? (?:at )?|^)%[HI]:%M(?::%S(?:[.,]%f)?)?(?: ?%[pzZ]|Z)*", " ", format
    )
    return " ".join(without_time.split())


def _by_format(value: Any, format: str) -> Date | None:
    try:
        day = datetime.datetime.strptime(value, format).date()
    except (TypeError, ValueError, re.error):
        return None
    has_day, has_month = re.search("%[dj]", format), re.search("%[mbB]", format)
    return Date(day, DAY if has_day else MONTH if has_month else YEAR)


def _is_day_first(texts: list[str], format: str | None) -> bool:
    """One date such as 31/01/2024 settles the order for the whole field."""
    if format and "%d" in format and "%m" in format:
        return format.index("%d") < format.index("%m")
    matches = [match for text in texts if (match := _NUMERIC.fullmatch(text))]
    orders = {
        day_first
        for match in matches
        for day_first in (True, False)
        if _numeric(match, day_first) and not _numeric(match, not day_first)
    }
    if len(orders) == 1:
        return orders.pop()
    for match in matches:
        first, second = _numeric(match, True), _numeric(match, False)
        if first != second and (orders or (first and second)):
            raise ValueError(
                f"The dates, such as {match[0]!r}, do not show whether the day or the month comes "
                "first. Give their format, such as '%d/%m/%Y' or '%m/%d/%Y', with --date-format, "
                "or in Python with date_format."
            )
    return True


def _numeric(match: re.Match[str], day_first: bool) -> Date | None:
    day, month = (match[1], match[2]) if day_first else (match[2], match[1])
    year = "%Y" if len(match[3]) > 2 else "%y"
    return _by_format(f"{day} {month} {match[3]}", f"%d %m {year}")


def _read(value: Any, day_first: bool) -> Date | None:
    if not isinstance(value, str):
        return value and Date(value)
    if match := _NUMERIC.fullmatch(value):
        return _numeric(match, day_first)
    if match := _QUARTER.fullmatch(value):
        first_month = _MONTHS * (int(match["n"] or match["m"]) - 1) // 4 + 1
        date = _by_format(f"{match['year'] or match['of']} {first_month}", "%Y %m")
        return date and Date(date.day, QUARTER)
    if match := _ISO_WEEK.fullmatch(value):
        date = _by_format(f"{match[1]} {match[2]} {match[3] or 1}", "%G %V %u")
        return date and Date(date.day, DAY if match[3] else WEEK)
    if match := _MONTH_AND_SHORT_YEAR.fullmatch(value):
        return _by_format(f"{match[1][:3]} {match[2]}", "%b %y")
    if _YEAR_AND_MONTH.fullmatch(value):
        return _by_format(value.replace(".", ""), "%Y%m")
    if _PLAIN_NUMBER.fullmatch(value):
        return _from_number(int(re.split("[.,]", value)[0]))
    return _in_english(value) or _in_any_language(value)


def _from_number(number: int) -> Date | None:
    if number in _YEARS:
        return Date(datetime.date(number, 1, 1), YEAR)
    if number in _EXCEL_DAYS:
        return Date(_EXCEL_ZERO + datetime.timedelta(number))
    for units in _UNIX_UNITS_A_SECOND:
        if number // units in _UNIX_SECONDS:
            return Date(datetime.datetime.fromtimestamp(number // units, datetime.UTC).date())
    return _by_format(str(number), "%Y%m%d") if len(str(number)) == len("YYYYMMDD") else None


def _in_english(text: str) -> Date | None:
    try:
        one, other = (parser.parse(text, default=each, ignoretz=True) for each in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    if one.year != other.year or one.year not in _YEARS:
        return None
    precision = YEAR if one.month != other.month else MONTH if one.day != other.day else DAY
    return Date(one.date(), precision)


def _in_any_language(text: str) -> Date | None:
    if not _MAY_NAME_A_MONTH.fullmatch(text):
        return None
    found = _parser_of_all_languages().get_date_data(text)
    return found.date_obj and Date(found.date_obj.date(), found.period)


@cache
def _parser_of_all_languages() -> Any:
    """Imported on use, since that is slow."""
    settings = {
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["year", "month"],
        "PREFER_DAY_OF_MONTH": "first",
    }
    return import_module("dateparser").DateDataParser(settings=settings)
