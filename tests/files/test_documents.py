import csv
import gzip
import io
import json

import pypdf
import pytest
import spacy
from pypdf.generic import ContentStream, DictionaryObject, NameObject
from spacy.tokens import DocBin

from spacy_keygames.files.documents import Document

ROWS = [
    ["id", "title", "text"],
    ["a", "Café", 'A “naïve” piñata; it costs £5, or "less".\nReally.'],
    ["b", "", "Plain | text"],
]
EXPECTED = [Document(id, text, title) for id, title, text in ROWS[1:]]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def pdf(text=None, password=None):
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(300, 100)
    if text:
        font = DictionaryObject(
            {
                NameObject("/Subtype"): NameObject("/Type1"),
                NameObject("/BaseFont"): NameObject("/Helvetica"),
            }
        )
        fonts = DictionaryObject({NameObject("/F1"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        content = ContentStream(None, writer)
        content.set_data(f"BT /F1 12 Tf 10 50 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\r\n", "\n", "\r"])
def test_csv_as_spreadsheets_save_it(read, encoding, separator, newline):
    rows = [["Export of text, 2026"], [], [" ID", "Title", "TEXT "], ["", "", ""], *ROWS[1:], []]
    data = table(rows, delimiter=separator, lineterminator=newline, quoting=csv.QUOTE_ALL)
    assert read("a.CSV", data.encode(encoding)) == EXPECTED


def test_csv_as_people_type_it(read):
    assert read("a.csv", 'id, text\na, "one, two"\n') == [Document("a", "one, two")]
    assert read("a.csv", "text\none, two; three\n") == [Document("a.csv:1", "one, two; three")]
    assert read("a.tsv", 'id\ttext\na\t"Hello" she said\n') == [Document("a", '"Hello" she said')]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_jsonl_as_windows_saves_it(read, encoding):
    lines = [
        json.dumps(dict(zip(["Id", "TITLE", "Text"], row, strict=True)), ensure_ascii=False)
        for row in ROWS[1:]
    ]
    data = "\r\n\r\n".join(lines).encode(encoding)
    assert read("a.jsonl", data) == read("a.jsonl.gz", gzip.compress(data)) == EXPECTED
    assert read("a.json", f"[\n{','.join(lines)}\n]".encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "text", "plain_rows"),
    [("cp1252", "crème brûlée", 1100), ("cp1251", "Общественный транспорт", 20)],
)
def test_an_accent_after_much_ascii(read, encoding, text, plain_rows):
    data = ("text\n" + ("plain row " * 100 + "\n") * plain_rows + text).encode(encoding)
    assert read("a.csv", data)[-1].text == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Общественный транспорт"),
        ("koi8-r", "Общественный транспорт"),
        ("cp1250", "Zażółć gęślą jaźń"),
        ("iso8859-2", "Pompy ciepła wyprzedziły kotły gazowe. Źródła energii są świetne."),
        ("mac-roman", "The café serves crème brûlée and jalapeño soup."),
        ("mac-roman", "Our new guide – it’s about heat pumps and what they cost to run. " * 40),
        ("cp1252", "It’s good"),
        ("cp1252", "The heat pump costs £5 a day."),
        ("cp1252", "Price: €50 for the boiler"),
        ("gbk", "医疗保险覆盖门诊费用"),
    ],
)
def test_the_encoding_is_detected(read, encoding, text):
    assert read("a.txt", text.encode(encoding)) == [Document("a.txt", text)]


@pytest.mark.parametrize("plain_rows", [0, 1100])
def test_an_early_stray_byte_garbles_no_other_row(read, plain_rows):
    data = (
        b"text\nIt\x92s good\n" + (b"plain row " * 100 + b"\n") * plain_rows + "café\n".encode() * 3
    )
    assert [document.text for document in read("a.csv", data)[-3:]] == ["café"] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_text_that_is_cut_inside_a_letter_is_read_and_its_line_named(read, encoding):
    problem, document = read("a.txt", "The café.\nIt’s the café’".encode(encoding)[:-1])
    assert problem.line == 2 and document.text.startswith("The café.\nIt’s the café")


