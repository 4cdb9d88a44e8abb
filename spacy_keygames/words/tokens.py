"""What the pipeline knows about each word, read from the Doc's tokens."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from spacy import attrs
from spacy.tokens import Doc

from spacy_keygames.util.arrays import Hashes, Ints, Mask, bounds_of, first_of_kind, slices

_ALWAYS = [attrs.ORTH, attrs.SPACY, attrs.LENGTH, attrs.IS_STOP]
_IF_TAGGED = [attrs.POS, attrs.TAG, attrs.DEP, attrs.LEMMA]


class Tokens:
    """A batch of Docs as arrays. `align` pairs each word with the token under its last
    character, which is the head of a compound."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.bounds = bounds_of([len(doc) for doc in docs])
        self._columns: dict[int, Hashes] = {}
        self._read(_ALWAYS)

    def texts(self) -> list[str]:
        """Each `Doc.text`, which spaCy would build from a Token object for every token."""
        orth, spaced = self._columns[attrs.ORTH][:-1], self._columns[attrs.SPACY][:-1]
        # Doubled, since spaCy's own symbols, such as "mark" and "meta", are numbered in a row.
        first = first_of_kind(2 * orth + spaced)
        distinct = (first == np.arange(len(first))).nonzero()[0]
        stores = [doc.vocab.strings for doc in self.docs]
        owner = self.bounds.searchsorted(distinct, "right") - 1
        spellings = np.empty(len(first), object)
        spellings[distinct] = [
            stores[doc][key] + " " * space
            for doc, key, space in zip(
                owner.tolist(), orth[distinct].tolist(), spaced[distinct].tolist(), strict=True
            )
        ]
        in_order = spellings[first].tolist()
        return ["".join(in_order[own]) for own in slices(self.bounds)]

    def align(self, origin: Ints, start: Ints, end: Ints) -> None:
        """`origin` is where each text begins, and `start` and `end` each word, in the batch."""
        self._origin, self._word_start, self._word_end = origin, start, end
        length = self._columns[attrs.LENGTH].astype(np.intp)
        token_start = bounds_of(length + self._columns[attrs.SPACY].astype(np.intp))[:-1]
        self.of_word: Ints = np.maximum(token_start.searchsorted(end - 1, "right") - 1, 0)
        self.same_span: Mask = (token_start[self.of_word] == start) & (
            length[self.of_word] == end - start
        )

    def attribute(self, attribute: int) -> Hashes:
        """One token attribute for each word."""
        if attribute not in self._columns:
            self._read(_IF_TAGGED if attribute in _IF_TAGGED else [attribute])
        return self._columns[attribute][self.of_word]

    def annotated(self, name: str) -> Mask:
        """Which Docs have an annotation."""
        return np.array([len(doc) > 0 and doc.has_annotation(name) for doc in self.docs])

    def words_under(self, doc: Ints, start_char: Ints, end_char: Ints) -> tuple[Ints, Ints]:
        """The range of words that each range of characters touches."""
        origin = self._origin[doc]
        first = self._word_end.searchsorted(origin + start_char, "right")
        return first, self._word_start.searchsorted(origin + end_char)

    @cached_property
    def noun_chunk(self) -> Ints:
        """For each word, a number for its noun chunk; 0 outside one, and -1 with no parse."""
        chunk = np.zeros(self.bounds[-1] + 1, np.intp)
        for doc, own in zip(self.docs, slices(self.bounds), strict=True):
            # The bare iterator spares a Span for each chunk.
            chunks = getattr(doc, "noun_chunks_iterator", None)
            if chunks is None or not doc.has_annotation("DEP"):
                chunk[own] = -1
                continue
            for start, end, _ in chunks(doc):
                chunk[own.start + start : own.start + end] = own.start + end
        return chunk[self.of_word]

    def _read(self, attributes: list[int]) -> None:
        # A last row of zeros gives a batch of empty Docs something to point at.
        arrays = [doc.to_array([*attributes]).reshape(-1, len(attributes)) for doc in self.docs]
        joined = np.concatenate([*arrays, np.zeros((1, len(attributes)), np.uint64)])
        self._columns.update(zip(attributes, joined.T, strict=True))
