import gzip
import http.server
import io
import threading
import zipfile
import zlib

import pytest

from benchmarks.samples import ARTICLES, TABLES, Article, saved_as

ARTICLE = Article("Pumps", ["Heat pumps work."])
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)
PNG = b"\x89PNG\r\n\x1a\n" + bytes(100)
MEGABYTE = b" " * 1_000_000


def rezipped(data, name, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.png", PNG, "an image (PNG)"),
        ("a.txt", PNG, "an image (PNG)"),
        ("a.svg", "<svg><text>Heat</text></svg>", "an image (SVG)"),
        ("a.mp3", "ID3", "a sound file"),
        ("a.txt", r"{\rtf1 Heat pumps}", "an RTF document"),
        ("a.doc", OLD_OFFICE, "a Word 97 document"),
        ("a.pptx", b"PK\x03\x04\0\0", "a PowerPoint presentation"),
        ("a.css", "p { color: red }", "a style sheet"),
        ("a.docx", OLD_OFFICE, "encrypted"),
        ("a.xlsx", OLD_OFFICE, "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsupported_file_is_refused_by_its_kind(read, name, data, kind):
    (problem,) = read(name, data)
    assert str(problem).startswith(f"{name}: it is {kind}")


@pytest.mark.parametrize("extension", [*ARTICLES, *TABLES, "json", "spacy"])
@pytest.mark.parametrize("data", ["", "\n \n"])
def test_an_empty_file_is_named(read, extension, data):
    problem = read(f"a.{extension}", data)[0]
    assert problem.file == f"a.{extension}" and (data or problem.cause == "it is empty")


@pytest.mark.parametrize("extension", ["docx", "pdf", "xlsx", "xls", "parquet", "ipynb"])
def test_a_file_that_is_cut_short_is_named(read, extension):
    data = saved_as(extension, ARTICLE)
    (problem,) = read(f"a.{extension}", data[: len(data) // 3])
    assert "it is damaged" in problem.cause


@pytest.mark.parametrize(
    ("name", "make"),
    [
        (
            "a.docx",
            lambda: rezipped(
                saved_as("docx", ARTICLE), "word/document.xml", lambda xml: xml + MEGABYTE * 21
            ),
        ),
        (
            "a.xlsx",
            lambda: rezipped(
                saved_as("xlsx", ARTICLE), "xl/styles.xml", lambda xml: xml + MEGABYTE * 21
            ),
        ),
        ("a.pdf.gz", lambda: gzip.compress(b"%PDF-") + gzip.compress(MEGABYTE) * 300),
        ("a.spacy.gz", lambda: gzip.compress(MEGABYTE) * 300),
        ("a.spacy", lambda: zlib.compress(MEGABYTE * 101)),
        ("a.html.gz", lambda: gzip.compress(MEGABYTE) * 3000),
        ("a.csv.gz", lambda: gzip.compress(MEGABYTE) * 3000),
        ("a.json", lambda: '[{"text": "a", "more": [' + '"",' * 5_000_000 + "[]]}]"),
        ("a.ipynb", lambda: '{"cells": [' + "{}," * 5_000_000 + "{}]}"),
        ("a.html", lambda: "<b>" * 1_000_001),
        ("a.md", lambda: "- a\n" * 300_001),
        ("a.rst", lambda: "*a " * 20_000),
        ("a.html", lambda: "<p>Heat</p>" + "<div>" * 5000 + "pumps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(read, name, make):
    (problem,) = read(name, make())
    assert problem.file == name and "the limit of" in problem.cause


def test_json_is_given_up_after_very_many_rows_with_no_text(read):
    document, rows, rest = read("a.json", '[{"text": "a"},' + "{}," * 25_000_000 + "{}]")
    assert document.text == "a" and "the next 499,999 row(s)" in rows.cause
    assert "the limit of 500,000 rows" in rest.cause


@pytest.mark.parametrize(
    "cell", ["x" * 15_000_000, '"' + ("x" * 99 + "\n") * 150_000 + '"'], ids=["plain", "quoted"]
)
def test_an_early_cell_over_the_limit_costs_only_its_row(read, cell):
    problem, last = read("a.csv", f"id,text\n1,{cell}\n2,last\n")
    assert (problem.line, last.text) == (2, "last") and "limit of 10,000,000" in problem.cause


@pytest.fixture
def server():
    """The address of a server on loopback, and the paths that it has been asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}/x", asked
        running.shutdown()


def test_no_reader_follows_a_link_an_include_or_an_entity(read, save, server):
    url, asked = server
    secret = save("secret.txt", "classified")
    doctype = f'<!DOCTYPE x [<!ENTITY a SYSTEM "file://{secret}"><!ENTITY b SYSTEM "{url}">]>'

    def with_entities(xml):
        xml = xml.decode().split("?>")[-1]
        return doctype + xml.replace("Heat pumps", "Heat pumps &a; &b;")

    files = {
        "a.html": f'{doctype}<p>Heat &a; &b;</p><iframe src="{url}"></iframe><img src="{url}">',
        "a.md": f"Heat ![]({url}) {{% include {secret} %}}",
        "a.rst": f"Heat\n\n.. include:: {secret}\n\n.. raw:: html\n   :url: {url}\n\n.. csv-table::\n   :file: {secret}\n",
        "a.docx": rezipped(saved_as("docx", ARTICLE), "word/document.xml", with_entities),
        "a.xlsx": rezipped(saved_as("xlsx", ARTICLE), "xl/sharedStrings.xml", with_entities),
    }
    found = {name: repr(read(name, data)) for name, data in files.items()}
    assert all("Heat" in text or "damaged" in text for text in found.values())
    assert "classified" not in repr(found) and not asked
