"""What the pipeline knows about each word, read from the Doc's tokens."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from spacy.attrs import IDX, IS_STOP, LENGTH
from spacy.tokens import Doc

from ..arrays import Hashes, Ints, Mask, bounds_of


class Tokens:
    """Pairs each word with the token under its last character: the head of a compound."""

    def __init__(self, docs: Sequence[Doc], origin: Ints, start: Ints, end: Ints) -> None:
        """`origin` is where each text begins, and `start` and `end` each word, in the batch."""
        self.docs = docs
        self._origin = origin
        self._word_start = start
        self._word_end = end
        self.bounds = bounds_of([len(doc) for doc in docs])
        offset, length, is_stop = self._stack([IDX, LENGTH, IS_STOP]).astype(np.intp).T
        self._start = offset + np.append(origin[:-1].repeat(np.diff(self.bounds)), origin[-1])
        self.of_word: Ints = np.maximum(self._start.searchsorted(end - 1, "right") - 1, 0)
        self.same_span: Mask = (self._start[self.of_word] == start) & (
            length[self.of_word] == end - start
        )
        self.is_stop: Mask = self.same_span & (is_stop[self.of_word] > 0)

    def attribute(self, attribute: int) -> Hashes:
        """One token attribute for each word."""
        return self._stack([attribute, IDX])[self.of_word, 0]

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
        for doc, first, last in zip(self.docs, self.bounds, self.bounds[1:], strict=False):
            # The bare iterator spares a Span for each chunk.
            chunks = getattr(doc, "noun_chunks_iterator", None)
            if chunks is None or not doc.has_annotation("DEP"):
                chunk[first:last] = -1
                continue
            for start, end, _ in chunks(doc):
                chunk[first + start : first + end] = first + end
        return chunk[self.of_word]

    def _stack(self, attributes: list[int | str]) -> Hashes:
        # A last row of zeros gives a batch of empty Docs something to point at.
        arrays = [doc.to_array(attributes) for doc in self.docs]
        return np.concatenate([*arrays, np.zeros((1, len(attributes)), np.uint64)])
