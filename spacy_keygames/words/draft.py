"""The pieces of a batch while the scanner is still settling which belong together."""

from dataclasses import dataclass
from typing import Self

import numpy as np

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
    kind: Ints
    flags: Ints

    @classmethod
    def of(cls, store: WordStore, pieces: list[str], bounds: Ints) -> Self:
        """Looks the pieces up. The store describes those that it has not met."""
        form = store.rows(pieces)
        doc = np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])
        kind, flags = store.columns["kind"].take(form), store.columns["flags"].take(form)
        return cls(store, bounds, doc, form, kind, flags)

    def key(self, at: Ints) -> Hashes:
        return self.store.columns["key"].take(self.form[at])

    def spelt_key(self, at: int) -> str:
        key: str = self.store.columns["keys"][self.form[at]]
        return key

    def after_a_word(self, flags: int) -> Ints:
        """The pieces with any of these flags that follow a content word and a space."""
        at = has(self.flags, flags).nonzero()[0]
        return at[(self.kind[at - 1] == Kind.WORD) & has(self.flags[at], Flag.SPACED)]

    def uses(self, pieces: Ints) -> tuple[Ints, Ints]:
        """A number for each piece's word within its text, and how often that word occurs there."""
        related = among(self.store.columns["key"].take(self.form), self.key(pieces)).nonzero()[0]
        first = first_of_kind(within_document(self.key(related), self.doc[related]))
        word = first[related.searchsorted(pieces)]
        return word, np.bincount(first)[word]

    def join(self, endings: list[int], joined_texts: list[str]) -> None:
        """Drops each of `endings`, and replaces the piece before it by the joined text."""
        heads = np.array(endings) - 1
        rows = self.form[heads] = self.store.rows(joined_texts)
        self.kind[heads] = self.store.columns["kind"][rows]
        self.flags[heads] = self.store.columns["flags"][rows]
        is_kept = np.ones(len(self.form), bool)
        is_kept[endings] = False
        kept = is_kept.nonzero()[0]
        self.bounds = kept.searchsorted(self.bounds)
        self.doc, self.form = self.doc[kept], self.form[kept]
        self.kind, self.flags = self.kind[kept], self.flags[kept]
