"""Ranks a collection's phrases. Each step is worked out once, when it is first needed."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints, Mask, ratio

from . import divisions
from .divisions import Division, Timeline
from .evidence import DIGITS, commoner, growth
from .fields import folded, numbers_of
from .index import Index
from .results import Summary
from .rows import Rows
from .scanned import SCORE_UNIT
from .topics import DOMINANT_SHARE, are_keyphrases, are_topics, key_of

# However sure its trend, a topic of fewer documents comes after the others.
FEWEST_FOR_A_TREND = 5
# To differ between groups or periods speaks for a phrase, so it needs less from its scores.
_LENIENCY_IN_COMPARISONS = 4


class Choice(NamedTuple):
    """A phrase to describe, as it is in one part of a division."""

    phrase: int
    score: float
    part: int = 0


class Analysis:
    def __init__(self, rows: Rows, date_format: str | None, period: str | None) -> None:
        self.rows, self._date_format, self._period = rows, date_format, period
        self.index = Index(rows)
        self.whole = divisions.whole(self.index, rows)
        self.is_topic = are_topics(self.index)
        self._is_compared = self.is_topic | are_keyphrases(self.index, _LENIENCY_IN_COMPARISONS)
        self.keys = [key_of(self.index, phrase)[1] for phrase in range(self.index.size)]

    @cached_property
    def groups(self) -> dict[str, Division]:
        columns = self.rows.groups.items()
        return {field: divisions.by_group(self.index, self.rows, each) for field, each in columns}

    @cached_property
    def timeline(self) -> Timeline:
        return divisions.by_period(self.index, self.rows, self._date_format, self._period)

    @cached_property
    def values(self) -> Floats:
        """Each row's number, or NaN."""
        return numbers_of(self.rows.values.values)[self.rows.values.codes]

    @cached_property
    def order(self) -> Ints:
        """All the phrases: the topics first, by their documents and then by their scores."""
        index = self.index
        by_key = np.array(sorted(range(index.size), key=self.keys.__getitem__), np.intp)
        is_topic, documents = self.is_topic[by_key], index.documents[by_key]
        # The others go by their scores, so that "paper" is late even among them.
        criteria = -index.own_score[by_key], -documents * is_topic, ~is_topic
        return by_key[np.lexsort(criteria)]

    @cached_property
    def rank(self) -> Ints:
        return self.order.argsort()

    def as_in_top(self, phrases: Ints) -> list[Choice]:
        means = ratio(self.index.own_score[phrases], self.index.listed[phrases] * SCORE_UNIT)
        return list(map(Choice, phrases.tolist(), means.round(DIGITS).tolist()))

    def top(self, n: int | None) -> list[Choice]:
        is_shown = self.is_topic | (self.index.listed > 0)
        return self.as_in_top(self.order[is_shown[self.order]][:n])

    def named(self, name: str) -> list[Choice]:
        """The best phrase that is spelt so, or failing that, spelt so in another case."""
        for plain in (str.strip, lambda text: folded(text.replace("-", " "))):
            wanted = plain(name)
            for phrase in self.order.tolist():
                texts = (self.keys[phrase], *(text for _, text, _ in self.index.texts[phrase]))
                if wanted in map(plain, texts):
                    return self.as_in_top(np.array([phrase]))
        return []

    def distinctive(self, groups: Division, n: int | None) -> list[Choice]:
        if len(groups.names) == 1:
            return [choice._replace(score=0.0) for choice in self.top(n)]
        anywhere, total = groups.counts.sum(axis=0), int(groups.sizes.sum())
        choices = []
        for part, size in enumerate(groups.sizes.tolist()):
            here = groups.counts_in(part)
            present = here.nonzero()[0]
            evidence = np.zeros(len(here))
            evidence[present] = commoner(here[present], size, anywhere[present], total)
            choices += self._surest(evidence, here, np.zeros(len(here), bool), n, part)
        return choices

    @cached_property
    def _growth(self) -> Floats:
        periods = self.timeline.periods
        if not periods.names:
            raise ValueError("The documents have no dates, so nothing rises or falls. Give dates.")
        evidence, topics = np.zeros(self.index.size), self._is_compared.nonzero()[0]
        evidence[topics] = growth(periods.counts[:, topics].toarray(), periods.sizes)
        return evidence

    def changing(self, direction: int, n: int | None) -> list[Choice]:
        """The topics that rise, for the direction 1, or that fall, for -1."""
        evidence, dated = direction * self._growth, self.timeline.periods.counts.sum(axis=0)
        return self._surest(evidence, dated, dated < FEWEST_FOR_A_TREND, n)

    def _surest(
        self, evidence: Floats, documents: Ints, is_late: Mask, n: int | None, part: int = 0
    ) -> list[Choice]:
        """The topics with the most evidence, less those that only echo a narrower one."""
        inner, outer = self.index.inner, self.index.outer
        is_kept = self._is_compared & (evidence > 0)
        echoes = is_kept[outer] & (documents[outer] >= DOMINANT_SHARE * documents[inner])
        is_kept[inner[echoes & (evidence[outer] >= DOMINANT_SHARE * evidence[inner])]] = False
        kept = is_kept.nonzero()[0]
        best = kept[np.lexsort((self.rank[kept], -evidence[kept], is_late[kept]))][:n]
        return [Choice(phrase, float(evidence[phrase]), part) for phrase in best.tolist()]

    @cached_property
    def summary(self) -> Summary:
        documents, blanks = int(self.whole.sizes[0]), int(self.rows.is_blank.sum())
        timeline = self.timeline
        values = self.values[(self.whole.part == 0) & ~np.isnan(self.values)]
        return Summary(
            documents=documents,
            repeats=len(self.rows) - documents - blanks,
            blanks=blanks,
            groups={field: _sizes(groups) for field, groups in self.groups.items()},
            period=timeline.unit if timeline.periods.names else None,
            periods=_sizes(timeline.periods),
            undated=timeline.undated,
            unreadable_dates=list(map(str, timeline.unreadable)),
            mean=round(float(values.mean()), DIGITS) if len(values) else None,
            unvalued=documents - len(values),
            phrases_left_out=self.index.left_out,
        )


def _sizes(division: Division) -> dict[Any, int]:
    return dict(zip(division.names, division.sizes.tolist(), strict=True))
