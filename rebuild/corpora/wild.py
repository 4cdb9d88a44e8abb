"""The file formats of the corpora that only training reads: questions, posts, reviews, theses.

Each function turns a corpus's files into documents. One without keyphrases gives unlabelled ones.
"""

import csv
import html
import io
import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath
from xml.etree import ElementTree

import srsly
from spacy.util import minibatch

from spacy_keygames.evaluation.sources import Files
from spacy_keygames.scoring.labelled import LabelledText

_CODE_BLOCK = re.compile(r"(?s)<pre\b.*?</pre>")
_BLOCK_END = re.compile(r"</(?:p|li|h\d|blockquote)>|<br ?/?>")
_TAG = re.compile(r"<[^<>]*>")
_TEMPLATE_MARK = re.compile(r"(?s)\{%.*?%\}|\{\{.*?\}\}")
_LINK_TARGET = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_FRONT_MATTER = re.compile(r"(?s)\A\s*---\s*\n(.*?)\n---\s*\n?(.*)")
_BLANK_LINES = re.compile(r"\n\s*\n\s*")
# The review corpus lists sentences, and keeps those of one review side by side.
SENTENCES_A_REVIEW = 4
QUESTION = "1"


def document(id: object, title: str, body: str, keyphrases: list[str]) -> LabelledText:
    text = _BLANK_LINES.sub("\n\n", f"{title}\n\n{body}".replace("\r\n", "\n")).strip()
    return LabelledText(
        str(id), text, [[phrase.strip()] for phrase in keyphrases if phrase.strip()]
    )


def rows(data: bytes, delimiter: str = ",") -> list[dict[str, str]]:
    lines = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(lines, delimiter=delimiter))


def _prose(markup: str) -> str:
    return html.unescape(_TAG.sub("", _BLOCK_END.sub("\n\n", _CODE_BLOCK.sub("", markup))))


def _tags(listed: list[str]) -> list[str]:
    return [tag.replace("-", " ") for tag in listed]


def questions_in_html(data: bytes) -> list[LabelledText]:
    return [
        document(row["id"], row["title"], _prose(row["content"]), _tags(row["tags"].split()))
        for row in rows(data)
    ]


def questions_in_text(data: bytes) -> list[LabelledText]:
    return [
        document(number, row["title"], row["content"], _tags(row["tags"].split(",")))
        for number, row in enumerate(rows(data))
    ]


def questions_in_dump(data: bytes) -> list[LabelledText]:
    posts = (row.attrib for row in ElementTree.fromstring(data))
    return [
        document(
            post["Id"], post["Title"], _prose(post["Body"]), _tags(re.split("[<>]", post["Tags"]))
        )
        for post in posts
        if post["PostTypeId"] == QUESTION
    ]


def _front_matter_and_body(files: Files) -> Iterator[tuple[str, dict, str]]:
    for name in sorted(files):
        if match := _FRONT_MATTER.match(files[name].decode("utf-8-sig")):
            yield PurePosixPath(name).stem, srsly.yaml_loads(match[1].expandtabs()), match[2]


def blog_posts(files: Files) -> list[LabelledText]:
    return [
        document(
            name,
            fields["title"],
            _prose(_LINK_TARGET.sub(r"\1", _TEMPLATE_MARK.sub("", body))),
            list(map(str, fields.get("tags") or ())),
        )
        for name, fields, body in _front_matter_and_body(files)
    ]


def conference_abstracts(files: Files) -> list[LabelledText]:
    return [
        document(name, fields["title"], fields["abstract"], [])
        for name, fields, _ in _front_matter_and_body(files)
        if fields.get("abstract")
    ]


def review_sentences(data: bytes) -> list[LabelledText]:
    sentences = [sentence.findtext("text", "") for sentence in ElementTree.fromstring(data)]
    return [
        document(number, "", " ".join(review), [])
        for number, review in enumerate(minibatch(sentences, SENTENCES_A_REVIEW))
    ]


def product_reviews(data: bytes) -> list[LabelledText]:
    distinct = dict.fromkeys(row["verified_reviews"].strip() for row in rows(data, "\t"))
    return [document(number, "", text, []) for number, text in enumerate(distinct) if text]


def customer_queries(data: bytes) -> list[LabelledText]:
    return [document(number, "", row["text"], []) for number, row in enumerate(rows(data))]


def news_stories(files: Files) -> list[LabelledText]:
    names = {content: name for name, content in sorted(files.items(), reverse=True)}
    return [
        document(name.removesuffix(".txt"), "", content.decode("utf-8", "replace"), [])
        for content, name in sorted(names.items(), key=lambda pair: pair[1])
    ]


def web_articles(data: bytes) -> list[LabelledText]:
    """The English articles, which are those in which "the" is common."""
    articles = {name[:12]: page["articleBody"] for name, page in json.loads(data).items()}
    return [
        document(name, "", text, [])
        for name, text in sorted(articles.items())
        if text.count(" the ") > len(text.split()) / 100
    ]


def meetings(files: Files) -> list[LabelledText]:
    def transcript(data: bytes) -> str:
        turns = json.loads(data)["meeting_transcripts"]
        return "\n".join(f"{turn['speaker']}: {turn['content']}" for turn in turns)

    return [
        document(PurePosixPath(name).stem, "", transcript(files[name]), [])
        for name in sorted(files)
    ]


def novel(data: bytes) -> list[LabelledText]:
    """The book's chapters, without the licence around them."""
    book = re.split(r"\*\*\* ?(?:START|END) OF.*", data.decode("utf-8-sig"))[1]
    _, *chapters = re.split(r"(?m)^\s*Chapter \d+\s*$", book)
    chapters = [chapter for chapter in chapters if chapter.strip()]
    return [document(number, "", chapter, []) for number, chapter in enumerate(chapters, 1)]


def treebank_documents(files: Files) -> list[LabelledText]:
    """The raw text of each web document behind the English treebank."""

    def text(data: bytes) -> str:
        marks = re.findall(r"(?m)^# (newpar|text = .*)", data.decode())
        paragraphs = (run for is_break, run in groupby(marks, "newpar".__eq__) if not is_break)
        return "\n\n".join(
            " ".join(line.removeprefix("text = ") for line in lines) for lines in paragraphs
        )

    return [
        document(name.removesuffix(".xml.conllu"), "", text(files[name]), [])
        for name in sorted(files)
    ]


def tokenized_abstracts(sources: bytes, targets: bytes) -> list[LabelledText]:
    """KP20k, which is in lower case, with spaces around its marks and "<digit>" for numbers."""
    pairs = zip(sources.decode().splitlines(), targets.decode().splitlines(), strict=True)
    return [
        document(number, *text.partition("<eos>")[::2], gold.replace("<peos>", "").split(";"))
        for number, (text, gold) in enumerate(pairs)
        if text.strip()
    ]
