import datetime
import io
import json

import openpyxl
import pyarrow.parquet
import pytest

from benchmarks.samples import TABLES
from spacy_keygames import read
from spacy_keygames.files.documents import Document
from spacy_keygames.files.labelled import labelled_from_rows, read_labelled
from spacy_keygames.files.lists import read_list

TEXTS = ["The battery life is poor.", "The limescale filter broke."]
ROWS = f"1,{TEXTS[0]}\n2,{TEXTS[1]}\n"


def texts(items):
    return [item.text for item in items]


@pytest.mark.parametrize(
    "above",
    [
        "Text\n\n",
        "Text\n",
        "Text,\n,\n",
        "sep=,\n",
        "Exported by,Desk\n",
        "Reviews\nDate,2026-05-04\n\n",
    ],
)
def test_a_title_is_not_taken_for_the_header(read, above):
    assert texts(read("a.csv", f"{above}id,text\n{ROWS}")) == TEXTS


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("key,type,body,sent\nm-a,text,The battery is poor.,2024-01-03\n", "key, type, body, sent"),
        ("type;body\ntext;Hello\nimage;Photo\n", "type, body"),
        ("type,body,note\nimage,Photo,\ntext,Hello,\n", "type, body, note"),
        ("id,kind,2023,2024\n1,text,5,6\n", "id, kind, 2023, 2024"),
        (f"Text\n\nid,body\n{ROWS}", "id, body"),
    ],
)
def test_a_cell_that_says_text_is_not_a_header(read, table, columns):
    (problem,) = read("a.csv", table)
    assert f"no column 'text' (columns: {columns})" in problem.cause


def test_one_column_keeps_its_commas(read):
    assert texts(read("a.csv", "Text\nGood, cheap\nBad, slow\n")) == ["Good, cheap", "Bad, slow"]


@pytest.mark.parametrize("separator", ",;\t")
def test_two_stray_quotes_swallow_no_rows(read, separator):
    cells = ['"Best kettle ever', "The battery is poor", 'The screen is 6"', "The cable broke"]
    table = "".join(f"{id}{separator}{cell}\n" for id, cell in enumerate(["text", *cells]))
    note, *documents = read("a.csv", table.replace("0", "id"))
    assert (note.line, texts(documents)) == (2, cells)


@pytest.mark.parametrize("cell", ["Hello\nThanks, Bob", "Sizes:\n1, 2\n3, 4", "one\n\ntwo,three"])
def test_a_cell_of_several_lines_stays_whole(read, cell):
    assert texts(read("a.csv", f'id,text\n1,"{cell}"\n2,last\n')) == [cell, "last"]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_two_id_columns_are_refused(read, extension):
    (problem,) = read(f"a.{extension}", TABLES[extension]([("id", "text", "ID"), (1, "x", 2)]))
    assert "more than one column 'id'" in problem.cause


@pytest.mark.parametrize("extension", ["csv", "jsonl", "xlsx", "parquet"])
def test_a_mistyped_field_is_one_message(read, extension):
    data = TABLES[extension]([("product", "text"), *[("kettle", "x")] * 50])
    (problem,) = read(f"a.{extension}", data, id_field="prodct")
    assert "no field 'prodct' (fields: product, text); so too in the next 49 row" in problem.cause


@pytest.mark.parametrize("name", ["a.txt", "a"])
@pytest.mark.parametrize(
    ("data", "field"),
    [
        (f"id,text\n{ROWS}", "text"),
        (f"id,text\n{ROWS}".replace(",", "\t").encode("utf-16"), "text"),
        (f"Reviews\n\nid;Body\n{ROWS}".replace(",", ";"), "body"),
        (f"id, body\n{ROWS}", "body"),
        (f"id, text\n{ROWS}", "text"),
        (f"Key,Details\nnumber,text\n{ROWS}", "text"),
        ("body\n" + "\n".join(TEXTS), "body"),
        (f'[{{"text": "{TEXTS[0]}"}},\n {{"text": "{TEXTS[1]}"}}]', "text"),
    ],
)
def test_a_table_is_known_without_its_extension(read, name, data, field):
    assert texts(read(name, data, text_field=field)) == TEXTS


@pytest.mark.parametrize(
    "prose",
    [
        "Images, text, video\nWe like this, that, and more.\n",
        "Text\n\nHeat pumps work.\n",
        "Ann\tHello there\nBob\tGood morning\nAnn\tShall we start\n",
        "|id|text|\n|--|--|\n|1|Heat pumps|\n",
        "Our data has this form:\n\nid,text\n1,Heat pumps\n",
        "[1] Heat pumps work.\n{braces} too\n",
    ],
)
def test_prose_is_not_taken_for_a_table(read, prose):
    assert texts(read("a.txt", prose)) == [prose]


