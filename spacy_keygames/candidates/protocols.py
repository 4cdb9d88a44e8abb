"""What a finder of candidates must do, and what else it may declare."""

from typing import Protocol, runtime_checkable

from spacy_keygames.words.batch import Words

from .base import Candidates


class CandidateFinder(Protocol):
    """Finds the phrases in a batch that might be keyphrases."""

    def __call__(self, words: Words, /) -> Candidates: ...


@runtime_checkable
class ChoosesJoining(Protocol):
    """A finder that says whether "Python 3" is to reach it as one word, as is usual, or as two."""

    @property
    def joins_designators(self) -> bool: ...
