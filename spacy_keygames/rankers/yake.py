"""YAKE (Campos et al. 2020): five statistics of each word, multiplied over a phrase."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.ngrams import NGrams
from spacy_keygames.util.arrays import (
    Floats,
    Ints,
    bounds_of,
    changes,
    expand,
    first_of_kind,
    group_max,
    pack_pairs,
    ratio,
    unpack_pairs,
)
from spacy_keygames.util.settings import SHARE, Settings, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag, counts_as_word, is_content_or_stop

from .protocols import UNRANKED

# Bounds that keep a phrase's cost finite.
_LEAST_TOTAL = 1e-6
_LARGEST_LOG = 50


@dataclass
class Yake(Settings):
    max_similarity: float = setting(0.9, SHARE)
    deduplicated: int = setting(20, whole(1))
    default_candidates: ClassVar[Any] = NGrams(max_length=3, inner_stop_words=True)

    def __call__(self, candidates: Candidates) -> Floats:
        """The paper's S(kw) is lower for better phrases, so the score is 1 / (1 + S)."""
        terms = _Terms(candidates.words)
        pieces, owner = expand(candidates.left, candidates.right - candidates.left)
        is_stop = ~candidates.words.is_content[pieces]
        cost = terms.costs()[terms.of_piece[pieces]]
        # An inner stop word counts by how loosely it is tied to its neighbours.
        loose = 1 - terms.ties(pieces[is_stop])
        factor, addend = cost.copy(), cost.copy()
        factor[is_stop], addend[is_stop] = 1 + loose, -loose
        log_product = np.bincount(owner, np.log(factor), len(candidates))
        product = np.exp(np.minimum(log_product, _LARGEST_LOG))
        total = np.maximum(1 + np.bincount(owner, addend, len(candidates)), _LEAST_TOTAL)
        phrase_cost = product / (total * candidates.count)
        return self._without_repeats(candidates, 1 / (1 + phrase_cost))

    def _without_repeats(self, candidates: Candidates, scores: Floats) -> Floats:
        from rapidfuzz import distance, process

        leading = candidates.best(scores, self.deduplicated)
        best, index = candidates.subset(leading), leading.nonzero()[0]
        for rows in best.documents():
            keys, own = best.keys(rows), scores[index[rows]]
            alike = process.cdist(keys, keys, scorer=distance.Levenshtein.normalized_similarity)
            repeats = ((alike > self.max_similarity) & (own > own[:, None])).any(axis=1)
            scores[index[rows][repeats]] = UNRANKED
        return scores


class _Terms:
    """The distinct words of each text, stop words included, and which stand next to which."""

    def __init__(self, words: Words) -> None:
        self._words = words
        first = first_of_kind(within_document(words.key_facts["key"], words.doc))
        is_first = first == np.arange(len(words))
        self._piece = is_first.nonzero()[0]
        self.of_piece: Ints = (is_first.cumsum() - 1)[first]
        self._count = np.bincount(self.of_piece)
        is_word = is_content_or_stop(words.kind)
        left = (is_word[:-1] & is_word[1:]).nonzero()[0]
        self._pairs = np.sort(pack_pairs(self.of_piece[left], self.of_piece[left + 1]))

    def costs(self) -> Floats:
        """S(t) for each term."""
        words, count = self._words, self._count
        doc = words.doc[self._piece]
        named = words.has(Flag.CAPITAL) & ~words.opens_sentence
        capitals = np.maximum(self._total(words.has(Flag.UPPER)), self._total(named))
        casing = capitals / (1 + np.log(count))

        content = words.is_content[self._piece]
        n_content = np.maximum(np.bincount(doc, content), 1)
        mean = np.bincount(doc, count * content) / n_content
        spread = np.sqrt(np.bincount(doc, (count - mean[doc]) ** 2 * content) / n_content)
        frequency = count / np.maximum(mean + spread, 1)[doc]

        counted = count * counts_as_word(words.kind[self._piece])
        most = np.maximum(group_max(counted, doc, words.n_docs), 1)[doc]
        left, right = unpack_pairs(self._pairs)
        variety = self._variety(left) + self._variety(right)
        relatedness = 1 + variety * count / most

        n_sentences, median_sentence = self._sentences()
        position = np.log(np.log(3 + median_sentence))
        coverage = n_sentences / np.maximum(words.sentence[words.bounds[1:] - 1], 1)[doc]
        return relatedness * position / (casing + (frequency + coverage) / relatedness)

    def ties(self, pieces: Ints) -> Floats:
        """P(word | the word before) times P(word | the word after)."""
        before, term, after = (self.of_piece[pieces + step] for step in (-1, 0, 1))
        together = self._together(before, term) * self._together(term, after)
        return together / (self._count[before] * self._count[after])

    def _total(self, values: np.ndarray) -> Floats:
        return np.bincount(self.of_piece, values)

    def _together(self, left: Ints, right: Ints) -> Ints:
        pair = pack_pairs(left, right)
        return self._pairs.searchsorted(pair, "right") - self._pairs.searchsorted(pair)

    def _variety(self, term: Ints) -> Floats:
        """Distinct neighbours on one side, over all the neighbours on that side."""
        size = len(self._count)
        return ratio(
            np.bincount(term, changes(self._pairs), size), np.bincount(term, minlength=size)
        )

    def _sentences(self) -> tuple[Ints, Floats]:
        """In how many sentences each term occurs, and the median of their numbers."""
        seen = np.sort(pack_pairs(self.of_piece, self._words.sentence))
        term, sentence = unpack_pairs(seen[changes(seen)])
        n_sentences = np.bincount(term)
        start = bounds_of(n_sentences)[:-1]
        middle = sentence[start + (n_sentences - 1) // 2] + sentence[start + n_sentences // 2]
        return n_sentences, middle / 2
