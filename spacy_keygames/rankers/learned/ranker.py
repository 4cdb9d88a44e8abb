"""Ranks by learned confidence, and lets phrases that hold one another compete."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ... import registry
from ...arrays import Floats, Ints, Mask, sigmoid
from ...candidates.base import Candidates
from ...protocols import UNRANKED
from ...settings import SHARE, Settings, number, setting, whole
from .features import first_position
from .model import ConfidenceModel, shipped_model

ROUNDS = 4
# A paper has room for both a phrase and its part, so from 1,000 to 3,000 words the rivalry fades.
RIVALRY_BY_LENGTH = ((1000, 3000), (1.0, 0.25))


@registry.built_in(registry.rankers, "learned")
@dataclass
class LearnedRanker(Settings):
    shortlist: int = setting(300, whole(1))
    rivalry: float = setting(2.5, number(0, 100))
    noise_floor: float = setting(0.025, SHARE)
    default_candidates: ClassVar[str] = "phrases"
    supervised: ClassVar[bool] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        # None stands for the shipped model of the text's language.
        self.model: ConfidenceModel | None = None

    def __call__(self, candidates: Candidates) -> Floats:
        listed = self.shortlisted(candidates)
        players = candidates.subset(listed)
        probability = self.play(players, self.model_for(players.words.lang).logits(players))[-1]
        is_noise = players.relative(probability) < self.noise_floor
        is_ranked = ~_loses_outright(players, probability) & ~is_noise
        scores = np.full(len(candidates), UNRANKED)
        scores[listed] = np.where(is_ranked, probability, UNRANKED)
        return scores

    def dynamics(self, candidates: Candidates) -> tuple[Ints, Floats]:
        listed = self.shortlisted(candidates)
        players = candidates.subset(listed)
        logits = self.model_for(players.words.lang).logits(players)
        return listed.nonzero()[0], np.array(self.play(players, logits))

    def model_for(self, lang: str) -> ConfidenceModel:
        return self.model or shipped_model(lang == "en")

    def shortlisted(self, candidates: Candidates) -> Mask:
        """In a long text, only the frequent or early candidates are worth the network's time."""
        if len(candidates) <= self.shortlist:
            return np.ones(len(candidates), bool)
        promise = candidates.count * (first_position(candidates) + 30) ** -0.45
        return candidates.best(promise * np.where(candidates.size > 1, 2.2, 1), self.shortlist)

    def play(self, players: Candidates, logits: Floats) -> list[Floats]:
        """Each player's probability, round by round. A phrase and its part hold each other back,
        and the more so, the more of the part's occurrences lie in the phrase."""
        inner, outer = players.containment
        rivalry = self.rivalry * np.interp(players.words.doc_length, *RIVALRY_BY_LENGTH)
        pressure = np.concatenate(
            [rivalry[players.doc[inner]] * (0.4 + 0.6 * _share_within(players))] * 2
        )
        pressed, rival = np.concatenate((inner, outer)), np.concatenate((outer, inner))
        rounds = [sigmoid(logits)]
        for _ in range(ROUNDS):
            held_back = np.bincount(pressed, pressure * rounds[-1][rival], len(logits))
            # Half steps, or two equal rivals would take turns for ever.
            rounds.append((rounds[-1] + sigmoid(logits - held_back)) / 2)
        return rounds

    def load(self) -> None:
        """No setting names a file."""

    def to_bytes(self) -> bytes:
        return self.model.to_bytes() if self.model else b""

    def from_bytes(self, data: bytes) -> None:
        self.model = ConfidenceModel.from_bytes(data) if data else None


def _share_within(players: Candidates) -> Floats:
    inner, outer = players.containment
    return np.minimum(players.count[outer] / players.count[inner], 1)


def _loses_outright(players: Candidates, probability: Floats) -> Mask:
    """Of a phrase and a part that never occurs without it, only the likelier is listed."""
    inner, outer = players.containment
    inseparable = _share_within(players) == 1
    loses = np.zeros(len(players), bool)
    loses[np.where(probability[inner] > probability[outer], outer, inner)[inseparable]] = True
    return loses
