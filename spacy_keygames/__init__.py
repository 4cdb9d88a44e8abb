"""Ranked keyphrases for spaCy pipelines."""

from . import factories as _factories  # noqa: F401
from .keyphrase import Keyphrase

__all__ = ["Keyphrase"]
