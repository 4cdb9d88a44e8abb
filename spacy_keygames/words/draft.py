"""The pieces of a batch while the scanner is still settling which belong together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_keygames.util.arrays import Hashes, Ints, among, first_of_kind
from spacy_keygames.util.cache import WordStore

from .keys import within_document
from .kinds import Flag, Kind, has


@dataclass(eq=False)
class Draft:
    """The arrays mean what they do in `Words`."""

    store: WordStore
    bounds: Ints
    doc: Ints
    form: Ints
    facts: NDArray[Any]

    @property
    def kind(self) -> Ints:
        return self.facts["kind"]

    @property
    def flags(self) -> Ints:
        return self.facts["flags"]

    @property
    def key(self) -> Hashes:
        return self.facts["key"]

    def spelt_key(self, at: int) -> str:
        key: str = self.store.columns["keys"][self.form[at]]
        return key

    def after_a_word(self, flags: int) -> Ints:
        """The pieces with any of these flags that follow a content word and a space."""
        at = has(self.flags, flags).nonzero()[0]
        return at[(self.kind[at - 1] == Kind.WORD) & has(self.flags[at], Flag.SPACED)]

    def uses(self, pieces: Ints) -> tuple[Ints, Ints]:
        """A number for each piece's word within its text, and how often that word occurs there."""
        related = among(self.key, self.key[pieces]).nonzero()[0]
        first = first_of_kind(within_document(self.key[related], self.doc[related]))
        word = first[related.searchsorted(pieces)]
        return word, np.bincount(first)[word]

    def join(self, endings: list[int], joined_texts: list[str]) -> None:
        """Drops each of `endings`, and replaces the piece before it by the joined text."""
        heads = np.array(endings) - 1
        self.form[heads] = self.store.rows(joined_texts)
        self.facts[heads] = self.store.columns["facts"].take(self.form[heads])
        is_kept = np.ones(len(self.form), bool)
        is_kept[endings] = False
        kept = is_kept.nonzero()[0]
        self.bounds = kept.searchsorted(self.bounds)
        self.doc, self.form, self.facts = self.doc[kept], self.form[kept], self.facts.take(kept)
