"""A language's shipped lexicon: how each word was tagged and written in the training text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats

from .kinds import Flag, Kind, counts_as_word, has, lacks

# Entries that stand for a class of words, as the stored lexicon spells them. An ending is
# marked by a leading "~".
NOISE = "<debris>"
NUMBER = "<number>"
MARK = "<mark>"
NAME = "<name>"
LONGEST_ENDING = 4


def endings(word: str) -> Iterator[str]:
    """The entries that stand in for an unlisted word, from the most telling to the least."""
    shape = "~-" if "-" in word else "~"
    tail = word.rpartition("-")[2]
    if "-" in word:
        yield f"{shape}{tail}!"
    for size in range(LONGEST_ENDING, 0, -1):
        yield shape + tail[-size:]
    yield shape


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    # (words, traits) in 255ths: a share for each fine tag, the share capitalised, and how well
    # attested the word is.
    levels: np.ndarray

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def traits(self) -> Floats:
        return self.levels / np.float32(255)

    def entry(self, word: str, kind: int, flags: int) -> int:
        rows = self.rows
        if kind == Kind.NUMBER:
            return rows[NUMBER]
        # The pipeline that tagged the training text cuts up terms such as ".NET" and "C#".
        has_symbol = kind == Kind.WORD and has(flags, Flag.SYMBOL)
        if has_symbol and (has(flags, Flag.CASE) or word[-1] in "+#)"):
            return rows[NAME]
        if word in rows:
            return rows[word]
        if not counts_as_word(kind):
            return rows[MARK]
        if " " in word:
            return self.entry(word.partition(" ")[0], kind, flags)
        # Verbs are nearly a closed class: "Kubernetes" only ends as "deletes" does.
        if word[-1] == "s" and "-" not in word and lacks(flags, Flag.DICTIONARY_VERB):
            return rows["~s"]
        return self.ending_entry(word)

    def ending_entry(self, word: str) -> int:
        return self.rows[next(filter(self.rows.__contains__, endings(word)))]

    def to_bytes(self) -> bytes:
        return storage.pack("lexicon", {"words": "\n".join(self.words), "table": self.levels})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        content = storage.unpack("lexicon", data, "The lexicon")
        return cls(content["words"].split("\n"), content["table"])
