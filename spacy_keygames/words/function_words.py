"""The commonest function words of all languages, by which one language shows inside another."""

from functools import cache
from typing import NamedTuple

from spacy_keygames.util import storage

KIND = "function words"
PATH = storage.SHIPPED / "function_words.bin"


class FunctionWords(NamedTuple):
    # The Zipf value of each, in the language where it is commonest.
    zipf_at_home: dict[str, float]
    # 1 for a word that is common only in English, and -1 for one that is rare in English.
    votes: dict[str, int]


@cache
def function_words() -> FunctionWords:
    return FunctionWords(**storage.unpack(KIND, PATH.read_bytes(), "The list of function words"))
