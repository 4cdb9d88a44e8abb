"""Ranks by learned confidence, and lets phrases that hold one another compete."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from thinc.api import Optimizer

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.vocabulary import Matches
from spacy_keygames.rankers.protocols import STEERED, UNRANKED
from spacy_keygames.util.arrays import Floats, Ints, Mask, sigmoid
from spacy_keygames.util.settings import SHARE, Settings, number, setting, whole

from . import learning
from .features import MOST_OCCURRENCES, groups_for, is_book
from .listing import listed_scores, share_within
from .model import ConfidenceModel
from .shortlist import most_promising, passing_parts
from .styles import Style

# The resource that ranks a vocabulary's matches as tags.
TAGGING = "tagging"
ROUNDS = 4
# A paper has room for both a phrase and its part, so from 1,000 to 3,000 words the rivalry fades.
RIVALRY_BY_LENGTH = ((1000, 3000), (1.0, 0.25))
# The share of the rivalry that a phrase has even with a part that mostly occurs without it.
LEAST_RIVALRY = 0.4


@dataclass
class LearnedRanker(Settings):
    shortlist: int = setting(300, whole(1))
    rivalry: float = setting(2.5, number(0, 100))
    noise_floor: float = setting(0.025, SHARE)
    default_candidates: ClassVar[str] = "phrases"

    def __post_init__(self) -> None:
        super().__post_init__()
        # None stands for the model among the language's resources.
        self.model: ConfidenceModel | None = None
        # None stands for that model's own style.
        self.style: str | None = None

    @property
    def trained_style(self) -> str | None:
        return next(iter(self.model.styles)) if self.model else None

    def in_style(self, style: str) -> Self:
        if self.model:
            self.model.style(style)
        styled = self if style == self.style else copy.copy(self)
        styled.style = style
        return styled

    def __call__(self, candidates: Candidates) -> Floats:
        style = self._style_for(candidates)
        listed, players, rounds = self._contest(candidates, style)
        scores = np.full(len(candidates), UNRANKED)
        scores[listed] = listed_scores(players, rounds[-1], style, self.noise_floor)
        return scores

    def dynamics(self, candidates: Candidates) -> tuple[Ints, Floats]:
        listed, _, rounds = self._contest(candidates, self._style_for(candidates))
        return listed.nonzero()[0], np.array(rounds)

    def _contest(
        self, candidates: Candidates, style: Style
    ) -> tuple[Mask, Candidates, list[Floats]]:
        listed = self.shortlisted(candidates, style)
        players = candidates.subset(listed)
        logits = self.model_for(players).logits(players, style) + _beyond_counting(players)
        return listed, players, self.play(players, logits, style)

    def model_for(self, candidates: Candidates) -> ConfidenceModel:
        if self.model:
            return self.model
        resources = candidates.words.resources
        is_tagging = isinstance(candidates, Matches) and self.style in (None, "tags")
        name = TAGGING if is_tagging and TAGGING in resources else "ranker"
        return resources.load(name, ConfidenceModel.from_bytes)

    def _style_for(self, candidates: Candidates) -> Style:
        style = self.model_for(candidates).style(self.style)
        if not candidates.words.notes.get(STEERED):
            return style
        # What is filler to us may be just what the user has asked for.
        return replace(
            style, filler_floor=0, least_well_formed=0, most_verbs=None, skips_passing_parts=False
        )

    def shortlisted(self, candidates: Candidates, style: Style) -> Mask:
        listed = most_promising(candidates, self.shortlist)
        if style.skips_passing_parts and self.noise_floor:
            listed &= ~passing_parts(candidates)
        return listed

    def play(self, players: Candidates, logits: Floats, style: Style) -> list[Floats]:
        """Each player's probability, round by round. A phrase and its part hold each other back,
        and the more so, the more of the part's occurrences lie in the phrase."""
        inner, outer = players.containment
        rivalry = (
            style.rivalry * self.rivalry * np.interp(players.words.doc_length, *RIVALRY_BY_LENGTH)
        )
        closeness = LEAST_RIVALRY + (1 - LEAST_RIVALRY) * share_within(players)
        pressure = np.concatenate([rivalry[players.doc[inner]] * closeness] * 2)
        pressed, rival = np.concatenate((inner, outer)), np.concatenate((outer, inner))
        rounds = [sigmoid(logits)]
        for _ in range(ROUNDS):
            held_back = np.bincount(pressed, pressure * rounds[-1][rival], len(logits))
            # Half steps, or two equal rivals would take turns for ever.
            rounds.append((rounds[-1] + sigmoid(logits - held_back)) / 2)
        return rounds

    def samples(
        self, candidates: Candidates, is_gold: Mask, groups: Sequence[str]
    ) -> list[learning.Sample]:
        listed = most_promising(candidates, self.shortlist)
        former = self.model is not None and self.model.has_former_keys
        return learning.make_samples(candidates.subset(listed), is_gold[listed], groups, former)

    def study(self, candidates: Candidates, is_gold: Mask) -> list[learning.Sample]:
        model = self.model_for(candidates)
        groups = dict.fromkeys([*groups_for(candidates.words), *model.groups])
        samples = self.samples(candidates, is_gold, list(groups))
        names = samples[0].feature_names
        if self.model is None or self.model.features != names:
            # A copy, since every pipeline in the process shares the shipped model.
            self.model = model.widened(names)
        return samples

    def start_training(self, samples: Sequence[learning.Sample]) -> None:
        assert self.model is not None
        name = self.style or learning.best_style(self.model, samples)
        # The user's labels decide what is worth listing, and not the shipped style's habits.
        own = replace(
            self.model.style(name), hides="", skips_passing_parts=False, lists_subject=False
        )
        styles = {name: own} | self.model.styles | {name: own}
        self.model = learning.remember(replace(self.model, styles=styles), samples)

    def update(self, samples: Sequence[learning.Sample], dropout: float) -> float:
        assert self.model is not None
        return learning.add_gradient(self.model, self.model.style(self.style), samples, dropout)

    def finish_update(self, optimizer: Optimizer) -> None:
        if self.model is not None:
            self.model.network.finish_update(optimizer)

    def to_bytes(self) -> bytes:
        return self.model.to_bytes() if self.model else b""

    def from_bytes(self, data: bytes) -> None:
        self.model = ConfidenceModel.from_bytes(data) if data else None


def _beyond_counting(players: Candidates) -> Floats:
    """The network learned from no book. Past the counts that it knows, odds grow with the count."""
    return np.log(np.maximum(players.count / MOST_OCCURRENCES, 1)) * is_book(players)
