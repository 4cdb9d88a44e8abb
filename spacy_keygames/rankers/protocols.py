"""What a ranker must do, and each further ability that it may have.

A ranker has an ability if it has that protocol's members. It need not inherit from anything.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from thinc.api import Optimizer

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.protocols import CandidateFinder
from spacy_keygames.util.arrays import Floats, Ints, Mask
from spacy_keygames.words.batch import Words

# A ranker's score for a candidate that it did not rank. Only a `vocabulary` brings one back.
UNRANKED = -1.0
# Its score for one that is never to be returned.
REJECTED = -2.0
# In `Words.notes`: whether the user's `vocabulary` or `boost` says which phrases matter.
STEERED = "steered"


class Ranker(Protocol):
    """Gives each candidate of a batch a score from 0 to 1, or `UNRANKED`."""

    def __call__(self, candidates: Candidates, /) -> Floats: ...


@runtime_checkable
class ChoosesCandidates(Protocol):
    """Names the candidates that it gets unless the user chooses others. The usual are "pke"."""

    @property
    def default_candidates(self) -> str | CandidateFinder: ...


@runtime_checkable
class HasStyles(Protocol):
    """Can rank for any of the meanings of "keyphrase" that the setting `style` accepts."""

    def in_style(self, style: str, /) -> Ranker:
        """A ranker for that style. This one is left as it is."""


@runtime_checkable
class Saveable(Protocol):
    """Has a table or weights, which are saved with the pipeline."""

    def to_bytes(self) -> bytes: ...

    def from_bytes(self, data: bytes, /) -> object: ...


@runtime_checkable
class ReadsFiles(Protocol):
    """Has a setting that names a file, which a saved pipeline may outlive."""

    def load(self) -> None:
        """Reads the file, unless `from_bytes` has already given its content."""


@runtime_checkable
class Trainable(Saveable, Protocol):
    """Learns from labelled texts, through `spacy train` and `train`."""

    def study(self, candidates: Candidates, is_gold: Mask, /) -> Sequence[Any]:
        """A sample for each slice of `candidates.documents()`: all that it needs of that text.

        Samples are kept from epoch to epoch, so they must not depend on the weights.
        """

    def start_training(self, samples: Sequence[Any], /) -> None:
        """Sees all the training samples once, before the first update."""

    def update(self, samples: Sequence[Any], dropout: float, /) -> float:
        """Works out what to learn from a batch, and returns the loss."""

    def finish_update(self, optimizer: Optimizer, /) -> None:
        """Changes the weights by what the updates since the last call have worked out."""


@runtime_checkable
class HasDynamics(Protocol):
    """Ranks in rounds, which `plot` can draw."""

    def dynamics(self, candidates: Candidates, /) -> tuple[Ints, Floats]:
        """The candidates that take part, and their scores as (rounds, those candidates)."""


class Graph(NamedTuple):
    """One text's graph. `weights[i, j]` is the edge from node i to node j."""

    names: list[str]
    weights: Floats
    scores: Floats


@runtime_checkable
class HasGraph(Protocol):
    """Ranks on a graph, which `plot` can draw."""

    def graph(self, candidates: Candidates, /) -> Graph:
        """The graph of a batch of one text."""


class WordVectors(Protocol):
    """Gives a row for each of the chosen words of a batch."""

    def __call__(self, words: Words, indices: Ints, /) -> Floats: ...
