import datetime
import gzip
import io
import json
from email.message import EmailMessage

import docx
import pypdf
import pytest
from docx.oxml import parse_xml

import spacy_keygames
from benchmarks.samples import ARTICLES, TABLES, Article, as_pdf, saved_as
from spacy_keygames import extract

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture(scope="module")
def article(text):
    title, body = text.split("\n\n")
    first, second = body.split(" A government")
    return Article(title, [first, "A government" + second])


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("extension", [*ARTICLES, *TABLES])
def test_one_article_gives_the_same_keyphrases_in_every_format(read, article, extension):
    expected = [phrase.text for phrase in extract(f"{article.title}\n\n{article.text}")]
    data = saved_as(extension, article)
    (document,) = read(f"a.{extension.upper()}", data)
    assert [phrase.text for phrase in extract(document.full_text)] == expected
    assert document.title == ("" if extension in ("txt", "srt", "vtt") else article.title)
    assert read(f"a.{extension}.gz", gzip.compress(data))[0].text == document.text


@pytest.mark.parametrize("extension", ["pdf", "docx", "xlsx", "parquet", "html"])
@pytest.mark.parametrize("name", ["download", "a.txt"])
def test_a_file_under_the_wrong_name_is_known_by_its_content(read, article, extension, name):
    assert read(name, saved_as(extension, article))[0].title == article.title


def test_a_short_page_loses_its_menus_too(read):
    page = (
        '<html><head><title>Pumps | Daily</title><meta name="author" content="Desk"></head><body>'
        '<nav>Front page</nav><div class="cookie-banner">We use cookies</div>'
        '<ul><li><a href="/">Sport</a></li></ul><h1>Pumps</h1><p>Heat <b>pumps</b>\nwork &amp; last.</p>'
        "<pre><code>x = 1</code></pre><script>var y</script><footer>Imprint</footer></body></html>"
    )
    (document,) = read("a.html", page, keeps_fields=True)
    assert document.full_text == "Pumps\n\nHeat pumps work & last."
    assert document.fields == {"author": "Desk"}
    assert read("a.html", page, format="text")[0].text == page


def test_a_page_that_marks_no_article_keeps_its_lists(read, article):
    page = f"<p>{article.text}</p><ul><li>Triple glazing</li><li>Roof panels</li></ul>"
    assert read("a.html", page)[0].text.endswith("Triple glazing\n\nRoof panels")


def test_a_page_of_a_manual_keeps_its_title_and_a_section_about_menus(read, article):
    page = (
        '<html><head><title>IDLE — The Python documentation</title></head><body><div role="main">'
        f'<section id="idle"><h1>IDLE</h1><p>{article.text}</p><section id="file-menu">'
        f"<h2>File menu</h2><p>It opens files.{BODY}</p></section></section></div></body></html>"
    )
    (document,) = read("a.html", page)
    assert document.title == "IDLE" and "It opens files." in document.text


def test_a_pdf_has_its_paragraphs_and_a_title_that_it_does_not_store(read, article):
    title = "Heat pumps outsold gas boilers in Norway last year, for the first time"
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    writer.append(io.BytesIO(as_pdf(article._replace(title=title))))
    writer.write(file)
    (document,) = read("a.pdf", file.getvalue())
    assert document.title == title
    assert [" ".join(each.split()) for each in document.text.split("\n\n")] == article.paragraphs


@pytest.mark.parametrize(("format", "text"), [("md", "Heat"), ("txt", "*Heat*")])
def test_a_format_may_be_named_by_an_extension(save, format, text):
    (document,) = spacy_keygames.read(save("a.rst", "*Heat*"), input_format=format)
    assert document.text == text


def test_a_page_is_decoded_as_it_declares(read):
    space = " " * 200
    page = f'<html><head>{space}<meta charset="iso-8859-2">{space}</head><p>Źródła ű</p></html>'
    assert read("a.htm", page.encode("iso8859-2"))[0].text == "Źródła ű"


def test_a_page_that_a_browser_saved_as_one_file(read, article):
    message = EmailMessage()
    message["Subject"] = "Saved"
    message.add_related(saved_as("html", article).decode(), "html", cte="quoted-printable")
    assert read("a.mhtml", message.as_bytes())[0].text == article.text


