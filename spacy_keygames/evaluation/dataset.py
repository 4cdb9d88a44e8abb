"""Labelled documents, and the JSONL files that hold them."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class LabelledText:
    """A text and its gold keyphrases, each a list of forms of which any one counts."""

    id: str
    text: str
    keyphrases: list[list[str]]
    stemmed: bool = False


def write_labelled(path: Path, documents: Iterable[LabelledText]) -> None:
    partial = path.with_name(path.name + ".part")
    path.parent.mkdir(parents=True, exist_ok=True)
    with partial.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(asdict(document)) + "\n" for document in documents)
    partial.replace(path)


def read_labelled(path: Path) -> list[LabelledText]:
    with path.open(encoding="utf-8") as file:
        return [LabelledText(**json.loads(line)) for line in file]
