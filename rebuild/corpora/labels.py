"""The corpora whose labels are in this project's labels/ folder. Their texts mostly are not."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import srsly

from rebuild.marks import without_marks
from spacy_keygames.evaluation.corpora import Splits, hold_out_dev
from spacy_keygames.scoring.labelled import LabelledText

LABELS = Path(__file__).resolve().parents[2] / "labels"
Row = dict[str, Any]
# Gives a downloaded corpus by its name, with every document still in it.
Load = Callable[[str], Splits]
WRITTEN_DEV_STRIDE, EVERYDAY_DEV_STRIDE = 7, 4
SPLIT_BY_PLACE = ("test", "train", "train", "dev", "train", "test", "train", "train", "train")
FEW_TEXTS = 20


def _gold(row: Row) -> list[list[str]]:
    return [[phrase] for phrase in row.get("keyphrases", ())]


def _on_passages(
    name: str, load: Load, rewrite: Callable[[str, Row], str] = lambda text, _: text
) -> Splits:
    """Each row names a passage of another corpus's document, and takes that document's split."""

    @cache
    def by_id(corpus: str) -> dict[str, tuple[str, str]]:
        return {doc.id: (split, doc.text) for split, docs in load(corpus).items() for doc in docs}

    splits: Splits = defaultdict(list)
    for row in srsly.read_jsonl(LABELS / name):
        split, text = by_id(row["corpus"])[row["id"]]
        start, end = row.get("start", 0), row.get("end", len(text))
        id = f"{row['corpus']}/{row['id']}/{start}-{end}"
        splits[split].append(LabelledText(id, rewrite(text[start:end], row), _gold(row)))
    return dict(splits)


def _with_marks(text: str, row: Row) -> str:
    for start, end in reversed(row["marks"]):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


def _own_texts(name: str, dev_stride: int, rewrite: Callable[[str], str] = str) -> Splits:
    rows = srsly.read_jsonl(LABELS / name)
    documents = [LabelledText(row["id"], rewrite(row["text"]), _gold(row)) for row in rows]
    return hold_out_dev(documents, stride=dev_stride)


def _marked(load: Load) -> Splits:
    real = _on_passages("marked.jsonl", load, _with_marks)
    written = _own_texts("written.jsonl", WRITTEN_DEV_STRIDE)
    return {split: real.get(split, []) + written.get(split, []) for split in written | real}


@cache
def written_in(lang: str) -> Splits:
    """With their marks. A language with few texts keeps them all for testing."""
    rows = [row for row in srsly.read_jsonl(LABELS / "languages.jsonl") if row["lang"] == lang]
    splits: Splits = defaultdict(list)
    for index, row in enumerate(rows):
        split = SPLIT_BY_PLACE[index % len(SPLIT_BY_PLACE)] if len(rows) > FEW_TEXTS else "test"
        splits[split].append(LabelledText(row["id"], row["text"], _gold(row)))
    return dict(splits)


def sentences_in(lang: str) -> list[LabelledText]:
    """Single sentences with their marks. They have no keyphrases."""
    rows = srsly.read_jsonl(LABELS / "sentences.jsonl")
    return [LabelledText("", row["text"], []) for row in rows if row["lang"] == lang]


def _unmarked(lang: str, _: Load) -> Splits:
    return {
        split: [replace(document, text=without_marks(document.text)) for document in documents]
        for split, documents in written_in(lang).items()
    }


WRITTEN_LANGUAGES = sorted({row["lang"] for row in srsly.read_jsonl(LABELS / "languages.jsonl")})
# `marked` has every noun phrase between « and ». The others have keyphrases.
MODEL_LABELLED: dict[str, Callable[[Load], Splits]] = {
    "general": lambda load: _on_passages("general.jsonl", load),
    "news": lambda load: _on_passages("news.jsonl", load),
    "everyday": lambda _: _own_texts("everyday.jsonl", EVERYDAY_DEV_STRIDE),
    "written": lambda _: _own_texts("written.jsonl", WRITTEN_DEV_STRIDE, without_marks),
    "marked": _marked,
    **{f"written_{lang}": partial(_unmarked, lang) for lang in WRITTEN_LANGUAGES},
}
