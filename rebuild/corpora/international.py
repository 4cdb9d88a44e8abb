"""The file formats of the labelled corpora in Russian, Chinese, German and Japanese."""

import json
from pathlib import PurePosixPath
from typing import Any

from spacy_keygames.evaluation.sources import Files, unzip
from spacy_keygames.scoring.labelled import LabelledText

from .wild import document


def russian_news(files: Files) -> list[LabelledText]:
    """Many stories are listed twice."""
    lines = (
        line
        for name in sorted(files)
        for data in unzip(files[name]).values()
        for line in data.splitlines()
    )
    stories = {story["content"]: story for story in map(json.loads, lines)}
    return [
        document(number, story["title"], story["content"], story["keywords"])
        for number, story in enumerate(stories.values())
    ]


def chinese_abstracts(data: bytes) -> list[LabelledText]:
    rows = (line.split("\t") for line in data.decode().split("\n") if line)
    return [
        document(number, "", text, gold.split("_")) for number, (_, text, gold) in enumerate(rows)
    ]


def library_records(files: Files) -> list[LabelledText]:
    """A record points to its subjects by id, and other nodes of its graph hold their labels."""
    records = {}
    for name in sorted(files):
        graph = json.loads(files[name])["@graph"]
        labels = {node["@id"]: node["sameAs"] for node in graph if "sameAs" in node}
        record = next(node for node in graph if "abstract" in node)
        ids = [
            each["@id"] if isinstance(each, dict) else each
            for each in _all(record["dcterms:subject"])
        ]
        subjects = [_all(labels[id])[0] for id in ids if id in labels]
        title, abstract = _all(record["title"])[0], " ".join(_all(record["abstract"]))
        records[abstract] = document(PurePosixPath(name).stem, title, abstract, subjects)
    return list(records.values())


def _all(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def japanese_pages(files: Files) -> list[LabelledText]:
    """Each gold keyphrase is a list of synonyms."""
    texts, labels = (json.loads(files[name]) for name in ("dataset.json", "label.json"))
    documents = []
    for length, pages in texts.items():
        by_id = {label["sample_id"]: label for label in labels[length]}
        for page in pages:
            label = by_id[page["sample_id"]]
            gold = [label["main_topic"], label["angle"], *label["essential_terms"]]
            id = f"{length}/{page['sample_id']}"
            documents.append(LabelledText(id, page["text"], list(filter(None, gold))))
    return documents
