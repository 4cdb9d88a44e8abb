"""The readers: their time beside their parsers', what they find, and a large table's round trip.

Usage: python -m benchmarks.readers speed|same|encodings|tables
       python -m benchmarks.readers pages|theses FOLDER

`same` needs LibreOffice. FOLDER is a clone of github.com/scrapinghub/article-extraction-benchmark
for `pages`, and of github.com/smolPixel/French-keyphrase-generation for `theses`.
"""

import csv
import datetime
import email
import email.policy
import gzip
import json
import mailbox
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice, product
from pathlib import Path
from time import process_time
from typing import Any

from spacy_keygames import extract, extract_many, read
from spacy_keygames.cli.main import main as keygames

from .common import in_fresh_process, peak_memory, percent, publish, texts
from .samples import ARTICLES, TABLES, Article, saved_as

ARTICLE_COUNT, ROW_COUNT, PAGE_COUNT = 100, 2000, 60
ROUNDS = 5
TABLE_SIZES = (20_000, 100_000)
TEXT_LENGTHS = (60, 300, 3000)
PLAIN_CHARACTERS = 30_000


def written_in(codes: str) -> str:
    return " ".join(f"written_{code}" for code in codes.split())


ENCODINGS = [
    ("English", "blog alexa travel", "cp1252"),
    ("English", "blog alexa travel", "mac-roman"),
    ("Western European", written_in("fr de es pt it nl sv da fi nb"), "cp1252 mac-roman cp850"),
    ("Central European", written_in("pl cs sk hr sl hu"), "cp1250 iso8859-2"),
    ("Cyrillic", written_in("ru uk bg"), "cp1251 koi8-u cp866"),
    ("Japanese", written_in("ja"), "cp932 euc-jp"),
    ("Chinese", written_in("zh"), "gbk"),
]


