"""KeyGames and KeyGames+ (Saxena, Mangal and Jain, COLING 2020)."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spacy_keygames import registry
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Ints, Mask, ratio, unit_rows
from spacy_keygames.util.fuzzy import fuzzy_match
from spacy_keygames.util.settings import FLAG, PART, SHARE, Settings, one_of, setting, whole

from .game import make_game, play
from .position import positional_confidence
from .protocols import REJECTED, UNRANKED
from .vectors import phrase_vectors


@dataclass
class KeyGames(Settings):
    iterations: int = setting(50, whole(1))
    position_weight: float = setting(0.7, SHARE)
    centre: bool = setting(True, FLAG)
    theme: str = setting("title", one_of("title", "document"))
    keys_only: bool = setting(False, FLAG)
    vectors: Any = setting("pipeline", PART)
    default_candidates: ClassVar[str] = "pke"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._vectors = registry.resolve(registry.vectors, "vectors", self.vectors)

    def __call__(self, candidates: Candidates) -> Floats:
        """Section 5.5: the sum of P(K) over the iterations, here divided by their number."""
        players, history = self.dynamics(candidates)
        scores = np.full(len(candidates), UNRANKED)
        # `sum` would add in another order when the batch has only one player.
        scores[players] = history[1:].cumsum(axis=0)[-1] / self.iterations
        if self.keys_only:
            scores[players[history[-1] <= 0.5]] = REJECTED
        return scores

    def dynamics(self, candidates: Candidates) -> tuple[Ints, Floats]:
        """The candidates that play, and their P(K) as (1 + iterations, players)."""
        vectors = self.phrase_vectors(candidates)
        confidence = self.confidence(candidates, vectors)
        playing = self._playing(candidates, confidence)
        players = candidates.subset(playing)
        confidence, vectors = confidence[playing], vectors[playing]
        games = [
            make_game(self._centred(confidence[rows]), vectors[rows], self._fuzzy(players, rows))
            for rows in players.documents()
        ]
        return playing.nonzero()[0], play(games, self.iterations)

    def phrase_vectors(self, candidates: Candidates) -> Floats:
        return phrase_vectors(self._vectors, candidates.words, candidates.left, candidates.right)

    def confidence(self, candidates: Candidates, vectors: Floats) -> Floats:
        """Section 5.3, as a weighted mean so that C stays within [0, 1]."""
        thematic = candidates.relative(self._thematic(candidates, vectors))
        positional = positional_confidence(candidates)
        return (1 - self.position_weight) * thematic + self.position_weight * positional

    def _thematic(self, candidates: Candidates, vectors: Floats) -> Floats:
        """Equation 5, with S = (1 + cosine) / 2. With none in the title, all the text serves."""
        in_title = candidates.total(candidates.words.in_title[candidates.start]) > 0
        cosine = np.empty(len(candidates))
        for rows in candidates.documents():
            own = vectors[rows].astype(float)
            weights = in_title[rows]
            if self.theme == "title" and weights.any():
                theme = weights @ own / weights.sum()
            else:
                theme = unit_rows(candidates.count[None, rows] @ own)[0]
            cosine[rows] = own @ theme
        return np.maximum(1 + cosine, 0) / 2

    def _centred(self, confidence: Floats) -> Floats:
        """Moves the median to 0.5. With most confidences under it, the game rewards outliers."""
        if not self.centre:
            return confidence
        middle_two = [(len(confidence) - 1) // 2, len(confidence) // 2]
        median = np.sort(confidence)[middle_two].sum() / 2
        # A lone player, or a crowd of equals, would otherwise be left undecided.
        return ratio(confidence, confidence + min(median, 0.5))

    def _playing(self, candidates: Candidates, confidence: Floats) -> Mask:
        return np.ones(len(candidates), bool)

    def _fuzzy(self, players: Candidates, rows: slice) -> Floats | None:
        return None


@dataclass
class KeyGamesPlus(KeyGames):
    """Payoffs 2.0. F is needed for each pair, so only the most confident candidates play."""

    max_players: int = setting(60, whole(1))
    # Unrelated phrases match by about 0.3. Under this, F counts as 0.
    min_fuzzy: float = setting(0.75, SHARE)
    # Of two phrases that are alike, which F holds back. With both, neither may survive.
    penalise: str = setting("later", one_of("later", "both"))

    def _playing(self, candidates: Candidates, confidence: Floats) -> Mask:
        return candidates.best(confidence, self.max_players)

    def _fuzzy(self, players: Candidates, rows: slice) -> Floats:
        fuzzy = fuzzy_match(players.keys(rows), 100 * self.min_fuzzy) / 100
        np.fill_diagonal(fuzzy, 0)
        return np.tril(fuzzy) if self.penalise == "later" else fuzzy
