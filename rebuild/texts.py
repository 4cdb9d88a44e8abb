"""The training text from which the shipped tables are counted, and the teacher that tags it."""

from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_keygames.evaluation.parses import parse_once
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.words.characters import PADDING
from spacy_keygames.words.layout import unwrap

CORPUS, PARSES = Path("corpus"), Path("parses")
# The corpora behind the document frequencies and the floret vectors.
COUNTED = ("inspec", "kdd", "www", "kpcrowd", "everyday", "semeval", "krapivin", "pubmed", "fao")
# How many documents of each corpus the teacher tags, and how many characters of each.
SCHOLARLY = {
    "inspec": (1000, 5000),
    "www": (500, 5000),
    "icml": (300, 5000),
    "papyrus": (900, 5000),
    "semeval": (104, 5000),
    "krapivin": (300, 2500),
    "pubmed": (300, 3500),
}
GENERAL = {
    "fao": (250, 6000),
    "kpcrowd": (500, 30000),
    "web": (50, 30000),
    "blog": (400, 6000),
    "travel": (1500, 3000),
    "cooking": (1500, 3000),
    "robotics": (600, 3000),
    "ai": (500, 3000),
    "alexa": (2000, 3000),
    "restaurants": (600, 3000),
    "laptops": (600, 3000),
    "banking": (3000, 3000),
    "meetings": (10, 60000),
    "novel": (50, 30000),
    "everyday": (200, 5000),
}


def documents(name: str, split: str = "train") -> list[LabelledText]:
    return read_labelled(CORPUS / name / f"{split}.jsonl")


def training_texts(name: str) -> list[str]:
    return [document.text for document in documents(name)]


@cache
def teacher() -> Language:
    return spacy.load("en_core_web_lg")


@cache
def taught(name: str) -> list[Doc]:
    """Some of a corpus's training text, with the teacher's tags, parse and names."""
    how_many, length = (SCHOLARLY | GENERAL)[name]
    # PubMed papers open with a page of metadata.
    excerpts = [
        text[len(text) // 3 :][:length] if name == "pubmed" else text[:length]
        for text in training_texts(name)[:how_many]
    ]
    texts = [
        unwrap(text, lambda word: False, lambda word: True).replace(PADDING, "")
        for text in excerpts
    ]
    return parse_once(teacher(), texts, PARSES, name)
