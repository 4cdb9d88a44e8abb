"""The one path of every method: texts -> words -> candidates -> scores -> keyphrases."""

from collections.abc import Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.protocols import CandidateFinder, ChoosesJoining
from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.rankers.protocols import STEERED, HasStyles, Ranker
from spacy_keygames.util.arrays import Floats
from spacy_keygames.words.dictionaries import current_stop_words
from spacy_keygames.words.resources import Resources
from spacy_keygames.words.scanner import Batch, scanner_for

from .controls import Controls
from .selection import Selection

_ROUNDING = 1e-9


@dataclass(eq=False)
class Flow:
    """A method, set up for one language. Call it with a batch of texts or of Docs."""

    lang: str
    resources: Resources
    # The pipeline's own set, so that words added to it later are seen. None with no pipeline.
    pipeline_stop_words: set[str] | None
    finder: CandidateFinder
    ranker: Ranker
    controls: Controls
    saved_stop_words: frozenset[str] = frozenset()
    _selection: tuple[Any, Selection] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.controls.style is None:
            return
        if not isinstance(self.ranker, HasStyles):
            raise ValueError(
                "This method has no styles, so leave out the setting 'style'. "
                "The default method, 'keyphrases', has them."
            )
        self.ranker = self.ranker.in_style(self.controls.style)

    def __call__(self, batch: Batch) -> list[list[Keyphrase]]:
        return self.keyphrases(self.candidates(batch))

    @property
    def stop_words(self) -> Set[str]:
        own = self.pipeline_stop_words
        return current_stop_words(self.lang) if own is None else own

    @property
    def selection(self) -> Selection:
        """Made anew when the stop words change, since the user's lists are read by them."""
        made = self._selection
        if made is None or made[0] != (self.stop_words, self.saved_stop_words, self.resources):
            stop_words = self.saved_stop_words.union(self.stop_words)
            selection = Selection(self.controls, scanner_for(self.lang, stop_words, self.resources))
            made = (set(self.stop_words), self.saved_stop_words, self.resources), selection
            self._selection = made
        return made[1]

    @cached_property
    def _joins_designators(self) -> bool:
        return not isinstance(self.finder, ChoosesJoining) or self.finder.joins_designators

    def candidates(self, batch: Batch) -> Candidates:
        selection = self.selection
        if self.controls.vocabulary is None:
            candidates = self.finder(selection.scanner.scan(batch, self._joins_designators))
        else:
            words = selection.scanner.scan(batch, join_designators=False)
            candidates = selection.vocabulary(words)
        shortest, longest = self.controls.min_words, self.controls.max_words
        if shortest == 1 and longest is None:
            return candidates
        return candidates.subset(
            (candidates.size >= shortest) & (candidates.size <= (longest or np.inf))
        )

    def scores(self, candidates: Candidates) -> Floats:
        if not len(candidates):
            return np.zeros(0)
        controls = self.controls
        candidates.words.notes[STEERED] = controls.vocabulary is not None or bool(controls.boost)
        scores = np.asarray(self.ranker(candidates), float)
        if scores.shape != (len(candidates),):
            fault = f"an array of shape {scores.shape} for {len(candidates)} candidates"
        elif not scores.max() <= 1 + _ROUNDING:
            fault = f"the score {scores.max()}"
        else:
            return scores
        raise ValueError(
            f"The ranker {self.ranker!r} must give each candidate one score in [0, 1], "
            f"and it gave {fault}."
        )

    def keyphrases(
        self, candidates: Candidates, scores: Floats | None = None
    ) -> list[list[Keyphrase]]:
        if not len(candidates):
            return [[] for _ in range(candidates.words.n_docs)]
        return self.selection(candidates, self.scores(candidates) if scores is None else scores)

    @property
    def has_labels(self) -> bool:
        """Whether each keyphrase's key is a label from the user's vocabulary."""
        return isinstance(self.controls.vocabulary, dict)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_selection": None}
