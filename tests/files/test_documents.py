import csv
import gzip
import io
import json

import pypdf
import pytest
import spacy
from pypdf.generic import ContentStream, DictionaryObject, NameObject
from spacy.tokens import DocBin

from spacy_keygames.files.documents import Document, Reading, read_documents

ROWS = [
    ["id", "title", "text"],
    ["a", "Café", 'A “naïve” piñata; it costs £5, or "less".\nReally.'],
    ["b", "", "Plain | text"],
]
EXPECTED = [Document(id, text, title) for id, title, text in ROWS[1:]]


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, data, **reading):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(read_documents(str(tmp_path / name), Reading(**reading), name))

    return write_and_read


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


def test_an_accent_after_megabytes_of_ascii(read):
    data = ("text\n" + "plain row\n" * 250_000 + "crème brûlée\n").encode("cp1252")
    assert read("a.csv", data)[-1].text == "crème brûlée"


@pytest.mark.parametrize(
    ("lang", "encoding", "text"),
    [
        ("ru", "cp1251", "Общественный транспорт"),
        ("pl", "cp1250", "Zażółć gęślą jaźń"),
        ("zh", "gbk", "医疗保险覆盖门诊费用"),
    ],
)
def test_the_language_settles_the_code_page(read, lang, encoding, text):
    assert read("a.txt", text.encode(encoding), lang=lang) == [Document("a.txt", text)]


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
