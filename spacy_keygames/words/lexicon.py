"""A language's shipped lexicon: how each word was tagged and written in the training text."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Directory, Hashes

from .kinds import Flag, Kind, counts_as_word, has, lacks

# Entries that stand for a class of words, as the stored lexicon spells them. An ending is
# marked by a leading "~".
NOISE = "<debris>"
NUMBER = "<number>"
MARK = "<mark>"
NAME = "<name>"
# A stored value of 1 is this many steps of a signed byte.
STEPS = 64
_CAPITALISED, _MOSTLY = -2, 160
_ATTESTED, _SEVERAL_USES = -1, 35


def endings(word: str) -> tuple[str, ...]:
    """The entries that stand in for an unlisted word, from the most telling to the least."""
    _, hyphen, tail = word.rpartition("-")
    shape = "~" + hyphen
    by_length = (shape + tail[-4:], shape + tail[-3:], shape + tail[-2:], shape + tail[-1:], shape)
    return (f"{shape}{tail}!", *by_length) if hyphen else by_length


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    # (words, traits) in 255ths: a share for each fine tag, the share capitalised, and how well
    # attested the word is.
    levels: np.ndarray
    # (words, width) in `STEPS`: what the tagger has learned of each word.
    codes: np.ndarray
    # (words, width) in `STEPS`: its word vector, cut down to the main components.
    meanings: np.ndarray
    # (words,) in `STEPS`: how much commoner it is in research papers than in other text.
    scholarly: np.ndarray
    # The sorted keys of the established terms and names of several words, and of those among
    # them that are always in the plural: "United States".
    terms: Hashes
    plural_terms: Hashes
    false_plurals: frozenset[str]

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def term_directory(self) -> Directory:
        return Directory(self.terms)

    @cached_property
    def is_usually_capital(self) -> list[bool]:
        return list((self.levels[:, _CAPITALISED] > _MOSTLY).tolist())

    def is_well_attested(self, word: str) -> bool:
        """Met too often to be a slip, as "longterm" is."""
        return word in self.rows and bool(self.levels[self.rows[word], _ATTESTED] >= _SEVERAL_USES)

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
        content = {field.name: getattr(self, field.name) for field in fields(self)}
        lists = {"words": self.words, "false_plurals": sorted(self.false_plurals)}
        return storage.pack("lexicon", content | {name: "\n".join(lists[name]) for name in lists})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        content = storage.unpack("lexicon", data, "The lexicon")
        content["words"] = content["words"].split("\n")
        content["false_plurals"] = frozenset(content["false_plurals"].split())
        return cls(**content)
