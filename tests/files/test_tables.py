import datetime
import io

import openpyxl
import pytest

from benchmarks.samples import TABLES
from spacy_keygames import read
from spacy_keygames.files.labelled import read_labelled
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
    assert "no field 'prodct' (fields: product, text), nor in 49 more" in problem.cause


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
        ("a.txt", "Food, drink\nheat pump\n"),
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
