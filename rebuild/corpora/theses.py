"""Papyrus: the abstracts and keywords of theses, from their library pages and a published split.

Titles are left out, since a thesis often has its title in the other language.
"""

from collections import defaultdict
from html.parser import HTMLParser
from pathlib import PurePosixPath

from spacy.util import get_lang_class

from spacy_keygames.evaluation.sources import Files
from spacy_keygames.scoring.labelled import LabelledText

from .wild import document, rows

LANGUAGES = ("en", "fr")
# Subjects with these marks are class codes.
_CODES = ("(UMI", "[JEL")
_LEAST_STOP_SHARE = 0.25


def head(page: bytes) -> bytes:
    return page.partition(b"</head>")[0]


class _MetaFields(HTMLParser):
    def __init__(self, page: bytes) -> None:
        super().__init__()
        self.fields: dict[str, list[str]] = defaultdict(list)
        self.feed(head(page).decode(errors="replace"))

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        given = dict(attributes)
        if tag == "meta" and (name := given.get("name")) and (content := given.get("content")):
            self.fields[name].append(content)


def _language_of(abstract: str) -> str | None:
    """The pages' own language marks are mostly wrong."""
    words = abstract.lower().split() or [""]
    shares = {
        lang: sum(map(get_lang_class(lang).Defaults.stop_words.__contains__, words)) / len(words)
        for lang in LANGUAGES
    }
    likeliest = max(LANGUAGES, key=shares.__getitem__)
    return likeliest if shares[likeliest] >= _LEAST_STOP_SHARE else None


def published_split(data: bytes) -> list[LabelledText]:
    return [
        document(int(float(row["index"])), "", row["sentences"], row["label"].split(" , "))
        for row in rows(data, "\t")
    ]


def from_pages(pages: Files, lang: str, held_out: set[str]) -> list[LabelledText]:
    """A page lists the keywords of all its languages together. Those that occur only in another
    language's abstract are left out."""
    theses = []
    for name in sorted(pages):
        id = PurePosixPath(name).stem
        fields = _MetaFields(pages[name]).fields
        abstracts = {
            _language_of(text): text for text in sorted(fields["DCTERMS.abstract"], key=len)
        }
        if id in held_out or lang not in abstracts:
            continue
        own, anywhere = abstracts[lang].lower(), " ".join(abstracts.values()).lower()
        keywords = [
            subject
            for subject in fields["DC.subject"]
            if not any(code in subject for code in _CODES)
            and (subject.lower() in own or subject.lower() not in anywhere)
        ]
        if keywords:
            theses.append(document(id, "", abstracts[lang], keywords))
    return theses
