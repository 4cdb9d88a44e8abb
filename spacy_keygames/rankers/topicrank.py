"""TopicRank (Bougouin, Boudin and Daille 2013): ranks clusters of candidates that share words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Ints, expand
from spacy_keygames.util.settings import SHARE, Settings, number, setting, whole

from .graphs import dense_pagerank, distance_sums, padded_weights
from .protocols import UNRANKED, Graph

# Lets an overlap of exactly `min_overlap` count.
_ROUNDING = 1e-6


@dataclass
class TopicRank(Settings):
    min_overlap: float = setting(0.25, SHARE)
    damping: float = setting(0.85, number(0, 0.99))
    # The paper's graph is complete. These bound it on long texts.
    max_candidates: int = setting(1000, whole(1))
    window: int = setting(3000, whole(2))
    default_candidates: ClassVar[str] = "noun_runs"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._closeness = padded_weights(1 / np.arange(1, self.window))[None]

    def __call__(self, candidates: Candidates) -> Floats:
        kept = candidates.best(candidates.count, self.max_candidates)
        members = candidates.subset(kept)
        rank = np.zeros(len(members))
        for rows in members.documents():
            named, weights = self._graph(members, rows)
            rank[rows.start + named] = dense_pagerank(weights, self.damping)
        scores = np.full(len(candidates), UNRANKED)
        scores[kept] = np.where(rank > 0, members.relative(rank), UNRANKED)
        return scores

    def graph(self, candidates: Candidates) -> Graph:
        members = candidates.subset(candidates.best(candidates.count, self.max_candidates))
        named, weights = self._graph(members, slice(0, len(members)))
        return Graph(members.texts(named), weights, dense_pagerank(weights, self.damping))

    def _graph(self, candidates: Candidates, rows: slice) -> tuple[Ints, Floats]:
        """The candidate that stands for each node, and the edges. A topic's first one names it."""
        first, topic = self._topics(candidates, rows)
        return first, self._inverse_distances(candidates, rows, topic)

    def _inverse_distances(self, candidates: Candidates, rows: slice, node: Ints) -> Floats:
        occurs = candidates.occurrences_of(rows)
        nodes = node[candidates.owner[occurs] - rows.start]
        position = candidates.position[occurs]
        return distance_sums(position, nodes, int(node.max()) + 1, self._closeness)[0]

    def _topics(self, candidates: Candidates, rows: slice) -> tuple[Ints, Ints]:
        """Average-linkage clusters by shared words: each one's first candidate, and each
        candidate's cluster."""
        from scipy.cluster.hierarchy import fcluster, linkage
        from scipy.spatial.distance import squareform

        left, right = candidates.left[rows], candidates.right[rows]
        pieces, owner = expand(left, right - left)
        _, word = np.unique(candidates.words.key_facts["key"][pieces], return_inverse=True)
        no_word_recurs = word.max() + 1 == len(word)
        if no_word_recurs or len(left) == 1:
            return np.arange(len(left)), np.arange(len(left))
        holds = np.zeros((len(left), word.max() + 1), np.float32)
        holds[owner, word] = 1
        shared, size = holds @ holds.T, holds.sum(axis=1)
        jaccard = squareform(shared / (size + size[:, None] - shared), checks=False)
        furthest = 1 - self.min_overlap + _ROUNDING
        cluster = fcluster(linkage(1 - jaccard, "average"), furthest, "distance")
        _, first, topic = np.unique(cluster, return_index=True, return_inverse=True)
        return first, topic
