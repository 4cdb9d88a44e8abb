"""Reads the treebanks of Universal Dependencies, as sentences of the tokens that are written."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from rebuild.corpora import pins
from spacy_keygames.evaluation.sources import fetch

ASSETS = Path("assets")
TREEBANKS = tomllib.loads((Path(pins.__file__).parent / "treebanks.toml").read_text("utf-8"))
LANGUAGES = list(TREEBANKS)
HELD_OUT_STRIDE = 5
# Sentences are held back in runs, as neighbours share their words.
DEV_STRIDE, DEV_RUN = 12, 12
_TYPED_QUOTE = re.compile(r"(?<=\t)(?:``|&#39;&#39;)(?=\t)")
# Korean's fine tags for the morphemes of nouns, in the two schemes that its treebanks use.
_NOUN_MORPHEME = re.compile(r"NN[GP]|SL|XPN|XSN|nc.*|nq|f|xp|xsn")
_PARTICLE_MORPHEME = re.compile(r"[Jj].*|VCP")


@dataclass(eq=False)
class Token:
    form: str
    lemma: str
    tag: str
    features: dict[str, str]
    relation: str
    space: str = " "
    head: "Token | None" = None
    children: list["Token"] = field(default_factory=list)
    # What stands in the text. Of the words of a contraction such as "du", one has it all.
    written: str = ""
    # Numbers for its noun phrase, and for that with its complements; 0 outside any.
    phrase: int = 0
    chain: int = 0

    @property
    def is_noun(self) -> bool:
        return self.tag in ("NOUN", "PROPN")


Sentence = list[Token]


def read_treebanks(lang: str, mirror: str) -> dict[str, list[Sentence]]:
    """The splits "train", "dev" and "test"."""
    files = {}
    for name, pin in TREEBANKS[lang]["treebanks"].items():
        source = pins.treebank(lang, name, pin["commit"], pin["paths"], pin["digest"])
        files |= fetch(source, ASSETS, mirror)
    (held_out,) = (name for name in files if name.endswith(TREEBANKS[lang]["held_out"]))
    test = _blocks(files.pop(held_out))
    others = [block for name in sorted(files) for block in _blocks(files[name])]
    if not others:
        documents = [list(own) for _, own in groupby(test, _document_of)]
        test = [block for own in documents[::HELD_OUT_STRIDE] for block in own]
        del documents[::HELD_OUT_STRIDE]
        others = [block for own in documents for block in own]
    splits: dict[str, list[Sentence]] = {"train": [], "dev": [], "test": list(map(_sentence, test))}
    # Some source files repeat the sentences of others.
    distinct = {"".join(re.findall(r"(?m)^\d+\t([^\t]+)", block)): block for block in others}
    for index, block in enumerate(distinct.values()):
        splits["train" if index // DEV_RUN % DEV_STRIDE else "dev"].append(_sentence(block))
    return splits


def text_of(sentences: list[Sentence]) -> str:
    return "".join(token.written + token.space for sentence in sentences for token in sentence)


def _blocks(data: bytes) -> list[str]:
    return [block for block in _TYPED_QUOTE.sub('"', data.decode()).split("\n\n") if "\t" in block]


def _document_of(block: str) -> str:
    """In the parallel treebanks, a sentence's id is that of its document and three digits."""
    return re.findall(r"# sent_id = (\S+)", block)[0][:-3]


def _sentence(block: str) -> Sentence:
    rows = [line.split("\t") for line in block.split("\n") if line and line[0] != "#"]
    words = [row for row in rows if row[0].isdigit()]
    tokens = [
        Token(
            form,
            lemma,
            tag,
            dict(pair.split("=", 1) for pair in features.split("|") if "=" in pair),
            relation,
            "" if "SpaceAfter=No" in notes else " ",
            written=form,
        )
        for _, form, lemma, tag, _, features, _, relation, _, notes in words
    ]
    for token, row in zip(tokens, words, strict=True):
        if row[6].isdigit() and int(row[6]):
            token.head = tokens[int(row[6]) - 1]
            token.head.children.append(token)
    for row in (row for row in rows if "-" in row[0]):
        first, last = map(int, row[0].split("-"))
        parts = tokens[first - 1 : last]
        for part in parts:
            part.written = part.space = ""
        main = max(parts, key=weight_of)
        main.written, parts[-1].space = row[1], "" if "SpaceAfter=No" in row[9] else " "
    # Many sentences are titles, with no full stop.
    tokens[-1].space = " " if tokens[-1].tag == "PUNCT" else "\n\n"
    return [part for token, row in zip(tokens, words, strict=True) for part in _cut(token, row[4])]


def weight_of(token: Token) -> tuple[bool, int]:
    """Where one piece holds several tokens, it is labelled as the weightiest."""
    return token.tag in ("NOUN", "PROPN", "VERB", "ADJ"), len(token.form)


def _cut(token: Token, fine_tag: str) -> Iterator[Token]:
    """A Korean word lists its morphemes. One that is a noun and particles becomes two tokens."""
    morphemes, tags = token.lemma.split("+"), fine_tag.split("+")
    size = next((at for at, tag in enumerate(tags) if not _NOUN_MORPHEME.fullmatch(tag)), len(tags))
    noun = "".join(morphemes[:size])
    has_particle = 0 < size < len(tags) and _PARTICLE_MORPHEME.fullmatch(tags[size])
    yield token
    if has_particle and len(morphemes) == len(tags) and token.form.startswith(noun):
        rest = token.form.removeprefix(noun)
        particle = Token(rest, rest, "ADP", {}, "case", token.space, token, written=rest)
        token.tag = "PROPN" if {"NNP", "nq"} & set(tags) else "NOUN"
        token.form = token.lemma = token.written = noun
        token.space = ""
        token.children.append(particle)
        yield particle
