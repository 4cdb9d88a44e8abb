"""Excel workbooks: a document a row, from every visible sheet that has the text column."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from spacy_keygames.files.limits import MEGABYTE, check_archive
from spacy_keygames.files.margins import with_margins_marked
from spacy_keygames.files.number_formats import GENERAL, as_shown, has_time_of_day, without_midnight
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.rows import Row
from spacy_keygames.files.source import Source
from spacy_keygames.files.tables import HEADER_SEARCH, Header, find_header, is_blank, no_such_column
from spacy_keygames.registry import readers
from spacy_keygames.util.extras import import_extra

# How the format spells a control character, such as a carriage return.
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")
_HIDDEN = "the sheet '{}' is hidden, and is left out"
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


class Line(NamedTuple):
    """A row of a sheet."""

    values: list[Any]
    number_formats: list[str]


Sheet = tuple[str, Iterator[Line]]


@readers.register("xlsx")
def read_xlsx(source: Source) -> Iterator[Row]:
    return _rows(xlsx_sheets(source), source)


@readers.register("xls")
def read_xls(source: Source) -> Iterator[Row]:
    return _rows(xls_sheets(source), source)


def _rows(sheets: Iterable[Sheet], source: Source) -> Iterator[Row]:
    lacking: dict[str, Unreadable] = {}
    has_table = False
    for name, lines in sheets:
        opening = list(islice(lines, HEADER_SEARCH))
        top = [line.values for line in opening]
        index = find_header(top, source.columns)
        if index is None:
            if not all(map(is_blank, top)):
                lacking[name] = no_such_column(top, source.columns[0])
            continue
        has_table = True
        header = Header(top[index], source.columns)
        dated = _with_plain_dates(chain(opening[index + 1 :], lines), top[index + 1 :])
        body = enumerate(dated, index + 2)
        yield from with_margins_marked(_sheet_rows(name, header, body), source)
    if lacking and not has_table:
        raise next(iter(lacking.values()))
    for name in lacking:
        source.note(f"the sheet '{name}' has no column '{source.columns[0]}', and is left out")


def _with_plain_dates(lines: Iterable[Line], sample: list[list[Any]]) -> Iterator[Line]:
    """Programs give plain dates a format with a time, so a column's own values have to tell."""
    timed = {at for values in sample for at, value in enumerate(values) if has_time_of_day(value)}
    for values, number_formats in lines:
        plain = [
            value if at in timed else without_midnight(value) for at, value in enumerate(values)
        ]
        yield Line(plain, number_formats)


def _sheet_rows(name: str, header: Header, body: Iterable[tuple[int, Line]]) -> Iterator[Row]:
    for number, (values, number_formats) in body:
        if not (is_blank(values) or header.is_repeated_by(values)):
            fields = header.row(number, values, missing=None).fields
            formats = dict(zip(fields, number_formats, strict=False))
            yield Row(number, fields, sheet=name, formats=formats)


def xlsx_sheets(source: Source) -> Iterator[Sheet]:
    openpyxl = import_extra("openpyxl", "excel")
    # It warns of each feature that it would lose if it saved the workbook again.
    warnings.filterwarnings("ignore", module="openpyxl")
    with source.file() as file:
        check_archive(file)
        options = {"read_only": True, "keep_links": False}
        with closing(openpyxl.load_workbook(file, data_only=True, **options)) as book:
            formulas = openpyxl.load_workbook(file, **options) if _is_uncalculated(file) else None
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    source.note(_HIDDEN.format(sheet.title))
                    continue
                rows = _cells(sheet)
                if formulas:
                    rows = map(_or_formulas, rows, _cells(formulas[sheet.title]))
                yield sheet.title, map(_xlsx_line, rows)


def _cells(sheet: Any) -> Iterator[Any]:
    # Many programs state a sheet's size wrongly, and rows past that size would be lost.
    sheet.reset_dimensions()
    return iter(sheet.rows)


def _is_uncalculated(file: IO[bytes]) -> bool:
    """Whether some formula has no stored result, as when a program wrote the workbook."""
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            with archive.open(name) as member:
                while "worksheets/" in name and (block := member.read(MEGABYTE)):
                    if _UNCALCULATED.search(block):
                        return True
    return False


def _or_formulas(cells: Iterable[Any], formulas: Iterable[Any]) -> list[Any]:
    pairs = zip(cells, formulas, strict=True)
    return [
        other if cell.value is None and cell.data_type == "n" else cell for cell, other in pairs
    ]


def _xlsx_line(cells: Iterable[Any]) -> Line:
    line = Line([], [])
    for cell in cells:
        value, number_format = cell.value, GENERAL
        if isinstance(value, str):
            value = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
        elif value is not None:
            number_format = cell.number_format
        line.values.append(as_shown(value, number_format))
        line.number_formats.append(number_format)
    return line


def xls_sheets(source: Source) -> Iterator[Sheet]:
    xlrd = import_extra("xlrd", "excel")
    with source.file() as file:
        book = xlrd.open_workbook(
            file_contents=file.read(), formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )

    def value_of(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if 0 <= cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            return int(cell.value) if cell.value.is_integer() else cell.value
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value or None

    def line_of(cells: list[Any]) -> Line:
        keys = (book.xf_list[cell.xf_index].format_key for cell in cells)
        formats = [book.format_map[key].format_str or GENERAL for key in keys]
        return Line(list(map(as_shown, map(value_of, cells), formats)), formats)

    for sheet in book.sheets():
        if sheet.visibility:
            source.note(_HIDDEN.format(sheet.name))
        else:
            yield sheet.name, map(line_of, sheet.get_rows())
