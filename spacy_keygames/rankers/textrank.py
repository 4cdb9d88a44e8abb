"""The methods that rank words by PageRank and sum them over each phrase.

TextRank (Mihalcea and Tarau 2004), SingleRank (Wan and Xiao 2008) and PositionRank (Florescu
and Caragea 2017) differ only in the window, the edge weights and where the walk restarts.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.chunks import NounRuns, noun_phrases
from spacy_keygames.util.arrays import Floats, Ints, Mask, changes, expand, pack_pairs, unpack_pairs
from spacy_keygames.util.settings import FLAG, SHARE, Settings, number, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Kind, fits_noun_phrase

from .graphs import sparse_pagerank
from .protocols import Graph

_DRAWN_WORDS = 200
# Scores are cut to this many digits, so that rounding noise cannot reorder them.
_DIGITS = 12


@dataclass
class TextRank(Settings):
    window: int = setting(2, whole(2))
    weighted: bool = setting(False, FLAG)
    favour_early: bool = setting(False, FLAG)
    damping: float = setting(0.85, number(0, 0.99))
    default_candidates: ClassVar[Any] = "textrank"

    def __call__(self, candidates: Candidates) -> Floats:
        return candidates.relative(candidates.word_total(self.word_scores(candidates.words)))

    def word_scores(self, words: Words) -> Floats:
        """(pieces,): the PageRank of each noun and adjective, and 0 for the rest."""
        # TextRank's own candidates need them first.
        settings = (self.window, self.weighted, self.favour_early, self.damping)
        if settings not in words.notes:
            words.notes[settings] = self._word_scores(words)
        return words.notes[settings]

    def _word_scores(self, words: Words) -> Floats:
        vertices, pieces, node = _vertices(words)
        scores = np.zeros(len(words))
        if len(pieces):
            prior: Floats = np.ones(len(vertices))
            if self.favour_early:
                prior = np.bincount(node, 1 / (words.position[pieces] + 1))
            rank = sparse_pagerank(*self._edges(words, pieces, node), prior, self.damping)
            scores[pieces] = rank[node]
        return scores

    def graph(self, candidates: Candidates) -> Graph:
        words = candidates.words
        vertices, pieces, node = _vertices(words)
        scores = self.word_scores(words)[vertices]
        shown = np.argsort(-scores, kind="stable")[:_DRAWN_WORDS]
        # The edges of words that are not shown go to a spare last row and column.
        place = np.full(len(vertices), -1)
        place[shown] = np.arange(len(shown))
        source, target, weight = self._edges(words, pieces, node)
        weights = np.zeros((len(shown) + 1, len(shown) + 1))
        np.add.at(weights, (place[source], place[target]), weight)
        names = words.texts_of(vertices[shown], vertices[shown] + 1)
        return Graph(names, weights[:-1, :-1], scores[shown])

    def _edges(self, words: Words, pieces: Ints, node: Ints) -> tuple[Ints, Ints, Floats]:
        # A window's width between texts keeps edges within each.
        place = words.words_before[pieces] + words.doc[pieces] * self.window
        following = np.arange(1, len(pieces) + 1)
        right, left = expand(following, place.searchsorted(place + self.window) - following)
        left, right = node[left], node[right]
        pairs = pack_pairs(np.minimum(left, right), np.maximum(left, right))[left != right]
        pairs.sort()
        distinct = changes(pairs).nonzero()[0]
        weight = np.diff(distinct, append=len(pairs)) if self.weighted else np.ones(len(distinct))
        low, high = unpack_pairs(pairs[distinct])
        return np.append(low, high), np.append(high, low), np.append(weight, weight)


def _is_vertex(words: Words) -> Mask:
    return fits_noun_phrase(words.tag) & (words.kind == Kind.WORD)


def _vertices(words: Words) -> tuple[Ints, Ints, Ints]:
    """A piece for each distinct word; all the pieces that are vertices; and their nodes."""
    pieces = _is_vertex(words).nonzero()[0]
    is_first = np.zeros(len(words), bool)
    is_first[words.first_use[pieces]] = True
    return is_first.nonzero()[0], pieces, (is_first.cumsum() - 1)[words.first_use[pieces]]


@dataclass
class SingleRank(TextRank):
    window: int = setting(10, whole(2))
    weighted: bool = setting(True, FLAG)
    default_candidates: ClassVar[Any] = "noun_runs"


@dataclass
class PositionRank(SingleRank):
    favour_early: bool = setting(True, FLAG)
    default_candidates: ClassVar[Any] = NounRuns(max_length=3)


@dataclass
class TextRankCandidates(Settings):
    """TextRank's own phrases: its best third of the words, joined where they are adjacent."""

    keyword_share: float = setting(1 / 3, SHARE)

    def __call__(self, words: Words) -> Candidates:
        vertices, pieces, node = _vertices(words)
        scores = TextRank().word_scores(words)[vertices].round(_DIGITS)
        doc = words.doc[vertices]
        rank = np.empty(len(vertices), np.intp)
        place_in_text = np.arange(len(vertices)) - doc.searchsorted(doc)
        rank[np.lexsort((-scores, doc))] = place_in_text
        is_keyword = np.zeros(len(words), bool)
        is_keyword[pieces] = (rank < self.keyword_share * np.bincount(doc)[doc])[node]
        return noun_phrases(words, is_keyword, is_keyword, NounRuns.max_length)