def test_pdf_and_docbin(read):
    assert read("a.pdf", pdf("Heat pumps")) == [Document("a.pdf", "Heat pumps")]
    data = DocBin(docs=spacy.blank("en").pipe(["One.", "Two."])).to_bytes()
    assert read("a.spacy", data) == [Document("a.spacy:1", "One."), Document("a.spacy:2", "Two.")]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", bytes(range(256)) * 20, "a.txt: it is binary"),
        ("a.pdf", pdf(), "run OCR"),
        ("a.pdf", pdf("Secret", "key"), "locked"),
        ("a.pdf", b"%PDF-1.4 cut", "cannot be read as a PDF"),
        ("a.spacy", b"nonsense", "not a spaCy DocBin"),
        ("a.jsonl.gz", gzip.compress(b"{}")[:12], "a.jsonl.gz: Compressed file ended"),
        ("a.csv", "id;body\n1;x\n", "no column 'text' (columns: id, body)"),
        ("a.csv", "id,body,kind\n1,x,text\n2,y,image\n", "(columns: id, body, kind)"),
        ("a.csv", "text,Text\nx,y\n", "more than one column"),
        ("a.txt", "x " * 5_000_001, "limit of 10,000,000"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_reported(read, name, data, message):
    (problem,) = read(name, data)
    assert message in str(problem)


@pytest.mark.parametrize(
    ("name", "bad", "message"),
    [
        ("a.csv", "2,one, two", "3 cells and the header has 2"),
        ("a.csv", '2,"never closed', "quote that is not closed"),
        ("a.csv", "2", "ends before the column 'text'"),
        ("a.csv", "2,#NAME?", "the spreadsheet's error #NAME?"),
        ("a.jsonl", "{broken", "not valid JSON"),
        ("a.jsonl", "[1]", "expected a JSON object"),
        ("a.jsonl", '{"body": "x"}', "no field 'text' (fields: body)"),
        ("a.jsonl", '{"text": null}', "is null, not text"),
    ],
)
def test_a_bad_row_costs_no_other(read, name, bad, message):
    around = (
        "id,text\n1,first\n%s\n3,last\n"
        if name == "a.csv"
        else '\n{"text": "first"}\n%s\n{"text": "last"}'
    )
    first, problem, last = read(name, around % bad)
    assert (first.text, problem.line, last.text) == ("first", 3, "last")
    assert message in problem.cause


def test_a_stray_byte_costs_one_row(read):
    *good, problem = read("a.csv", ("text\n" + "café\n" * 50).encode() + "café\n".encode("cp1252"))
    assert ({document.text for document in good}, problem.line) == ({"café"}, 52)


def test_a_pdfs_running_heads_are_dropped(read):
    writer = pypdf.PdfWriter()
    for number, body in enumerate(["heat", "pump", "grant"]):
        writer.append(io.BytesIO(pdf(f"Confidential, page {number}) Tj 0 -20 Td ({body}")))
    data = io.BytesIO()
    writer.write(data)
    assert read("a.pdf", data.getvalue())[0].text.split() == ["heat", "pump", "grant"]


def test_a_pdf_with_only_an_owners_password_is_read(read):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf("Heat pumps")))
    writer.encrypt("", "owner", algorithm="AES-256")
    data = io.BytesIO()
    writer.write(data)
    assert read("a.pdf", data.getvalue()) == [Document("a.pdf", "Heat pumps")]


def test_pages_without_text_are_named_and_keep_their_numbers(read):
    writer = pypdf.PdfWriter()
    for body in ("heat", None, None, "pump", None):
        writer.append(io.BytesIO(pdf(body)))
    data = io.BytesIO()
    writer.write(data)
    note, *pages = read("a.pdf", data.getvalue(), split="page")
    assert note.is_note and "3 of 5 pages have no text (page 2-3, 5)" in note.cause
    assert [(each.id, each.page, each.text) for each in pages] == [
        ("a.pdf#page=1", 1, "heat"),
        ("a.pdf#page=4", 4, "pump"),
    ]
