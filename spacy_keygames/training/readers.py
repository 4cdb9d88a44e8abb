"""Corpus readers for `spacy train`, registered by entry points."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..evaluation.dataset import LabelledText, read_labelled
from ..evaluation.scorer import gold_doc
from .trainer import IS_OPENING, UNTOKENIZED

Reader = Callable[[Language], Iterator[Example]]
# An opening is as long as a news story or a short report, in characters.
OPENING_LENGTHS = (1500, 9000)
MIXTURE_SIZE = 40_000


def jsonl_reader(path: str | None) -> Reader:
    """Reads JSONL with the fields `text` and `keyphrases`."""

    @cache
    def examples(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("Name the labelled JSONL files with --paths.train and --paths.dev.")
        return [
            Example(doc, doc)
            for doc in (gold_doc(nlp, document) for document in read_labelled(path))
        ]

    return lambda nlp: iter(examples(nlp))


def mixture_reader(
    folder: str, split: str, parts: dict[str, dict[str, Any]], size: int = MIXTURE_SIZE
) -> Reader:
    """Reads several corpora, repeating each until it has its `share` of about `size` examples.

    A part names its `style`. With `openings_of`, it is the openings of another corpus's documents.
    """
    total = sum(part["share"] for part in parts.values())

    def read(nlp: Language) -> Iterator[Example]:
        for name, part in parts.items():
            path = Path(folder, part.get("openings_of", name), f"{split}.jsonl")
            examples = _part(nlp, path, part["style"], "openings_of" in part)
            wanted = round(size * part["share"] / total)
            yield from (examples[index % len(examples)] for index in range(wanted))

    return read


# `spacy train` reads a corpus once to initialize and again to train, and should get the same Docs.
@cache
def _part(nlp: Language, path: Path, style: str, openings: bool) -> list[Example]:
    documents = [replace(document, style=style) for document in read_labelled(path)]
    examples = []
    for document in cut_openings(documents) if openings else documents:
        # spaCy goes over an Example's tokens at every step, and training needs only the text.
        doc = gold_doc(nlp, replace(document, text=""))
        doc.user_data |= {UNTOKENIZED: document.text, IS_OPENING: openings}
        examples.append(Example(doc, doc))
    return examples


def cut_openings(documents: list[LabelledText]) -> list[LabelledText]:
    lengths = random.Random(0)
    return [replace(doc, text=doc.text[: lengths.randint(*OPENING_LENGTHS)]) for doc in documents]
