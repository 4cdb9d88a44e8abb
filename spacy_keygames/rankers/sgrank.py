"""SGRank, stages 2 to 4 (Danesh, Sumner and Martin, *SEM 2015)."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Mask
from spacy_keygames.util.settings import FLAG, FUNCTION, number, optional, setting, whole

from .frequencies import UsesFrequencies
from .graphs import dense_pagerank, distance_sums, padded_weights
from .protocols import UNRANKED, Graph


@dataclass
class SGRank(UsesFrequencies):
    shortlist: int = setting(100, whole(1))
    cutoff_position: int = setting(3000, whole(2))
    window: int = setting(1500, whole(2))
    damping: float = setting(0.85, number(0, 0.99))
    # Candidates to a factor for each, in place of PFO or of TL in equation 2.
    position_factor: Any = setting(None, optional(FUNCTION))
    length_factor: Any = setting(None, optional(FUNCTION))
    # Distances to weights, in place of the logarithm in equation 3, and whether to take the mean.
    edge_weight: Any = setting(None, optional(FUNCTION))
    average_edges: bool = setting(True, FLAG)
    default_candidates: ClassVar[str] = "sgrank"

    def __post_init__(self) -> None:
        super().__post_init__()
        distance = np.arange(1.0, self.window)
        decay = self.edge_weight(distance) if self.edge_weight else np.log(self.window / distance)
        weightings = [decay, np.ones(len(decay))] if self.average_edges else [decay]
        self._by_distance = np.array([padded_weights(weights) for weights in weightings])

    def __call__(self, candidates: Candidates) -> Floats:
        is_node, nodes, weight = self._nodes(candidates)
        rank = np.empty(len(nodes))
        for rows in nodes.documents():
            rank[rows] = dense_pagerank(self._edges(nodes, weight, rows), self.damping)
        scores = np.full(len(candidates), UNRANKED)
        scores[is_node] = nodes.relative(rank)
        return scores

    def graph(self, candidates: Candidates) -> Graph:
        _, nodes, weight = self._nodes(candidates)
        edges = self._edges(nodes, weight, slice(0, len(nodes)))
        return Graph(nodes.texts(), edges, dense_pagerank(edges, self.damping))

    def statistical_weight(self, candidates: Candidates) -> Floats:
        """Stage 2 makes the shortlist by tf-idf, and stage 3 weighs it (equation 2)."""
        idf = self.idf(candidates, phrases_are_rare=True)
        tfidf = candidates.count * idf
        listed = candidates.best(tfidf, self.shortlist)
        terms = candidates.subset(listed)
        unsubsumed = terms.count - self.subsumed(terms, tfidf[listed])
        position = (self.position_factor or self._first_occurrence_factor)(terms)
        length = self.length_factor(terms) if self.length_factor else terms.size
        weight = np.zeros(len(candidates))
        # Each factor stops at 0, or two negative ones would make a late fragment a keyphrase.
        weight[listed] = np.maximum(unsubsumed, 0) * idf[listed] * np.maximum(position, 0) * length
        return weight

    def subsumed(self, terms: Candidates, tfidf: Floats) -> Floats:
        """subSumCount in equation 2. `tfidf` is for subclasses that try other readings of it."""
        return terms.count_within_others

    def _nodes(self, candidates: Candidates) -> tuple[Mask, Candidates, Floats]:
        """Which candidates enter the graph; those candidates; and their weights."""
        weight = self.statistical_weight(candidates)
        is_node = weight > 0
        return is_node, candidates.subset(is_node), weight[is_node]

    def _first_occurrence_factor(self, terms: Candidates) -> Floats:
        """Equation 1."""
        return np.log(self.cutoff_position / (terms.first_position + 1))

    def _edges(self, nodes: Candidates, weight: Floats, rows: slice) -> Floats:
        """Equations 3 and 4, for one text."""
        occurs = nodes.occurrences_of(rows)
        node = nodes.owner[occurs] - rows.start
        sums = distance_sums(
            nodes.position[occurs], node, rows.stop - rows.start, self._by_distance
        )
        closeness = sums[0] / np.maximum(sums[1], 1) if self.average_edges else sums[0]
        return closeness * weight[rows] * weight[rows, None]
