"""The keyphrases of a whole collection, and what sets each of its groups apart."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import count, repeat
from typing import Any, NamedTuple, Self

from spacy_keygames.api import extract_many
from spacy_keygames.keyphrase import Keyphrase
from spacy_keygames.words.lemmas import lemmatizer_for

EXAMPLES = 3
# Scores are summed as whole millionths, so that the order of merging cannot change a sum.
_MILLION = 1_000_000


class CorpusPhrase(NamedTuple):
    text: str
    key: str
    documents: int
    """How many documents have it among their keyphrases."""
    score: float
    """Its mean score in those; or, for a group, its log-likelihood ratio against the rest."""
    examples: tuple[Any, ...]


@dataclass(slots=True)
class _Tally:
    # How often each text and key was shown for it.
    forms: dict[tuple[str, str], int] = field(default_factory=dict)
    documents: int = 0
    score: int = 0
    examples: tuple[Any, ...] = ()

    def absorb(self, other: "_Tally") -> None:
        for form, uses in other.forms.items():
            self.forms[form] = self.forms.get(form, 0) + uses
        self.documents += other.documents
        self.score += other.score
        self.examples += other.examples[: EXAMPLES - len(self.examples)]

    def phrase(self, score: float) -> CorpusPhrase:
        text, key = max(self.forms, key=lambda form: (self.forms[form], form))
        return CorpusPhrase(text, key, self.documents, round(score, 6), self.examples)


class CorpusCounts:
    """Keyphrases joined by key. Counts of parts of a collection merge into those of the whole."""

    def __init__(self) -> None:
        self.documents: Counter[Hashable] = Counter()
        self._groups: dict[Hashable, dict[str, _Tally]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}

    def add(self, id: Any, phrases: Iterable[Keyphrase], group: Hashable = None) -> None:
        group = self._as_first_spelt(group)
        self.documents[group] += 1
        tallies = (
            (_in_singular(p.key), _Tally({(p.text, p.key): 1}, 1, round(p.score * _MILLION), (id,)))
            for p in phrases
        )
        _absorb(self._groups[group], tallies)

    def merge(self, other: "CorpusCounts") -> Self:
        for group, tallies in other._groups.items():
            own = self._as_first_spelt(group)
            self.documents[own] += other.documents[group]
            _absorb(self._groups[own], tallies.items())
        return self

    def _as_first_spelt(self, group: Hashable) -> Hashable:
        """Names that differ only in case or spacing, such as "phone" and "Phone", are one group."""
        if not isinstance(group, str):
            return group
        return self._spellings.setdefault(" ".join(group.casefold().split()), group)

    def top(self, n: int | None = 20) -> list[CorpusPhrase]:
        """The phrases of the most documents; among equals, those that scored highest."""
        tallies = self._overall()
        best = _best(tallies, n, lambda key: (-tallies[key].documents, -tallies[key].score, key))
        return [
            tallies[key].phrase(tallies[key].score / tallies[key].documents / _MILLION)
            for key in best
        ]

    def distinctive(self, n: int | None = 10) -> dict[Hashable, list[CorpusPhrase]]:
        """For each group, the phrases most surely commoner in it than in the other groups."""
        overall = self._overall()
        return {group: self._distinctive(group, overall, n) for group in self.documents}

    def _distinctive(
        self, group: Hashable, overall: dict[str, _Tally], n: int | None
    ) -> list[CorpusPhrase]:
        tallies, size, total = self._groups[group], self.documents[group], self.documents.total()
        evidence = {
            key: _log_likelihood_ratio(tally.documents, size, overall[key].documents, total)
            for key, tally in tallies.items()
            if size == total or tally.documents * total > overall[key].documents * size
        }
        best = _best(evidence, n, lambda key: (-evidence[key], -tallies[key].score, key))
        return [tallies[key].phrase(evidence[key]) for key in best]

    def _overall(self) -> dict[str, _Tally]:
        if len(self._groups) == 1:
            return next(iter(self._groups.values()))
        overall: dict[str, _Tally] = {}
        for tallies in self._groups.values():
            _absorb(overall, tallies.items())
        return overall


def _in_singular(key: str) -> str:
    """A name's key keeps its plural, and still "Apple Watches" are counted with "Apple Watch"."""
    start, space, last = key.rpartition(" ")
    return start + space + lemmatizer_for("en")(last) if space and last[-1] == "s" else key


def _absorb(tallies: dict[str, _Tally], more: Iterable[tuple[str, _Tally]]) -> None:
    for key, tally in more:
        if key not in tallies:
            tallies[key] = _Tally()
        tallies[key].absorb(tally)


def _best(keys: dict[str, Any], n: int | None, order: Any) -> list[str]:
    return heapq.nsmallest(len(keys) if n is None else n, keys, key=order)


def _log_likelihood_ratio(here: int, size: int, anywhere: int, total: int) -> float:
    """Dunning's G-squared for a phrase in `here` of `size` documents, and `anywhere` of `total`."""

    def fit(hits: int, trials: int) -> float:
        return sum(part * math.log(part / trials) for part in (hits, trials - hits) if part)

    return max(
        2 * (fit(here, size) + fit(anywhere - here, total - size) - fit(anywhere, total)), 0.0
    )


def corpus_keyphrases(
    texts: Iterable[str],
    ids: Iterable[Any] | None = None,
    groups: Iterable[Hashable] | None = None,
    **settings: Any,
) -> CorpusCounts:
    """Extracts from each text, as `extract_many` does with `settings`, and counts the results."""
    counts = CorpusCounts()
    rows: Iterable[tuple[Any, Any]] = zip(
        extract_many(texts, **settings), count() if ids is None else ids, strict=ids is not None
    )
    labels = repeat(None) if groups is None else groups
    for (phrases, id), group in zip(rows, labels, strict=groups is not None):
        counts.add(id, phrases, group)
    return counts
