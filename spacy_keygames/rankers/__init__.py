"""Scores candidates. Importing this package registers the built-in rankers."""

from . import (
    embedrank,
    keygames,
    kpminer,
    multipartiterank,
    position,
    sgrank,
    textrank,
    tfidf,
    topicrank,
    yake,
)
from .learned import ranker as learned_ranker

__all__ = [
    "embedrank",
    "keygames",
    "kpminer",
    "learned_ranker",
    "multipartiterank",
    "position",
    "sgrank",
    "textrank",
    "tfidf",
    "topicrank",
    "yake",
]
