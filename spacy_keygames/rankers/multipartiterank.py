"""MultipartiteRank (Boudin 2018): candidates are nodes, and edges join different topics."""

from dataclasses import dataclass

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Ints
from spacy_keygames.util.settings import number, setting

from .topicrank import TopicRank


@dataclass
class MultipartiteRank(TopicRank):
    alpha: float = setting(1.1, number(0, 1000))

    def _graph(self, candidates: Candidates, rows: slice) -> tuple[Ints, Floats]:
        first, topic = self._topics(candidates, rows)
        nodes = np.arange(len(topic))
        weights = self._inverse_distances(candidates, rows, nodes) * (topic != topic[:, None])
        # A topic's first candidate also receives what flows to the rest of its topic.
        order = topic.argsort(kind="stable")
        topic_starts = topic[order].searchsorted(np.arange(len(first)))
        to_topic = np.add.reduceat(weights[:, order], topic_starts, axis=1)
        earliness = np.exp(1 / (candidates.first_position[rows][first] + 1))
        weights[:, first] += self.alpha * earliness * np.maximum(to_topic - weights[:, first], 0)
        return nodes, weights
