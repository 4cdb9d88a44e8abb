"""Saves an article, or a table, in each format that the package reads."""

import csv
import html
import io
import json
import textwrap
from collections.abc import Callable, Sequence
from email.message import EmailMessage
from typing import Any, NamedTuple

_LINE, _CUE = 72, 40


class Article(NamedTuple):
    title: str
    paragraphs: Sequence[str]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)


def _wrapped(paragraphs: Sequence[str]) -> str:
    lines = (textwrap.fill(each, _LINE, break_on_hyphens=False) for each in paragraphs)
    # A dash at the start of a line would open a list.
    return "\n\n".join(lines).replace("\n- ", " -\n") + "\n"


def _saved(save: Callable[[io.BytesIO], object]) -> bytes:
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def as_text(article: Article) -> bytes:
    return f"{article.title}\n\n{article.text}\n".encode()


def as_html(article: Article) -> bytes:
    title = html.escape(article.title)
    body = "".join(f"<p>{html.escape(each)}</p>" for each in article.paragraphs)
    return (
        f"<!doctype html><html><head><title>{title} | Daily</title><script>var cart = 1</script>"
        '</head><body><div class="menu"><a href="/">Front page</a> <a href="/s">Sport</a></div>'
        '<div id="cookie-banner">We use tracking cookies.</div>'
        f"<article><h1>{title}</h1>{body}</article><footer>Privacy policy</footer></body></html>"
    ).encode()


def as_markdown(article: Article) -> bytes:
    front = f"---\ntitle: {json.dumps(article.title)}\nlayout: blog post\n---\n\n"
    return f"{front}{_wrapped(article.paragraphs)}\n```sh\nmake install\n```\n".encode()


def as_rst(article: Article) -> bytes:
    heading = f"{article.title}\n{'~' * len(article.title)}\n\n"
    return f"{heading}{_wrapped(article.paragraphs)}\n.. code:: sh\n\n   make install\n".encode()


def as_notebook(article: Article) -> bytes:
    texts = [f"# {article.title}", *article.paragraphs]
    cells = [{"cell_type": "markdown", "metadata": {}, "source": [text]} for text in texts]
    cells.insert(1, {"cell_type": "code", "metadata": {}, "source": ["import pandas"]})
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1).encode()


def as_word(article: Article) -> bytes:
    import docx

    document = docx.Document()
    document.add_heading(article.title, 0)
    for paragraph in article.paragraphs:
        document.add_paragraph(paragraph)
    return _saved(document.save)


def as_pdf(article: Article) -> bytes:
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    styles = getSampleStyleSheet()
    story = [Paragraph(html.escape(article.title), styles["Title"])]
    story += [Paragraph(html.escape(each), styles["BodyText"]) for each in article.paragraphs]
    return _saved(lambda file: SimpleDocTemplate(file, title=article.title).build(story))


def as_mail(article: Article) -> bytes:
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.org", f"Re: {article.title}"
    quote = "On 4 May 2026, editor@example.org wrote:\n> Is the quarterly budget ready?\n"
    message.set_content(f"{article.text}\n\n{quote}", cte="quoted-printable")
    return message.as_bytes()


def as_mailbox(article: Article) -> bytes:
    mail = as_mail(article).replace(b"\nFrom ", b"\n>From ")
    return b"From desk@example.org Mon May  4 09:00:00 2026\n" + mail + b"\n"


def _cues(article: Article, decimal_mark: str) -> str:
    def time(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{decimal_mark}000"

    cues, second = [], 0
    for paragraph in (article.title, *article.paragraphs):
        lines = textwrap.wrap(paragraph, _CUE, break_on_hyphens=False)
        for at in range(0, len(lines), 2):
            said = "\n".join(lines[at : at + 2])
            cues.append(f"{len(cues) + 1}\n{time(second)} --> {time(second + 3)}\n{said}\n")
            second += 3
        # The speaker pauses after a paragraph.
        second += 3
    return "\n".join(cues)


def as_srt(article: Article) -> bytes:
    return _cues(article, ",").encode()


def as_vtt(article: Article) -> bytes:
    return f"WEBVTT\n\n{_cues(article, '.')}".encode()


Table = Sequence[Sequence[Any]]


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode()


def _records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


def as_jsonl(table: Table) -> bytes:
    return "".join(json.dumps(record, default=str) + "\n" for record in _records(table)).encode()


def as_xlsx(table: Table) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    return _saved(book.save)


def as_xls(table: Table) -> bytes:
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for number, row in enumerate(table):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    return _saved(book.save)


def as_parquet(table: Table) -> bytes:
    import pyarrow.parquet

    records = pyarrow.Table.from_pylist(_records(table))
    return _saved(lambda file: pyarrow.parquet.write_table(records, file))


# By extension.
ARTICLES = {
    "txt": as_text,
    "html": as_html,
    "md": as_markdown,
    "rst": as_rst,
    "ipynb": as_notebook,
    "docx": as_word,
    "pdf": as_pdf,
    "eml": as_mail,
    "mbox": as_mailbox,
    "srt": as_srt,
    "vtt": as_vtt,
}
TABLES = {"csv": as_csv, "jsonl": as_jsonl, "xlsx": as_xlsx, "xls": as_xls, "parquet": as_parquet}


def saved_as(extension: str, article: Article) -> bytes:
    if extension in TABLES:
        return TABLES[extension]([("title", "text"), (article.title, article.text)])
    return ARTICLES[extension](article)
