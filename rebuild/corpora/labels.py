"""The corpora whose labels are in this project's labels/ folder. Their texts mostly are not."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import srsly

from rebuild.marks import without_marks
from spacy_keygames.evaluation.corpora import Splits
from spacy_keygames.scoring.labelled import LabelledText

LABELS = Path(__file__).parents[2] / "labels"
Row = dict[str, Any]


def _gold(row: Row) -> list[list[str]]:
    return [[phrase] for phrase in row.get("keyphrases", ())]


def _on_passages(
    name: str, corpora: dict[str, Splits], rewrite: Callable[[str, Row], str] = lambda text, _: text
) -> Splits:
    """Each row names a passage of another corpus's document, and takes that document's split."""
    sources = {
        (corpus, document.id): (split, document.text)
        for corpus, splits in corpora.items()
        for split, documents in splits.items()
        for document in documents
    }
    splits: Splits = defaultdict(list)
    for row in srsly.read_jsonl(LABELS / name):
        split, text = sources[row["corpus"], row["id"]]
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
    kept = [document for index, document in enumerate(documents) if index % dev_stride]
    return {"train": kept, "dev": documents[::dev_stride]}


def model_labelled(corpora: dict[str, Splits]) -> dict[str, Splits]:
    """`marked` has every noun phrase between « and ». The others have keyphrases."""
    real, written = (
        _on_passages("marked.jsonl", corpora, _with_marks),
        _own_texts("written.jsonl", 7),
    )
    return {
        "general": _on_passages("general.jsonl", corpora),
        "news": _on_passages("news.jsonl", corpora),
        "everyday": _own_texts("everyday.jsonl", 4),
        "written": _own_texts("written.jsonl", 7, without_marks),
        "marked": {split: real[split] + written[split] for split in written},
    }
