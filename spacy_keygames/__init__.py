"""Ranked keyphrases for spaCy pipelines."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc

import spacy_keygames_plugin  # noqa: F401 - registers the factories

from .api import extract, extract_many
from .display.plots import plot
from .keyphrase import EXTENSION, Keyphrase, register_extension
from .pipeline.sentences import key_sentences

if TYPE_CHECKING:
    from .collection.counts import corpus_keyphrases
    from .display.rendering import render
    from .files.reading import read
    from .training.adapting import train

__all__ = [
    "Keyphrase",
    "corpus_keyphrases",
    "extract",
    "extract_many",
    "key_sentences",
    "plot",
    "read",
    "render",
    "train",
]

_IMPORTED_ON_USE = {
    "corpus_keyphrases": ".collection.counts",
    "read": ".files.reading",
    "render": ".display.rendering",
    "train": ".training.adapting",
}

if not Doc.has_extension(EXTENSION):
    register_extension()


def __getattr__(name: str) -> Any:
    """Programs that only extract are spared the import of all else."""
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)
