import csv
import datetime
import io
import json

import openpyxl
import pytest

from spacy_keygames import corpus_keyphrases
from spacy_keygames.cli.main import main
from spacy_keygames.collection.evidence import CLEAR

REVIEWS = [
    {"id": "a", "text": "The battery life is poor.", "product": "phone", "stars": 1, "date": "2023-05-01"},
    {"id": "b", "text": "Great battery life!", "product": "phone", "stars": 4, "date": "2023-06-01"},
    {"id": "c", "text": "The limescale filter broke.", "product": "=kettle", "stars": 1, "date": "2024-05-01"},
    {"id": "d", "text": "A limescale filter, at last.", "stars": 5},
    {"id": "e", "text": "Great battery life!", "product": "phone", "stars": 4, "date": "2024-06-01"},
]  # fmt: skip
OPTIONS = ["--by", "product", "--by", "stars", "--date-field", "date", "--mean-field", "stars"]


def test_every_format_has_the_tables_of_python_and_gaps_are_reported(keygames, jsonl, tmp_path):
    piped = jsonl("in.jsonl", REVIEWS).read_text()
    done = keygames("corpus", *OPTIONS, "--output", "out.json", input=piped)
    assert done.stderr.splitlines() == [
        "keygames: 1 repeat of earlier texts counted once.",
        "keygames: The totals include 1 document with no product.",
        "keygames: The totals include 1 document with no date.",
    ]
    column = {name: [row.get(name) for row in REVIEWS] for name in REVIEWS[0]}
    groups = {"product": column["product"], "stars": map(str, column["stars"])}
    counts = corpus_keyphrases(
        column["text"], column["id"], groups, column["date"], values=column["stars"]
    )
    tables = json.loads((tmp_path / "out.json").read_text())
    assert tables == json.loads(json.dumps(counts.tables()))
    assert {row["key"]: (row["documents"], row["mean"]) for row in tables["topics"][:2]} == {
        "battery life": (2, 2.5),
        "limescale filter": (2, 3),
    }

    keygames("corpus", "in.jsonl", *OPTIONS, "--output", "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert {sheet.title: sheet.max_row - 1 for sheet in book} == {
        name: len(rows) for name, rows in tables.items()
    }
    assert {
        cell.data_type for row in book["groups"] for cell in row if cell.value == "=kettle"
    } == {"s"}

    sheet = keygames("corpus", "in.jsonl", *OPTIONS, "--format", "csv", "--table", "trends").stdout
    assert list(csv.DictReader(io.StringIO(sheet))) == [
        {name: str(value) for name, value in row.items()} for row in tables["trends"]
    ]


def test_a_column_that_a_table_lacks_is_one_message(keygames):
    done = keygames("corpus", "--by", "prodct", input="product,text\na,A pump.\nb,A fan.", status=2)
    assert done.stderr.count("no field 'prodct' (fields: product, text)") == 1


def test_a_workbooks_own_dates_give_trends(keygames, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["text", "Date"])
    book.active.append(["A gas boiler.", datetime.datetime(2023, 1, 2, 10, 30)])
    book.active.append(["A heat pump.", datetime.date(2024, 1, 2)])
    book.save(tmp_path / "in.xlsx")
    rising, falling = (
        keygames("corpus", "in.xlsx", "--date-field", "date")
        .stdout.split("Rising")[1]
        .split("Falling")
    )
    assert "heat pump" in rising and "gas boiler" in falling and "gas boiler" not in rising


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by id", "'id' has over 1,000 different values"),
        ("--by prodct", "No document has a value in the field 'prodct'"),
        ("--date-field date", "such as '01/02/2024', do not show whether the day or the month"),
        ("--mean-field text", "No document has a number in the field 'text'"),
        ("--table rising", "needs --date-field"),
    ],
)
def test_a_field_that_will_not_do_gets_one_message(keygames, jsonl, tmp_path, options, message):
    jsonl(
        "in.jsonl", [{"id": n, "text": "A heat pump.", "date": "01/02/2024"} for n in range(2000)]
    )
    (tmp_path / "out.csv").write_text("kept")
    done = keygames("corpus", "in.jsonl", *options.split(), "--output", "out.csv", status=2)
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert (tmp_path / "out.csv").read_text() == "kept"


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--by", "prodct"], "field 'prodct'"), (["--date-field", "date"], "the day or the month")],
)
def test_a_field_is_refused_before_any_extraction(jsonl, capsys, options, message):
    path = jsonl("in.jsonl", [{"text": "A heat pump.", "date": "01/02/2024"}])
    # This table is for English, so to extract would end in another message.
    table = path.with_name("en.df")
    assert main(["fit", str(path), "--lang", "en", "--output", str(table)]) == 0
    failing = ["--lang", "de", "--method", "tfidf", "--set", f"frequencies={table}"]
    assert main(["corpus", str(path), *failing]) == 2
    assert "is for language 'en'" in capsys.readouterr().err
    assert main(["corpus", str(path), *failing, *options]) == 2
    assert message in capsys.readouterr().err


def test_the_printed_groups_are_in_order_and_say_how_sure_they_are(jsonl, capsys):
    texts = {
        10: [f"The battery life is great, {number} days." for number in range(20)],
        2: ["The limescale filter broke.", "A limescale filter and a glass lid."],
        5: [f"A {word}." for word in ("lamp", "fan", "hob", "tap")],
    }
    rows = [{"stars": stars, "text": text} for stars, own in texts.items() for text in own]
    assert main(["corpus", str(jsonl("in.jsonl", rows)), "--by", "stars"]) == 0
    lines = capsys.readouterr().out.splitlines()
    header, _, *body = ([cell.strip() for cell in line.split("|")] for line in lines)
    printed = [dict(zip(header, cells, strict=True)) for cells in body]
    assert list(dict.fromkeys(row["group"] for row in printed)) == ["2", "5", "10"]
    assert [row["text"] for row in printed if row["group"] == "2"] == ["limescale filter"]
    marks = {(float(row["evidence"]) < CLEAR, row["note"]) for row in printed}
    assert marks == {(True, "may be chance"), (False, "")}
