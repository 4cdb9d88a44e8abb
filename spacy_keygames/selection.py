"""Turns scores into each text's list of keyphrases. Strings are made only for those."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from . import controls
from .arrays import Floats, Ints, bounds_of, expand, slices
from .candidates.base import Candidates
from .candidates.lookup import PhraseIndex
from .keyphrase import Keyphrase
from .protocols import UNRANKED
from .settings import SHARE, STRINGS, Settings, optional, setting, whole
from .words.keys import spell_key
from .words.reader import Reader

# Scores are cut to this many digits, so that rounding noise cannot reorder them.
_DIGITS = 9
Ranked = Iterable[tuple[int, float]]


@dataclass
class Controls(Settings):
    """The settings that every method takes."""

    top_n: int | None = setting(10, optional(whole(1)))
    min_score: float = setting(0.0, SHARE)
    max_words: int | None = setting(None, optional(whole(1)))
    diversity: float = setting(0.0, SHARE)
    exclude: Any = setting(None, optional(STRINGS))
    exclude_words: Any = setting(None, optional(STRINGS))
    exclude_ents: Any = setting(None, optional(STRINGS))
    vocabulary: Any = setting(None, optional(STRINGS))
    boost: Any = setting(None, optional(STRINGS))


class Selection:
    def __init__(self, settings: Controls, reader: Reader) -> None:
        self.settings = settings
        self.reader = reader

    @cached_property
    def vocabulary(self) -> PhraseIndex:
        return PhraseIndex.of_list(self.settings.vocabulary, self.reader)

    @cached_property
    def _excluded(self) -> PhraseIndex:
        return PhraseIndex.of_list(self.settings.exclude, self.reader)

    @cached_property
    def _excluded_words(self) -> controls.WordList:
        return controls.WordList(self.settings.exclude_words, self.reader)

    @cached_property
    def _seeds(self) -> controls.Seeds:
        return controls.Seeds(self.settings.boost, self.reader)

    def __call__(self, candidates: Candidates, scores: Floats) -> list[list[Keyphrase]]:
        scores = self._adjusted(candidates, scores)
        chosen = [self._choose(candidates, scores, rows) for rows in slices(candidates.bounds)]
        phrases = _keyphrases(candidates, [pick for picks in chosen for pick in picks])
        return [list(islice(phrases, len(picks))) for picks in chosen]

    def _adjusted(self, candidates: Candidates, scores: Floats) -> Floats:
        """The scores after the user's lists have had their say; negative where excluded."""
        settings = self.settings
        if settings.vocabulary is not None:
            scores = np.where(scores == UNRANKED, 0, scores)
        if settings.boost:
            scores = self._seeds.boost(candidates, scores)
        scores = scores.round(_DIGITS)
        if settings.exclude:
            scores[controls.is_listed(candidates, self._excluded)] = UNRANKED
        if settings.exclude_ents:
            scores[controls.is_entity(candidates, settings.exclude_ents)] = UNRANKED
        return scores

    def _choose(self, candidates: Candidates, scores: Floats, rows: slice) -> list[tuple[int, float]]:
        settings = self.settings
        order = (-scores[rows]).argsort(kind="stable")
        if not (settings.exclude_words or settings.diversity):
            order = order[: settings.top_n]
        order += rows.start
        ranked: Ranked = (
            pick for pick in zip(order.tolist(), scores[order].tolist(), strict=True) if pick[1] >= 0
        )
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
        items = slice(candidates.left[index], candidates.right[index])
        parts = set(controls.key_parts(words, words.key_form[items]))
        weighed = round(score * (1 - diversity * len(parts & used) / len(parts)), _DIGITS)
        if weighed < last_weighed:
            heapq.heappush(waiting, (-weighed, index, score))
        else:
            used |= parts
            yield index, last_weighed


def _occurrences(candidates: Candidates, chosen: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Wherever each chosen phrase stands, even where it was no candidate: the start, end and
    phrase of each occurrence in order, and whether it is spelt out and not an acronym."""
    words = candidates.words
    start, end, phrase = PhraseIndex.of_candidates(candidates, chosen).find(words, per_document=True)
    own, origin = expand(candidates.occurrence_bounds[chosen], candidates.count[chosen])
    short = words.span_key(candidates.start[own], candidates.end[own]) != candidates.key[chosen][origin]
    spelt_out = np.arange(len(start) + short.sum()) < len(start)
    start = np.concatenate((start, candidates.start[own[short]]))
    end = np.concatenate((end, candidates.end[own[short]]))
    phrase = np.concatenate((phrase, origin[short]))
    order = (phrase << 32 | start).argsort()
    return start[order], end[order], phrase[order], spelt_out[order]


def _keyphrases(candidates: Candidates, picks: list[tuple[int, float]]) -> Iterator[Keyphrase]:
    if not picks:
        return
    words = candidates.words
    chosen = np.array([index for index, _ in picks])
    start, end, phrase, spelt_out = _occurrences(candidates, chosen)
    offsets = tuple(zip(words.start_char[start].tolist(), words.end_char[end - 1].tolist(), strict=True))
    texts = _spellings(words.forms, "text", words.form, start[spelt_out], end[spelt_out])
    keys = _spellings(words.forms, "key", words.key_form, candidates.left[chosen], candidates.right[chosen])
    places = slices(bounds_of(np.bincount(phrase)))
    spellings = slices(bounds_of(np.bincount(phrase[spelt_out])))
    for (_, score), key, place, spelt in zip(picks, keys, places, spellings, strict=True):
        forms = ["".join(parts).lstrip() for parts in texts[spelt]]
        text = forms[0] if len(forms) < 3 else max((uses := Counter(forms)), key=uses.__getitem__)
        yield Keyphrase(text, score, spell_key(key), offsets[place])


def _spellings(forms: list[Any], field: str, rows: Ints, start: Ints, end: Ints) -> list[list[str]]:
    """For each span, the text or key of each of its items."""
    column = 0 if field == "text" else 1
    strings = [forms[row][column] for row in rows[expand(start, end - start)[0]].tolist()]
    return [strings[span] for span in slices(bounds_of(end - start))]
