"""Turns scores into each text's list of keyphrases. Strings are made only for those."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise, repeat
from typing import Any

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.lookup import PhraseIndex
from spacy_keygames.candidates.vocabulary import Matches, Vocabulary
from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.rankers.protocols import UNRANKED
from spacy_keygames.util.arrays import Floats, Ints, Mask, bounds_of, expand, pack_pairs
from spacy_keygames.words.batch import Words
from spacy_keygames.words.scanner import Scanner

from . import lists
from .controls import Controls

# Scores are cut to this many digits, so that rounding noise cannot reorder them.
_DIGITS = 9
_FEWEST_TO_OUTVOTE = 3
Ranked = Iterable[tuple[int, float]]


class Selection:
    def __init__(self, settings: Controls, scanner: Scanner) -> None:
        self.settings = settings
        self.scanner = scanner

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.settings.vocabulary, self.scanner)

    @cached_property
    def _excluded(self) -> PhraseIndex:
        return PhraseIndex.of_list(
            [*(self.settings.exclude or ()), *(self.settings.exclude_words or ())], self.scanner
        )

    @cached_property
    def _excluded_words(self) -> lists.WordList:
        return lists.WordList(self.settings.exclude_words, self.scanner)

    @cached_property
    def _seeds(self) -> lists.Seeds:
        return lists.Seeds(self.settings.boost, self.scanner)

    def __call__(self, candidates: Candidates, scores: Floats) -> list[list[Keyphrase]]:
        chosen, scores, bounds = self._chosen(candidates, scores)
        return _split(_keyphrases(candidates, chosen, scores), bounds)

    def picks(self, candidates: Candidates, scores: Floats) -> list[list[tuple[int, float]]]:
        """For each text, the candidates that it lists, with their scores."""
        return _paired(*self._chosen(candidates, scores))

    def is_excluded(self, candidates: Candidates) -> Mask:
        """Whether each candidate is on the user's lists of unwanted phrases and words."""
        if not (self.settings.exclude or self.settings.exclude_words):
            return np.zeros(len(candidates), bool)
        return lists.is_listed(candidates, self._excluded)

    def _adjusted(self, candidates: Candidates, scores: Floats) -> Floats:
        """The scores after the user's lists have had their say; negative where excluded."""
        settings = self.settings
        if settings.vocabulary is not None:
            scores = np.where(scores == UNRANKED, 0, scores)
        if settings.boost:
            scores = self._seeds.boost(candidates, scores)
        scores = scores.round(_DIGITS)
        scores[self.is_excluded(candidates)] = UNRANKED
        if settings.exclude_ents:
            scores[lists.is_entity(candidates, settings.exclude_ents)] = UNRANKED
        return scores

    def _chosen(self, candidates: Candidates, scores: Floats) -> tuple[Ints, Floats, Ints]:
        """The listed candidates, by text and from the best down; their scores; their bounds."""
        settings = self.settings
        scores = self._adjusted(candidates, scores)
        order = (scores >= max(settings.min_score, 0)).nonzero()[0]
        order = order[np.lexsort((-scores[order], candidates.doc[order]))]
        sizes = np.bincount(candidates.doc[order], minlength=candidates.words.n_docs)
        bounds = bounds_of(sizes)
        if settings.exclude_words or settings.diversity:
            ranked = _paired(order, scores[order], bounds)
            picks = [self._one_by_one(candidates, own) for own in ranked]
            chosen, scores = np.array(list(chain.from_iterable(picks))).reshape(-1, 2).T
            return chosen.astype(np.intp), scores, bounds_of(list(map(len, picks)))
        if settings.top_n is not None:
            sizes = np.minimum(sizes, min(settings.top_n, len(order)))
            order, bounds = order[expand(bounds[:-1], sizes)[0]], bounds_of(sizes)
        return order, scores[order], bounds

    def _one_by_one(self, candidates: Candidates, ranked: Ranked) -> list[tuple[int, float]]:
        """One text's list, where a phrase is weighed only when its turn comes."""
        settings = self.settings
        if settings.exclude_words:
            banned = self._excluded_words
            ranked = (pick for pick in ranked if not banned.occurs_in(candidates, pick[0]))
        if settings.diversity:
            ranked = _diversified(candidates, ranked, settings.diversity)
        return [pick for pick in islice(ranked, settings.top_n) if pick[1] >= settings.min_score]


