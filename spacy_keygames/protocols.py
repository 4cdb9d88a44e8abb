"""The parts that a config file or another package can supply."""

from typing import Protocol, runtime_checkable

from .arrays import Floats, Ints
from .candidates.base import Candidates
from .words.batch import Words

# A ranker's score for a candidate that it did not rank. Only a `vocabulary` brings one back.
UNRANKED = -1.0
# Its score for one that is never to be returned.
REJECTED = -2.0


class CandidateFinder(Protocol):
    def __call__(self, words: Words, /) -> Candidates: ...


class Ranker(Protocol):
    """Gives each candidate a score in [0, 1]. It may name its `default_candidates`."""

    def __call__(self, candidates: Candidates, /) -> Floats: ...


class WordVectors(Protocol):
    """Gives a row for each of the chosen items of a batch."""

    def __call__(self, words: Words, items: Ints, /) -> Floats: ...


@runtime_checkable
class Stateful(Protocol):
    """A ranker with a table or weights, which are saved with the pipeline."""

    def load(self) -> None:
        """Reads any file that the settings name."""

    def to_bytes(self) -> bytes: ...

    def from_bytes(self, data: bytes) -> None: ...