@pytest.mark.parametrize(
    ("markdown", "prose"),
    [
        ("A **heat** [pump](a.md) ![logo](b.png)and\n`<script>`.", "A heat pump and <script>."),
        ("```{r}\nx <- 1\n```\nOne.\n```python title='a'\ny\n```", "One."),
        ("{% highlight c %}\nint x;\n{% endhighlight %}\nOne {{ site.url }}two[^1].", "One two."),
        ("| a | b |\n|---|---|\n| c<br>d | e |", "a\n\nb\n\nc\nd\n\ne"),
        (
            "!!! note\n\n    Heat pumps need a little more room.",
            "Heat pumps need a little more room.",
        ),
        ("One.\n\n    total = price * 2", "One."),
        ("~~~~~~\nHeat pumps need a little more room.", "Heat pumps need a little more room."),
        (
            "<div><p>In <i>HTML</i></p></div>\n\nSee [[pumps|heat pumps]].",
            "In HTML\n\nSee heat pumps.",
        ),
        (
            "Ann: Shall we start now?\nBob: Yes, let us start.",
            "Ann: Shall we start now?\nBob: Yes, let us start.",
        ),
        ("---\nabstract: Only this.\n---\n", "Only this."),
        ("---\nOne.\n\n---\nTwo.", "One.\n\nTwo."),
    ],
)
def test_markdown_hands_on_prose_alone(read, markdown, prose):
    assert read("a.md", markdown)[0].text == prose
    assert read("a.md", markdown.replace("\n", "\r\n"))[0].text == prose


@pytest.mark.parametrize(
    ("front", "fields"),
    [
        (
            "---\nTitle: Pumps\ndate: 2026-05-04\ntags: [a]\n---",
            {"Title": "Pumps", "date": datetime.date(2026, 5, 4), "tags": ["a"]},
        ),
        ('+++\ntitle = "Pumps"\ndraft = true\n+++', {"title": "Pumps", "draft": True}),
        ("---\ntitle: Pumps\nnote: not: YAML\n---", {"title": "Pumps", "note": "not: YAML"}),
    ],
)
def test_front_matter_gives_the_title_and_fields(read, front, fields):
    (document,) = read("a.md", f"{front}\n# Pumps\nThey work.", keeps_fields=True)
    assert (document.title, document.text, document.fields) == ("Pumps", "They work.", fields)


def test_sphinx_roles_and_directives(read):
    source = (
        "=====\nPumps\n=====\n\n:Author: Desk\n\nSee :ref:`heat pumps <pumps>` and ``gas``_.\n\n"
        ".. seealso::\n   :class: wide\n\n   Loft *insulation*.\n\n.. toctree::\n\n   hidden_page\n\n"
        ".. A comment.\n\nRun::\n\n   make all\n"
    ).replace("``_", "``")
    (document,) = read("a.rst", source, keeps_fields=True)
    assert document.full_text == "Pumps\n\nSee heat pumps and gas.\n\nLoft insulation.\n\nRun:"
    assert document.fields == {"author": "Desk"}


def test_word_tables_links_and_tracked_changes(read):
    document = docx.Document()
    document.core_properties.title = "Letter template"
    document.sections[0].header.paragraphs[0].text = "Confidential"
    paragraph = document.add_paragraph("Heat ")._p
    for tag, inner in (("del", "<w:delText>boilers</w:delText>"), ("ins", "<w:t>pumps</w:t>")):
        paragraph.append(parse_xml(f"<w:{tag} {WORD}><w:r>{inner}</w:r></w:{tag}>"))
    row = document.add_table(1, 2).rows[0]
    row.cells[0].merge(row.cells[1]).text = "Loft insulation"
    assert read("a.docx", saved(document))[0].full_text == "Heat pumps\n\nLoft insulation"