def test_a_workbook_as_people_keep_it(read):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Read me"])
    sheet = book.create_sheet("May")
    for row in (
        ["Reviews"],
        [],
        [None, "ID", "Text", "Day"],
        [None, 7, TEXTS[0], datetime.date(2026, 5, 4)],
        [],
        [None, 8, 10],
        [None, 9],
    ):
        sheet.append(row)
    sheet["B4"].number_format = "000"
    file = io.BytesIO()
    book.save(file)
    *documents, note = read("a.xlsx", file.getvalue(), keeps_fields=True)
    assert [(each.id, each.text) for each in documents] == [("007", TEXTS[0]), (8, "10"), (9, "")]
    assert documents[0].fields["Day"] == datetime.date(2026, 5, 4)
    assert note.is_note and "'Notes' has no column 'text'" in note.cause


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", 'term\n"Food, drink"\nheat pump\n'),
        ("a.csv", "Food, drink\r\nheat pump\r\n\r\n"),
        ("a.csv", ',phrase\n0,"Food, drink"\n1,heat pump\n'),
        ("a.csv", "Nr;Begriff\n1;Food, drink\n2;heat pump\n"),
        ("a.csv", "Food, drink;12\nheat pump;3\n"),
        ("a.csv", "Our list;\n;\nSource;Keywords\nweb;Food, drink\nweb;heat pump\n"),
        ("a.csv", '"Food, drink",heat pump'),
        ("a.csv", "sep=;\n# Exported in May\nterm\nFood, drink\nheat pump\n"),
        ("a.csv", "What;How often\nterm;count\nFood, drink;3\nheat pump;4\n"),
        ("a.csv", "```csv\nterm\nFood, drink\nheat pump\n```\n"),
        ("a.csv", 'term\n"Food, drink"\n"heat\npump"\n'),
        ("a.csv", "term;count\nFood, drink;3\nheat pump;4\nTotal;7\n"),
        ("a.txt", "Food, drink\nheat pump\n"),
        ("a.txt", "```\n1. Food, drink\n2. heat pump\n```"),
        ("a.txt", "id\tTerm\r\n1\tFood, drink\r\n2\theat pump\r\n".encode("utf-16")),
        ("a.xlsx", TABLES["xlsx"]([("Terms",), ("Food, drink",), (), ("heat pump",)])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_as_people_save_it(save, name, data):
    assert read_list(save(name, data)) == ["Food, drink", "heat pump"]


def test_a_text_file_of_phrases_split_by_commas(save):
    assert read_list(save("a.txt", "oil, gas\ncoal, peat\nwood")) == [
        "oil",
        "gas",
        "coal",
        "peat",
        "wood",
    ]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "cell", ["a b; c", "a b|c", "a b\nc", "a b；c", "['a b', 'c']", '["a b", "c"]', "['a b' 'c']"]
)
def test_gold_phrases_as_people_part_them(save, extension, cell):
    data = TABLES[extension]([("ID", "Text", "Keyphrases"), ("", "x", cell), ("", "y", "d")])
    documents = read_labelled(save(f"gold.{extension}", data))
    assert [document.keyphrases for document in documents] == [[["a b"], ["c"]], [["d"]]]


@pytest.mark.parametrize("opening", ["It sold 12,000 pumps", "Pumps, fans,and more, too"])
def test_a_quoted_text_of_several_lines_stays_one_cell(tmp_path, opening):
    text = f"{opening}\nand 3,500 boilers"
    (tmp_path / "in.csv").write_text(f'text,year\n"{text}",2020\n')
    assert [document.text for document in read(tmp_path / "in.csv")] == [text]


@pytest.mark.parametrize(
    "text", ["Will it matter?\n\nI am a citizen,I left", "Will it matter?\nI live in Oslo,I left"]
)
def test_prose_whose_lines_look_like_rows_stays_one_cell(read, text):
    note, document = read("a.csv", f'product,text\nvisa,"{text}"\n')
    assert document.text == text and note.is_note and note.line == 2


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_units_and_totals_are_named_and_keep_their_places(read, extension):
    rows = [(None, "kg", None), (1, 2, TEXTS[0]), (2, 3, "Total"), ("Total", 5, None)]
    data = TABLES[extension]([("id", "weight", "text"), *rows])
    units, *documents, totals = read(f"a.{extension}", data)
    assert texts(documents) == [TEXTS[0], "Total"]
    assert [(note.line, note.is_note) for note in (units, totals)] == [(2, True), (5, True)]
    kept = [
        each for each in read(f"a.{extension}", data, keeps_fields=True) if type(each) is Document
    ]
    assert [str(each.fields["weight"]) for each in kept] == ["kg", "2", "3", "5"]


