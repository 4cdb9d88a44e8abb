"""The one path of every method: texts -> words -> candidates -> scores -> keyphrases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from spacy.tokens import Doc

from .candidates.base import Candidates
from .candidates.lookup import VocabularyCandidates
from .keyphrase import Keyphrase
from .protocols import CandidateFinder, Ranker
from .selection import Controls, Selection
from .words.reader import Batch, reader_for

Item = TypeVar("Item")
# Enough to spread NumPy's cost for each call, and little enough to stay in the processor's cache.
BATCH_CHARACTERS = 30_000
BATCH_TEXTS = 256


def batches(items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def length_of(item: str | Doc) -> int:
    """About the number of characters."""
    return len(item) if isinstance(item, str) else 5 * len(item)


@dataclass(eq=False)
class Flow:
    lang: str
    # The pipeline's own set, so that words added to it later are seen.
    stop_words: set[str]
    finder: CandidateFinder
    ranker: Ranker
    controls: Controls
    saved_stop_words: frozenset[str] = frozenset()
    _selection: tuple[Any, Selection] | None = field(default=None, init=False, repr=False)

    def __call__(self, batch: Batch) -> list[list[Keyphrase]]:
        return self.keyphrases(self.candidates(batch))

    @property
    def selection(self) -> Selection:
        """Made anew when the stop words change, since the user's lists are read by them."""
        stop_words = (self.stop_words, self.saved_stop_words)
        made = self._selection
        if made is None or made[0] != stop_words:
            reader = reader_for(self.lang, self.saved_stop_words | self.stop_words)
            made = (set(self.stop_words), self.saved_stop_words), Selection(self.controls, reader)
            self._selection = made
        return made[1]

    def candidates(self, batch: Batch) -> Candidates:
        selection = self.selection
        listed = self.controls.vocabulary is not None
        finder = VocabularyCandidates(selection.vocabulary) if listed else self.finder
        candidates = finder(selection.reader.read(batch, getattr(finder, "joins_labels", True)))
        longest = self.controls.max_words
        return candidates.subset(candidates.size <= longest) if longest else candidates

    def keyphrases(self, candidates: Candidates) -> list[list[Keyphrase]]:
        if not len(candidates):
            return [[] for _ in range(candidates.words.n_docs)]
        scores = np.asarray(self.ranker(candidates), float)
        if scores.shape != (len(candidates),) or not scores.max() <= 1 + 1e-9:
            raise ValueError(
                f"The ranker {self.ranker!r} must give each candidate one score in [0, 1]."
            )
        return self.selection(candidates, scores)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_selection": None}