def articles() -> list[Article]:
    stories = texts("bbc")
    split = (story.splitlines() for story in stories[:: len(stories) // ARTICLE_COUNT])
    paragraphs = ([" ".join(line.split()) for line in lines if line.strip()] for lines in split)
    return [Article(title, body) for title, *body in paragraphs][:ARTICLE_COUNT]


def parsers() -> dict[str, tuple[str, Callable[[Path], Any]]]:
    """For each extension, its parser's name, and the least use of it that gets the text."""
    import docutils.core
    import docx
    import markdown_it
    import openpyxl
    import pyarrow.parquet
    import pypdf
    import trafilatura
    import webvtt
    import xlrd

    def text(path: Path) -> str:
        return path.read_text(encoding="utf-8")

    def mail(data: bytes) -> Any:
        message: Any = email.message_from_bytes(data, policy=email.policy.default)
        return message["subject"], message.get_body().get_content()

    def box(path: Path) -> Any:
        with closing(mailbox.mbox(path)) as messages:
            return [mail(messages.get_bytes(key)) for key in messages.iterkeys()]

    def cells(path: Path) -> Any:
        with closing(openpyxl.load_workbook(path, read_only=True)) as book:
            return list(book.active.values)

    def tree(path: Path) -> Any:
        return docutils.core.publish_doctree(text(path), settings_overrides={"report_level": 5})

    def notebook(path: Path) -> Any:
        return [markdown("".join(cell["source"])) for cell in json.loads(text(path))["cells"]]

    def paragraphs(path: Path) -> Any:
        return [each.text for each in docx.Document(str(path)).paragraphs]

    markdown = markdown_it.MarkdownIt().parse
    return {
        "txt": ("none", text),
        "html": ("trafilatura", lambda path: trafilatura.extract(text(path))),
        "md": ("markdown-it-py", lambda path: markdown(text(path))),
        "rst": ("docutils", tree),
        "ipynb": ("json, markdown-it-py", notebook),
        "docx": ("python-docx", paragraphs),
        "pdf": (
            "pypdf",
            lambda path: [each.extract_text() for each in pypdf.PdfReader(path).pages],
        ),
        "eml": ("email", lambda path: mail(path.read_bytes())),
        "mbox": ("mailbox, email", box),
        "srt": ("webvtt-py", lambda path: [cue.text for cue in webvtt.from_srt(str(path))]),
        "vtt": ("webvtt-py", lambda path: [cue.text for cue in webvtt.read(str(path))]),
        "csv": ("csv", lambda path: list(csv.DictReader(text(path).splitlines(keepends=True)))),
        "jsonl": ("json", lambda path: list(map(json.loads, text(path).splitlines()))),
        "xlsx": ("openpyxl", cells),
        "xls": ("xlrd", lambda path: list(xlrd.open_workbook(path).sheet_by_index(0).get_rows())),
        "parquet": ("pyarrow", lambda path: pyarrow.parquet.read_table(path).to_pylist()),
    }


def processor_time(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started


def timing(paths: list[Path], parse: Callable[[Path], Any]) -> list[str]:
    """Microseconds a document, and what the reader adds to the parser and the extraction."""
    found = [document.full_text for document in read(paths)]
    works = (
        lambda: list(map(parse, paths)),
        lambda: list(read(paths)),
        lambda: list(extract_many(found)),
    )
    rounds = [[processor_time(work) for work in works] for _ in range(ROUNDS)]
    parser, reader, extraction = map(min, zip(*rounds, strict=True))
    each = [f"{1e6 * part / len(found):,.0f}" for part in (parser, reader, extraction)]
    return [*each, f"{(reader - parser) / (parser + extraction):+.0%}"]


def speed(folder: Path) -> None:
    stories = articles()
    abstracts = texts("inspec", "train")
    table = [("id", "product", "text")]
    table += [(str(at), "kettle", abstracts[at % len(abstracts)]) for at in range(ROW_COUNT)]
    rows = []
    for extension, (name, parse) in parsers().items():
        if extension in TABLES:
            contents = [TABLES[extension](table)]
        else:
            contents = [saved_as(extension, story) for story in stories]
        contents = [b"".join(contents)] if extension == "mbox" else contents
        paths = [folder / f"{number}.{extension}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        rows.append([f"`.{extension}`", name, *timing(paths, parse)])
    header = ["format", "parser", "parser alone", "reader", "extraction", "reader adds"]
    publish("reader speed", header, rows)


def top_ten(text: str) -> list[str]:
    return [phrase.text for phrase in extract(text)]


def saved_in_each_format(folder: Path, stories: list[Article]) -> Iterator[tuple[str, list[Path]]]:
    def paths(extension: str) -> list[Path]:
        return [folder / f"{number}.{extension}" for number in range(len(stories))]

    for extension in (*ARTICLES, *TABLES):
        for path, story in zip(paths(extension), stories, strict=True):
            path.write_bytes(saved_as(extension, story))
        yield f"`.{extension}`", paths(extension)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
    subprocess.run([*convert, *paths("docx")], check=True, capture_output=True)
    yield "`.pdf`, as LibreOffice makes it from the `.docx`", paths("pdf")


def same(folder: Path) -> None:
    stories = articles()
    expected = [top_ten(f"{story.title}\n\n{story.text}") for story in stories]
    by_result: dict[tuple[int, str], list[str]] = {}
    for name, paths in saved_in_each_format(folder, stories):
        found = [top_ten(document.full_text) for document in read(paths)]
        pairs = list(zip(found, expected, strict=True))
        shared = sum(len(set(one) & set(other)) for one, other in pairs) / sum(map(len, expected))
        result = sum(one == other for one, other in pairs), percent(shared, 1)
        by_result.setdefault(result, []).append(name)
    rows = [
        [", ".join(names), *result] for result, names in sorted(by_result.items(), reverse=True)
    ]
    publish("same article", ["formats", "identical lists", "% of phrases shared"], rows)


def pages(folder: Path, source: str) -> None:
    truth = json.loads(Path(source, "ground-truth.json").read_text(encoding="utf-8"))
    names = sorted(truth)[:PAGE_COUNT]
    paths = [folder / f"{name}.html" for name in names]
    for path in paths:
        path.write_bytes(gzip.decompress(Path(source, "html", f"{path.name}.gz").read_bytes()))
    publish_share_inside("web pages", paths, [truth[name]["articleBody"] for name in names])
    header = ["parser alone", "reader", "extraction", "reader adds"]
    publish("web page speed", header, [timing(paths, parsers()["html"][1])])


def theses(_: Path, source: str) -> None:
    """Each page repeats its title, abstracts and keywords in its head, which the reader skips."""
    import lxml.html

    def stated(path: Path, *names: str) -> list[str]:
        tree = lxml.html.fromstring(path.read_bytes(), parser=parser)
        return [each.get("content") for each in tree.iter("meta") if each.get("name") in names]

    parser = lxml.html.HTMLParser(encoding="utf-8")
    every = sorted(Path(source, "Preprocessing", "Pages").glob("*.html"))
    paths = list(islice((path for path in every if stated(path, "DCTERMS.abstract")), PAGE_COUNT))
    parts = (stated(path, "citation_title", "DCTERMS.abstract", "DC.subject") for path in paths)
    publish_share_inside("thesis pages", paths, list(map(" ".join, parts)))


def publish_share_inside(name: str, paths: list[Path], articles: list[str]) -> None:
    bodies = [" ".join(article.lower().split()) for article in articles]
    rows = []
    for label, format in (("the HTML reader", None), ("`--input-format text`", "text")):
        found = [document.full_text for document in read(paths, input_format=format)]
        pairs = list(zip(found, bodies, strict=True))
        inside = [
            " ".join(each.lower().split()) in body for text, body in pairs for each in top_ten(text)
        ]
        kept = [(words(text) & words(body)).total() / words(body).total() for text, body in pairs]
        rows.append(
            [label, percent(sum(inside) / len(inside), 1), percent(sum(kept) / len(kept), 1)]
        )
    publish(name, ["read with", "% of top 10 in the article", "% of article's words read"], rows)


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def encodings(folder: Path) -> None:
    rows, plain = [], "\n".join(filter(str.isascii, texts("inspec")))[:PLAIN_CHARACTERS]
    for label, corpora, names in ENCODINGS:
        written = [text for corpus in corpora.split() for text in texts(corpus)]
        samples = [[text[:length] for text in written] for length in TEXT_LENGTHS]
        samples.append([f"{plain}\n{text[: TEXT_LENGTHS[0]]}" for text in written])
        cells = [share_decoded(folder / "text.txt", each, names.split()) for each in samples]
        rows.append([label, names.replace(" ", ", "), *cells])
    lengths = [f"{length:,} characters" for length in TEXT_LENGTHS]
    publish("encodings", ["texts", "encodings", *lengths, "60, after English"], rows)


def share_decoded(path: Path, samples: list[str], names: list[str]) -> str:
    right = []
    for name, text in product(names, samples):
        data = text.encode(name, errors="ignore")
        if not data.isascii():
            path.write_bytes(data)
            right.append(next(read(path, problems=[])).text == data.decode(name))
    return f"{sum(right)} of {len(right)}"


def reviews(count: int) -> Iterator[tuple[Any, ...]]:
    yield "code", "day", "stars", "price", "text"
    written = [" ".join(text.split()) for text in texts("alexa") if text.strip()]
    first_day = datetime.datetime(2020, 1, 1, 9, 30)
    for at in range(count):
        text = f"Order {at}. {written[at % len(written)]}"
        yield f"{at:07}", first_day + datetime.timedelta(days=at % 2000), at % 5, at / 4, text


def rows_in(path: Path) -> list[tuple[Any, ...]]:
    """A table's own values, as its parser gives them."""
    parsed = parsers()[path.suffix[1:]][1](path)
    return [tuple(row.values() if isinstance(row, dict) else row)[:5] for row in parsed]


def tables(folder: Path) -> None:
    rows = []
    for extension in ("xlsx", "parquet", "csv", "jsonl"):
        before, after, runs = folder / f"in.{extension}", folder / f"out.{extension}", []
        for size in TABLE_SIZES:
            before.write_bytes(TABLES[extension](list(reviews(size))))
            runs.append(in_fresh_process("benchmarks.readers", "round-trip", before, after))
        pairs = zip(rows_in(before), rows_in(after), strict=True)
        changed = sum(one != other for one, other in pairs)
        peaks = [f"{peak:.0f}" for peak in runs]
        rows.append([f"`.{extension}`", changed, *peaks])
    peak_names = [f"peak MB, {size:,} rows" for size in TABLE_SIZES]
    publish("round trip", ["format", "rows changed", *peak_names], rows)


def round_trip(_: Path, before: str, after: str) -> None:
    if keygames(["extract", before, "--keep-fields", "--output", after]):
        raise SystemExit("The round trip failed.")
    print(peak_memory("self"))


PARTS: dict[str, Callable[..., None]] = {
    "speed": speed,
    "same": same,
    "encodings": encodings,
    "pages": pages,
    "theses": theses,
    "tables": tables,
    "round-trip": round_trip,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[sys.argv[1]](Path(scratch), *sys.argv[2:])