def test_a_column_without_any_text_is_named(read):
    assert "column 'text' is empty" in read("a.csv", "id,text\n1,\n2,\n")[-1].cause


RECORDS = [{"id": float(id), "text": text} for id, text in enumerate(TEXTS, 1)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f"```csv\nid,text\n{ROWS}```\n"),
        ("a.json", f"```json\n{json.dumps(RECORDS, indent=2)}\n```"),
        ("a.json", json.dumps(RECORDS)[:-1] + ",]"),
        ("a.json", "\n".join(json.dumps(record, indent=2) for record in RECORDS)),
        ("a.json", json.dumps({"count": 2, "data": RECORDS})),
    ],
)
def test_rows_as_other_programs_hand_them_over(read, name, data):
    assert [(str(each.id), each.text) for each in read(name, data)] == list(
        zip("12", TEXTS, strict=True)
    )


@pytest.mark.parametrize("lost", [1, 9])
def test_a_json_array_that_is_cut_short_gives_its_first_rows_and_is_named(read, lost):
    first, *_, problem = read("a.json", json.dumps(RECORDS)[:-lost])
    assert first.text == TEXTS[0] and problem.file == "a.json" and not problem.is_note


def test_rows_with_one_fault_are_one_message(read):
    (problem,) = read("a.jsonl", "1\n" * 50)
    assert problem.cause.endswith("not int; so too in the next 49 row(s)")


def test_a_parquet_file_that_repeats_one_long_text_is_refused(save):
    column = pyarrow.DictionaryArray.from_arrays([0] * 100_000, ["heat " * 4_000_000])
    file, problems = io.BytesIO(), []
    pyarrow.parquet.write_table(pyarrow.table({"text": column}), file, store_schema=False)
    assert not list(read(save("a.parquet", file.getvalue()), problems=problems))
    assert "it expands past the limit" in problems[-1].cause


def test_a_phrase_that_only_looks_like_a_total_stays(save):
    assert read_list(save("a.csv", "term,count\nShell,4\nTotal,3\n")) == ["Shell", "Total"]


def test_a_list_is_found_among_the_sheets_of_a_workbook(save):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported in May"])
    book.create_sheet("List").append(["heat pump"])
    book.save(file)
    with pytest.raises(ValueError, match="several sheets"):
        read_list(save("a.xlsx", file.getvalue()))
    book["List"].insert_rows(1)
    book["List"]["A1"] = "Term"
    book.save(file := io.BytesIO())
    assert read_list(save("a.xlsx", file.getvalue())) == ["heat pump"]


def test_a_gap_in_the_titles_of_labelled_rows_adds_no_word():
    rows = [
        {"title": title, "text": "Heat pumps.", "keyphrases": ["heat pumps"]}
        for title in ("Homes", float("nan"), None)
    ]
    texts = [document.text for document in labelled_from_rows(rows)]
    assert texts == ["Homes\n\nHeat pumps.", "Heat pumps.", "Heat pumps."]


def test_a_workbooks_ids_are_the_row_numbers_that_it_shows(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    for sheet in (book.active, book.create_sheet("June")):
        for number, text in ((3, "text"), (4, TEXTS[0]), (6, TEXTS[1])):
            sheet.cell(number, 1, text)
            sheet.cell(number, 2, "keyphrases")
    book.save(path)
    ids = [f"{path}:{place}" for place in ("4", "6", "June!4", "June!6")]
    assert [each.id for each in read(path)] == [each.id for each in read_labelled(path)] == ids


def test_a_column_with_no_time_of_day_holds_dates_whatever_its_format(read):
    day, noon = datetime.datetime(2018, 7, 31), datetime.datetime(2018, 7, 31, 12)
    data = TABLES["xlsx"]([("text", "day", "at"), (TEXTS[0], day, day), (TEXTS[1], day, noon)])
    first, _ = read("a.xlsx", data, keeps_fields=True)
    assert (first.fields["day"], first.fields["at"]) == (day.date(), day)
