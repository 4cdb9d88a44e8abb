"""What English words are used for: to name people or things, and to pair up in set phrases."""

from functools import cache
from typing import NamedTuple

from spacy_keygames.util import storage

from .languages import ENGLISH

KIND = "usage"
PATH = storage.SHIPPED / ENGLISH / KIND


class Usage(NamedTuple):
    """All in small letters. A word that could be either is neither a person nor a thing."""

    # "anna" and "customer"; "python" and "london".
    people: frozenset[str]
    things: frozenset[str]
    # The two words on either side of an "and", with a space between: "supply demand".
    pairs: frozenset[str]


@cache
def english_usage() -> Usage:
    content = storage.unpack(KIND, PATH.read_bytes(), "The lists of English usage")
    return Usage(*(frozenset(content[name].split("\n")) for name in Usage._fields))
