"""Ranked keyphrases for spaCy pipelines."""

from .api import extract, extract_many
from .corpus import corpus_keyphrases
from .display.page import render
from .display.plots import plot
from .keyphrase import Keyphrase
from .sentences import key_sentences

__all__ = [
    "Keyphrase",
    "corpus_keyphrases",
    "extract",
    "extract_many",
    "key_sentences",
    "plot",
    "render",
]
