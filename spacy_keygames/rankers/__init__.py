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

__all__ = [
    "embedrank",
    "keygames",
    "kpminer",
    "multipartiterank",
    "position",
    "sgrank",
    "textrank",
    "tfidf",
    "topicrank",
    "yake",
]
