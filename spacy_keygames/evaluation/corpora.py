"""The built-in corpora: each one's file format, turned into splits of labelled texts."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from spacy_keygames.scoring.labelled import LabelledText

from .sources import SOURCES, Files, Pinned, fetch, unzip

Splits = dict[str, list[LabelledText]]

KRAPIVIN_TEST_SIZE = 460
DEV_STRIDE = 8


@dataclass(frozen=True)
class Corpus:
    sources: tuple[Pinned, ...]
    read: Callable[[Files], Splits]
    lang: str = "en"

    def load(self, assets: Path, mirror: str = "") -> Splits:
        files: Files = {}
        for source in self.sources:
            files |= fetch(source, assets, mirror)
        return self.read(files)


def _collapse(text: str) -> str:
    return " ".join(text.split())


def _gold(phrases: list[str]) -> list[list[str]]:
    return [[_collapse(phrase)] for phrase in phrases if phrase.strip()]


def _inspec(files: Files) -> Splits:
    def read(archive: str) -> list[LabelledText]:
        texts = {name: data.decode("latin-1") for name, data in unzip(files[archive]).items()}
        documents = []
        for name in sorted(Path(name).stem for name in texts if name.endswith(".abstr")):
            title, _, abstract = texts[f"{name}.abstr"].partition("\r\n")
            text = f"{_collapse(title)}\n\n{_collapse(abstract)}"
            documents.append(LabelledText(name, text, _gold(texts[f"{name}.uncontr"].split(";"))))
        return documents

    return {"train": read("Training.zip"), "dev": read("Validation.zip"), "test": read("Test.zip")}


def _semeval(files: Files) -> Splits:
    def read(part: str) -> list[LabelledText]:
        documents = []
        for line in files[f"{part}_answer/{part}.combined.stem.final"].decode().splitlines():
            name, _, gold = line.partition(" : ")
            text = files[f"{part}/{name}.txt.final"].decode()
            forms = [[form for form in key.split("+") if form] for key in gold.strip().split(",")]
            documents.append(LabelledText(name, text, list(filter(None, forms)), stemmed=True))
        return documents

    trial = {Path(name).name.split(".")[0] for name in files if name.startswith("trial/")}
    training = read("train")
    return {
        "train": [document for document in training if document.id not in trial],
        "dev": [document for document in training if document.id in trial],
        "test": read("test"),
    }


def _duc(files: Files) -> Splits:
    gold = json.loads(files["test.reader.json"])
    texts = {name: _collapse(files[name].decode()) for name in sorted(gold)}
    return {"test": [LabelledText(name, text, gold[name]) for name, text in texts.items()]}


def _documents_and_keys(files: Files) -> list[LabelledText]:
    paths = [path for path in sorted(files) if path.startswith("docsutf8/")]
    names = [path.removeprefix("docsutf8/").removesuffix(".txt") for path in paths]
    return [
        LabelledText(
            name,
            files[f"docsutf8/{name}.txt"].decode(),
            _gold(files[f"keys/{name}.key"].decode().splitlines()),
        )
        for name in names
    ]


def hold_out_dev(
    documents: list[LabelledText], rest: str = "train", stride: int = DEV_STRIDE
) -> Splits:
    kept = [document for index, document in enumerate(documents) if index % stride]
    return {rest: kept, "dev": documents[::stride]}


def _with_dev(files: Files, rest: str = "train") -> Splits:
    return hold_out_dev(_documents_and_keys(files), rest)


def _krapivin(files: Files) -> Splits:
    # Lines such as "--T" and "--A" mark the title, abstract, body and references.
    papers = [
        replace(paper, text=re.sub(r"(?m)^--[TABR]$", "", paper.text))
        for paper in _documents_and_keys(files)
    ]
    others = hold_out_dev(papers[KRAPIVIN_TEST_SIZE:])
    return {"test": papers[:KRAPIVIN_TEST_SIZE], **others}


def _test_only(files: Files) -> Splits:
    return {"test": _documents_and_keys(files)}


def _files(*names: str) -> tuple[Pinned, ...]:
    return tuple(SOURCES[name] for name in names)


CORPORA = {
    "inspec": Corpus(_files("Hulth2003.tar.gz"), _inspec),
    "semeval": Corpus(_files("Semeval2010.zip"), _semeval),
    "duc": Corpus(_files("raw-txt.zip", "test.reader.json"), _duc),
    "krapivin": Corpus(_files("Krapivin2009.zip"), _krapivin),
    "kdd": Corpus(_files("kdd.zip"), _with_dev),
    "www": Corpus(_files("www.zip"), _with_dev),
    "kpcrowd": Corpus(_files("500N-KPCrowd-v1.1.zip"), _with_dev),
    "pubmed": Corpus(_files("Schutz2008.zip"), _with_dev),
    "fao": Corpus(_files("fao780.zip"), _with_dev),
    "wikinews": Corpus(_files("WikiNews.zip"), _test_only, lang="fr"),
    "cacic": Corpus(_files("cacic.zip"), partial(_with_dev, rest="test"), lang="es"),
}
