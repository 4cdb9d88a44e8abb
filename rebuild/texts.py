"""The training text from which the shipped tables are counted."""

from pathlib import Path

from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.words.characters import PADDING
from spacy_keygames.words.layout import unwrap

# Corpus, and the characters of each document to tag: enough for breadth, in a few minutes.
TAGGED_CHARACTERS = {
    "inspec": 5000,
    "kdd": 5000,
    "www": 5000,
    "kpcrowd": 30_000,
    "everyday": 5000,
    "semeval": 5000,
    "krapivin": 2500,
    "pubmed": 3500,
    "fao": 8000,
}


def training_texts(corpus: Path, name: str, split: str = "train") -> list[str]:
    return [document.text for document in read_labelled(corpus / name / f"{split}.jsonl")]


def texts_to_tag(corpus: Path, name: str, split: str = "train") -> list[str]:
    limit = TAGGED_CHARACTERS[name]
    # PubMed papers open with a page of metadata.
    excerpts = [
        text[len(text) // 3 :][:limit] if name == "pubmed" else text[:limit]
        for text in training_texts(corpus, name, split)
    ]
    return [unwrap(text, lambda word: False).replace(PADDING, "") for text in excerpts]