def mail(body, subject="Re: Pumps", subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "desk@example.org", subject
    message.set_content(body, subtype, **options)
    return message


@pytest.mark.parametrize(
    "message",
    [
        mail("Café.\n\nOn Mon, 4 May 2026, Desk <\ndesk@example.org> wrote:\n\n> Old\n>> Older\n"),
        mail("Am 04.05.2026 schrieb Desk:\n> Old\n\nCafé.\n-- \nDesk, Energy Ltd\n", cte="base64"),
        mail("Café.\n\n-----Original Message-----\nFrom: Desk\n\nOld", charset="iso-8859-1"),
        mail("Café.\n\nFrom: Desk\nSent: Monday\nSubject: Pumps\n\nOld"),
        mail(
            '<p>Café.</p><div class="gmail_quote">Desk wrote:<blockquote>Old</blockquote></div>',
            subtype="html",
        ),
        mail(
            "<p>Café.</p><hr><div><b>From:</b> Desk<br><b>Subject:</b> Pumps</div><p>Old</p>",
            subtype="html",
        ),
    ],
)
def test_mail_is_read_without_what_it_quotes(read, message):
    message.add_attachment("Attached words", filename="a.txt")
    assert read("a.eml", message.as_bytes())[0].full_text == "Pumps\n\nCafé."


@pytest.mark.parametrize("extension", ["eml", "mbox"])
@pytest.mark.parametrize("cte", ["quoted-printable", "base64"])
@pytest.mark.parametrize("ending", [b"\r", b" \r\n"])
def test_mail_with_other_line_endings(read, extension, cte, ending):
    body = "The café asked for a government grant." * 3
    data = mail(body, cte=cte).as_bytes(unixfrom=extension == "mbox")
    data = data.replace(b"\n", ending).replace(b"\n \r", b"\n\r")
    assert read(f"a.{extension}", data)[0].text == body


def test_a_text_that_is_cut_in_two_by_a_picture_is_read_whole(read):
    message = mail("Before.")
    message.add_attachment(b"PNG", "image", "png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    assert read("a.eml", message.as_bytes())[0].text == "Before.\n\nAfter."


@pytest.mark.parametrize(("subject", "text"), [("Fwd: A", "See.\n\nOld news"), ("A", "See.")])
def test_an_attached_message_is_read_if_it_is_forwarded(read, subject, text):
    message = mail("See.", subject)
    message.add_attachment(mail("Old news"))
    assert read("a.eml", message.as_bytes())[0].text == text


def test_a_journey_is_not_taken_for_an_earlier_message(read):
    body = "Your trip:\n\nFrom: Oslo\nTo: Bergen\nDate: Monday\n\nBring a rain coat."
    assert read("a.eml", mail(body).as_bytes())[0].text == body


def test_a_forwarded_message_is_kept(read):
    assert "Old news" in read("a.eml", mail("See:\n> Old news", "Fwd: Pumps").as_bytes())[0].text


def test_a_mailbox_has_a_document_a_message_and_names_an_encrypted_one(read):
    secret = "Subject: x\nContent-Type: application/pkcs7-mime\n\nAAAA\n"
    messages = [mail("One.\n\n>From here on.").as_string(), secret, mail("Two.").as_string()]
    data = "".join(f"From desk Mon May  4 09:00:00 2026\n{each}\n" for each in messages)
    first, problem, last = read("a.mbox", data.replace("\n", "\r\n"))
    assert (first.text, last.text, last.id) == ("One.\n\nFrom here on.", "Two.", "a.mbox:2")
    assert problem.line == 12 and "encrypted" in problem.cause


def test_subtitles_lose_their_sounds_speakers_and_repeats(read):
    cues = [
        "[music] <v Ann>We like <i>heat</i>",
        "We like heat\npumps (ASHP) a lot.",
        "BOB: So do I. (laughs)",
    ]
    data = "WEBVTT\n\nNOTE private\n\n" + "\n".join(
        f"00:0{at}.000 --> 00:0{at + 1}.000\n{cue}\n" for at, cue in enumerate(cues)
    )
    assert read("a.vtt", data)[0].text == "We like heat pumps (ASHP) a lot.\n\nSo do I."


SECTIONS = [
    ("Guide", "Read this first."),
    ("Heating", "Heat pumps work."),
    ("Cooling", "Fans help."),
]
BODY = " Pumps move warmth from the air into the house, and do it with little power." * 4


def sectioned(extension):
    if extension == "docx":
        document = docx.Document()
        for heading, text in SECTIONS:
            document.add_heading(heading, 1)
            document.add_paragraph(text + BODY)
            document.add_page_break()
        return saved(document)
    if extension == "pdf":
        writer, file = pypdf.PdfWriter(), io.BytesIO()
        for heading, text in SECTIONS:
            writer.append(io.BytesIO(as_pdf(Article(heading, [text]))), heading)
        writer.write(file)
        return file.getvalue()
    form = {"rst": "{}\n=======\n\n{}\n\n", "html": "<h2>{}</h2><p>{}</p>"}.get(
        extension, "## {}\n\n{}\n\n"
    )
    whole = "".join(form.format(heading, text + BODY) for heading, text in SECTIONS)
    cells = [{"cell_type": "markdown", "source": whole}]
    return json.dumps({"cells": cells}) if extension == "ipynb" else whole


@pytest.mark.parametrize("extension", ["md", "rst", "html", "ipynb", "docx", "pdf", "txt"])
def test_sections_have_their_headings(read, extension):
    parts = read(f"a.{extension}", sectioned(extension), split="section")
    assert [(part.section, part.text.removesuffix(BODY)) for part in parts] == SECTIONS
    assert len({part.id for part in parts}) == len(SECTIONS)


@pytest.mark.parametrize("extension", ["docx", "pdf", "txt"])
def test_pages_have_their_numbers(read, extension):
    data = "\f".join(text for _, text in SECTIONS) if extension == "txt" else sectioned(extension)
    parts = read(f"a.{extension}", data, split="page")
    assert [part.page for part in parts] == [1, 2, 3]
    assert all(text in part.text for part, (_, text) in zip(parts, SECTIONS, strict=True))


def test_a_document_without_parts_stays_whole_with_a_note(read):
    document, note = read("a.md", "Heat pumps work.", split="page")
    assert document.text == "Heat pumps work." and note.is_note and "no page breaks" in note.cause


@pytest.mark.parametrize("charset", ["ISO-8859-1", "latin1", "iso-8859-9"])
def test_mail_from_windows_keeps_its_quotes_under_an_iso_name(read, charset):
    text = "Parkinson’s disease – “café”"
    message = f"Subject: a\nContent-Type: text/plain; charset={charset}\n\n{text}"
    assert read("a.eml", message.encode("cp1252"))[0].text == text
