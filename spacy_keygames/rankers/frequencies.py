"""Document frequencies: the shipped table, a user's own, or an estimate from word frequencies."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Hashes, Ints, locate, summed_by_key
from spacy_keygames.util.settings import FILE, Settings, optional, setting
from spacy_keygames.words.dictionaries import MOST_ZIPF
from spacy_keygames.words.former_keys import former_keys
from spacy_keygames.words.languages import ENGLISH, spacy_code

_KIND = "document frequencies"
# The collection that is imagined where a language has only word frequencies.
_IMAGINED_DOCUMENTS = 5000
_IMAGINED_LENGTH = 1000
_MERGE_EVERY = 2_000_000


@dataclass(frozen=True)
class DocumentFrequencies:
    """In how many of `n_docs` documents each phrase occurs, by the hash of its key."""

    lang: str
    n_docs: int
    keys: Hashes
    counts: Ints
    has_former_keys: bool = False

    @classmethod
    def count(cls, lang: str, batches: Iterable[Candidates], min_count: int = 2) -> Self:
        """Phrases in under `min_count` documents are left out, and later taken to be in one."""
        n_docs = pending = 0
        keys: list[Hashes] = [np.zeros(0, np.uint64)]
        counts: list[Ints] = [np.zeros(0, np.uint32)]
        for candidates in batches:
            n_docs += candidates.words.n_docs
            keys.append(candidates.key)
            counts.append(np.ones(len(candidates), np.uint32))
            pending += len(candidates)
            if pending > max(_MERGE_EVERY, len(keys[0])):
                merged = summed_by_key(keys, counts)
                keys, counts, pending = [merged[0]], [merged[1]], 0
        all_keys, all_counts = summed_by_key(keys, counts)
        kept = all_counts >= min_count
        return cls(lang, n_docs, all_keys[kept], all_counts[kept])

    def of(self, keys: Hashes) -> Ints:
        place, found = locate(keys, self.keys)
        counts = np.ones(len(keys), np.intp)
        counts[found] = self.counts[place[found]]
        return counts

    def to_bytes(self) -> bytes:
        return storage.pack(_KIND, vars(self))

    @classmethod
    def from_bytes(cls, data: bytes, what: str = "The document-frequency table") -> Self:
        content = storage.unpack(_KIND, data, what)
        # Format 1 kept the language's code as the user had written it.
        content["lang"] = spacy_code(content["lang"])
        if storage.version_of(data) == 1:
            content["has_former_keys"] = content["lang"] != ENGLISH
        return cls(**content)


@dataclass
class UsesFrequencies(Settings):
    """The base of the rankers that weigh by inverse document frequency."""

    frequencies: str | None = setting(None, optional(FILE))

    def __post_init__(self) -> None:
        super().__post_init__()
        self._table: DocumentFrequencies | None = None

    def idf(self, candidates: Candidates, phrases_are_rare: bool) -> Floats:
        """With `phrases_are_rare`, a phrase of several words counts as in one document only."""
        words = candidates.words
        self.load()
        table = self._table
        if table is None and "frequencies" in words.resources:
            table = words.resources.load("frequencies", DocumentFrequencies.from_bytes)
        is_phrase = candidates.size > 1
        if table is None:
            share_of_words = 10.0 ** (words.facts["zipf"][candidates.head] - MOST_ZIPF)
            expected = _IMAGINED_LENGTH * share_of_words
            n_docs = _IMAGINED_DOCUMENTS
            counts = np.where(is_phrase, 1, np.maximum(-np.expm1(-expected) * n_docs, 1))
        elif table.lang != words.lang:
            raise ValueError(
                f"The 'frequencies' table is for language '{table.lang}', not '{words.lang}'."
            )
        else:
            n_docs = table.n_docs
            counted = ~is_phrase if phrases_are_rare else np.ones(len(candidates), bool)
            keys = candidates.key
            if table.has_former_keys:
                keys = former_keys(words)[1](candidates.left, candidates.right)
            counts = np.ones(len(candidates))
            counts[counted] = table.of(keys[counted])
        return np.log2((n_docs + 1) / counts)

    def language(self) -> str | None:
        """That of the user's table, if there is one."""
        self.load()
        return self._table.lang if self._table else None

    def load(self) -> None:
        if self._table is None and self.frequencies is not None:
            try:
                data = Path(self.frequencies).read_bytes()
            except OSError as error:
                raise ValueError(
                    f"The setting 'frequencies' accepts a file from `keygames fit`: {error}"
                ) from error
            self._table = DocumentFrequencies.from_bytes(data, str(self.frequencies))

    def to_bytes(self) -> bytes:
        self.load()
        return self._table.to_bytes() if self._table else b""

    def from_bytes(self, data: bytes) -> None:
        self._table = DocumentFrequencies.from_bytes(data) if data else None