def _diversified(candidates: Candidates, ranked: Ranked, diversity: float) -> Ranked:
    """Greedy reranking: a phrase loses `diversity` times the share of its words already used.

    Losses only grow, so a phrase is weighed again only when it reaches the front.
    """
    words = candidates.words
    used: set[str] = set()
    waiting: list[tuple[float, int, float]] = []
    source = iter(ranked)
    upcoming = next(source, None)
    while waiting or upcoming:
        if upcoming and (not waiting or upcoming[1] > -waiting[0][0]):
            (index, score), upcoming = upcoming, next(source, None)
            last_weighed = score
        else:
            negated, index, score = heapq.heappop(waiting)
            last_weighed = -negated
        pieces = slice(candidates.left[index], candidates.right[index])
        parts = set(lists.key_parts(words, words.key_form[pieces]))
        weighed = round(score * (1 - diversity * len(parts & used) / len(parts)), _DIGITS)
        if weighed < last_weighed:
            heapq.heappush(waiting, (-weighed, index, score))
        else:
            used |= parts
            yield index, last_weighed


def _keyphrases(candidates: Candidates, chosen: Ints, scores: Floats) -> list[Keyphrase]:
    if not len(chosen):
        return []
    words = candidates.words
    is_match = isinstance(candidates, Matches)
    if is_match:
        start, end, phrase = _own_occurrences(candidates, chosen)
    else:
        # A phrase may stand where it was no candidate, as inside a longer noun chunk.
        found = PhraseIndex.of_candidates(candidates, chosen).find(words, per_document=True)
        start, end, phrase = _by_phrase(*_without_function_words(candidates, *found))
    texts = _shown_forms(words, start, end, phrase)
    if candidates.has_variants and not is_match:
        start, end, phrase = _with_variants(candidates, chosen, start, end, phrase)
    offsets = zip(words.start_char[start].tolist(), words.end_char[end - 1].tolist(), strict=True)
    own_offsets = _split(tuple(offsets), bounds_of(np.bincount(phrase)))
    fields = zip(texts, scores.tolist(), candidates.keys(chosen), own_offsets, strict=True)
    # `Keyphrase._make` would be a call in Python for each.
    return list(map(tuple.__new__, repeat(Keyphrase), fields))


def _shown_forms(words: Words, start: Ints, end: Ints, phrase: Ints) -> list[str]:
    """Each phrase's commonest form, and the earlier of two that tie."""
    forms, bounds = words.texts_of(start, end), bounds_of(np.bincount(phrase))
    return [
        forms[first] if end - first < _FEWEST_TO_OUTVOTE else _commonest(forms[first:end])
        for first, end in pairwise(bounds.tolist())
    ]


def _commonest(forms: list[str]) -> str:
    is_usual = 2 * forms.count(forms[0]) >= len(forms)
    return forms[0] if is_usual else Counter(forms).most_common(1)[0][0]


def _without_function_words(
    candidates: Candidates, start: Ints, end: Ints, phrase: Ints
) -> tuple[Ints, Ints, Ints]:
    """A name that is spelt as a function word, such as "WHO", is only where it was a candidate."""
    kept = (end - start > 1) | candidates.words.is_content[start]
    if kept.all():
        return start, end, phrase
    is_candidate = np.zeros(len(candidates.words), bool)
    is_candidate[candidates.start[candidates.end - candidates.start == 1]] = True
    kept |= is_candidate[start]
    return start[kept], end[kept], phrase[kept]


def _own_occurrences(candidates: Candidates, chosen: Ints) -> tuple[Ints, Ints, Ints]:
    own, phrase = expand(candidates.occurrence_bounds[chosen], candidates.count[chosen])
    return candidates.start[own], candidates.end[own], phrase


def _with_variants(
    candidates: Candidates, chosen: Ints, start: Ints, end: Ints, phrase: Ints
) -> tuple[Ints, Ints, Ints]:
    """Adds the occurrences of the chosen candidates that are spelt otherwise."""
    own_start, own_end, own_phrase = _own_occurrences(candidates, chosen)
    is_variant = candidates.words.span_key(own_start, own_end) != candidates.key[chosen[own_phrase]]
    columns = ((start, own_start), (end, own_end), (phrase, own_phrase))
    return _by_phrase(*(np.concatenate((spelt, short[is_variant])) for spelt, short in columns))


def _by_phrase(start: Ints, end: Ints, phrase: Ints) -> tuple[Ints, Ints, Ints]:
    order = pack_pairs(phrase, start).argsort()
    return start[order], end[order], phrase[order]


def _split(values: Sequence[Any], bounds: Ints) -> list[Any]:
    return [values[start:end] for start, end in pairwise(bounds.tolist())]


def _paired(chosen: Ints, scores: Floats, bounds: Ints) -> list[list[tuple[int, float]]]:
    return _split(list(zip(chosen.tolist(), scores.tolist(), strict=True)), bounds)
