import csv
import datetime
import json
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from openpyxl.utils.escape import unescape

from spacy_keygames import extract

TEXT = "The battery life is poor, and the touch screen is slow."
PHRASES = "; ".join(phrase.text for phrase in extract(TEXT))
DAY, MOMENT = datetime.datetime(2026, 5, 4), datetime.datetime(2026, 5, 4, 9, 30, 15)
HEADER = ["Code", "Zip", "Day", "At", "Price", "Ok", "Note", "Text"]
ROWS = [
    ["007", 501, DAY, MOMENT, -2.5, True, "two\nlines", TEXT],
    ["1e5", 12345, DAY, DAY, 3, False, "=1+1", None],
]
FORMATS = {"B": "00000", "C": "dd/mm/yyyy", "E": "0.00%"}


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("June")):
        for row in (HEADER, *ROWS):
            sheet.append(row)
        for column, number_format in FORMATS.items():
            for cell in sheet[column][1:]:
                cell.number_format = number_format
    book.save(tmp_path / "in.xlsx")


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def json_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_a_workbook_comes_back_with_its_sheets_values_and_formats(keygames, workbook, tmp_path):
    keygames("extract", "in.xlsx", "--keep-fields", "-o", "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Sheet", "June"]
    for sheet in book:
        assert list(map(list, sheet.values)) == [
            [*HEADER, "lang", "keyphrases"],
            [*ROWS[0], "en", PHRASES],
            [*ROWS[1], "en", None],
        ]
        assert {column: sheet[f"{column}2"].number_format for column in FORMATS} == FORMATS
        assert sheet["G3"].data_type == "s"


def test_a_workbook_in_the_other_formats(keygames, workbook, tmp_path):
    for suffix in ("csv", "jsonl", "parquet"):
        keygames("extract", "in.xlsx", "--keep-fields", "-o", f"out.{suffix}")
    shown = ["007", "00501", "2026-05-04", "2026-05-04T09:30:15"]
    _, first, second, *_ = csv_rows(tmp_path / "out.csv")
    assert first == [*shown, "-2.5", "True", "two\nlines", TEXT, "en", PHRASES]
    assert second[6] == "'=1+1"
    record = json_rows(tmp_path / "out.jsonl")[0]
    assert list(record.values())[:-1] == [*shown, -2.5, True, "two\nlines", TEXT, "en"]
    typed = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()[0]
    assert typed == record | {"Day": DAY.date(), "At": MOMENT}
    assert "; ".join(phrase["text"] for phrase in typed["keyphrases"]) == PHRASES


def test_parquet_keeps_its_types(keygames, tmp_path):
    table = pyarrow.table(
        {
            "small": pyarrow.array([1, None], pyarrow.int8()),
            "price": pyarrow.array([Decimal("1.10"), None], pyarrow.decimal128(9, 2)),
            "at": pyarrow.array([MOMENT, DAY], pyarrow.timestamp("ms", "Europe/Oslo")),
            "kind": pyarrow.array(["a", "b"]).dictionary_encode(),
            "tags": [["x"], []],
            "raw": [b"\xff", None],
            "text": [TEXT, None],
        }
    )
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    keygames("extract", "in.parquet", "--keep-fields", "-o", "out.parquet")
    back = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert back.drop_columns(["lang", "keyphrases"]).equals(
        pyarrow.parquet.read_table(tmp_path / "in.parquet")
    )


def test_rows_with_other_fields_or_a_fault_keep_their_place(keygames, jsonl, tmp_path):
    rows = [{"n": 1, "text": TEXT}, {"n": "b", "text": None}, {"text": TEXT, "Keyphrases": "mine"}]
    jsonl("in.jsonl", rows)
    for suffix in ("csv", "parquet"):
        done = keygames("extract", "in.jsonl", "--keep-fields", "-o", f"out.{suffix}", status=1)
        assert "line 2" in done.stderr
    assert csv_rows(tmp_path / "out.csv") == [
        ["n", "text", "Keyphrases", "lang", "keyphrases_2"],
        ["1", TEXT, "", "en", PHRASES],
        ["b", "", "", "", ""],
        ["", TEXT, "mine", "en", PHRASES],
    ]
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet")["n"].to_pylist() == ["1", "b", None]


def test_users_text_stays_text_in_every_cell(keygames, jsonl, tmp_path):
    cells = ["=cmd()", "+cmd()", " @x", "#N/A", "a\x1b\r\nb", "_x000D_", "-5", 0.1 + 0.2, 10**18]
    jsonl("in.jsonl", [{"=name": cell, "text": TEXT} for cell in cells])
    for suffix in ("xlsx", "csv"):
        keygames("extract", "in.jsonl", "--keep-fields", "-o", f"out.{suffix}")
    column = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert {cell.data_type for cell in column} == {"s", "n"}
    assert [cell.value for cell in column[:5]] == ["=name", *cells[:4]]
    assert [unescape(column[5].value), *(cell.value for cell in column[7:])] == [
        cells[4],
        "-5",
        0.1 + 0.2,
        str(10**18),
    ]
    guarded = ["'=name", "'=cmd()", "'+cmd()", "' @x", *map(str, cells[3:])]
    assert [row[0] for row in csv_rows(tmp_path / "out.csv")] == guarded
    assert "\x1b" not in keygames("extract", "in.jsonl", "--keep-fields").stdout


def test_a_text_too_long_for_a_cell_is_reported(keygames, jsonl):
    jsonl("in.jsonl", [{"text": TEXT * 1000}])
    done = keygames("extract", "in.jsonl", "--keep-fields", "-o", "out.xlsx", status=1)
    assert "1 cell(s) were cut to Excel's limit of 32,767" in done.stderr


def test_without_the_option_a_sheet_has_a_row_a_phrase(keygames, tmp_path):
    (tmp_path / "a.md").write_text(
        f"# Phone\n\n{TEXT}\n\n## Kessel\n\nDer Wasserkocher ist leider schon kaputt."
    )
    for suffix in ("xlsx", "parquet", "jsonl"):
        keygames("extract", "a.md", "--split", "section", "--top-n", "1", "-o", f"out.{suffix}")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    records = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert [dict(zip(header, row, strict=True)) for row in rows] == records
    for found in (records, json_rows(tmp_path / "out.jsonl")):
        assert [(row["id"], row["section"], row["lang"]) for row in found] == [
            ("a.md#section=1", "Phone", "en"),
            ("a.md#section=2", "Kessel", "de"),
        ]
