"""Describes chosen topics, going once through the collection for all of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_keygames.util.arrays import Floats, Ints, changes, locate, pack_pairs
from spacy_keygames.util.batching import batches

from .analysis import Analysis, Choice
from .divisions import NOWHERE, Division
from .evidence import DIGITS, commoner
from .index import Postings
from .quotes import Quote, quote
from .results import CorpusPhrase, Period
from .topics import variants_of

EXAMPLES = 3
MOST_NARROWER = 8
MOST_RELATED = 8
# Related topics are sought among so many of the top ones, and must share two documents.
RELATED_AMONG = 500
_FEWEST_SHARED = 2
_BATCHES_A_STEP = 50
# Values are summed as whole numbers, so that the order of adding cannot change a mean.
_VALUE_BITS = 38


def describe(
    analysis: Analysis, choices: Sequence[Choice], division: Division
) -> list[CorpusPhrase]:
    if not choices:
        return []
    phrases = np.array([choice.phrase for choice in choices])
    parts = np.array([choice.part for choice in choices])
    tally = _Tally(analysis, division, phrases, parts)
    variants = cache(partial(variants_of, analysis.index))

    def names(others: Ints) -> tuple[str, ...]:
        return tuple(variants(other)[0] for other in others.tolist())

    related, quotes = _related(analysis, np.unique(phrases)), tally.quotes()
    periods = analysis.timeline.periods
    trends = (
        periods.counts[:, phrases].toarray().T if periods.names else np.zeros((len(choices), 0))
    )
    return [
        CorpusPhrase(
            text=variants(phrase)[0],
            key=analysis.keys[phrase],
            documents=int(tally.documents[at]),
            score=score,
            examples=tuple(each.id for each in quotes[at]),
            listed=int(tally.listed[at]),
            share=round(float(tally.documents[at] / division.sizes[part]), DIGITS),
            variants=tuple(variants(phrase)),
            narrower=names(_narrower(analysis, phrase)),
            related=names(related[phrase]),
            quotes=tuple(quotes[at]),
            trend=_trend(periods, trends[at]),
            mean=tally.mean(at),
        )
        for at, (phrase, score, part) in enumerate(choices)
    ]


def _steps(analysis: Analysis) -> Iterator[tuple[Postings, Ints]]:
    """The postings of many batches at a time, and the number of each one's batch."""
    for some in batches(enumerate(analysis.index.postings()), lambda _: 0, _BATCHES_A_STEP):
        numbers, own = zip(*some, strict=True)
        joined = Postings._make(map(np.concatenate, zip(*own, strict=True)))
        yield joined, np.repeat(numbers, [len(each.row) for each in own])


class _Tally:
    """The counts, the values and the best mentions of each choice."""

    def __init__(self, analysis: Analysis, division: Division, phrases: Ints, parts: Ints) -> None:
        self._rows = analysis.rows
        self.documents, self.listed, self._valued, self._total = np.zeros(
            (4, len(phrases)), np.int64
        )
        has_value = ~np.isnan(analysis.values)
        self._unit = 2.0 ** (
            np.frexp(np.abs(analysis.values[has_value]).max(initial=1))[1] - _VALUE_BITS
        )
        units = np.where(has_value, analysis.values / self._unit, 0).round().astype(np.int64)
        pairs = pack_pairs(parts, phrases)
        order = pairs.argsort()
        is_wanted = np.zeros(analysis.index.size, bool)
        is_wanted[phrases] = True
        self._best = _Mentions._make(np.zeros((len(_Mentions._fields), 0), np.intp))
        for postings, batch in _steps(analysis):
            at = (is_wanted[postings.phrase] & (division.part[postings.row] != NOWHERE)).nonzero()[
                0
            ]
            place, found = locate(
                pack_pairs(division.part[postings.row[at]], postings.phrase[at]), pairs[order]
            )
            own, choice = postings.subset(at[found]), order[place[found]]
            np.add.at(self.documents, choice, 1)
            np.add.at(self.listed, choice[own.is_listed], 1)
            np.add.at(self._valued, choice[has_value[own.row]], 1)
            np.add.at(self._total, choice, units[own.row])
            self._keep_best(
                _Mentions(choice, own.credit, own.row, batch[at[found]], own.left, own.right)
            )

    def _keep_best(self, more: "_Mentions") -> None:
        every = _Mentions._make(map(np.concatenate, zip(self._best, more, strict=True)))
        order = np.lexsort((every.row, -every.credit, every.choice))
        places = np.arange(len(order))
        place_in_choice = places - np.maximum.accumulate(places * changes(every.choice[order]))
        self._best = _Mentions._make(column[order[place_in_choice < EXAMPLES]] for column in every)

    def mean(self, choice: int) -> float | None:
        if not self._valued[choice]:
            return None
        return round(float(self._total[choice] / self._valued[choice] * self._unit), DIGITS)

    def quotes(self) -> dict[int, list[Quote]]:
        """By choice, in the order of their documents."""
        found = []
        mentions = sorted(
            map(_Mentions._make, np.transpose(self._best).tolist()), key=attrgetter("batch")
        )
        for number, own in groupby(mentions, attrgetter("batch")):
            batch = self._rows.batch(number)
            found += [
                (each.row, each.choice, quote(batch, int(each.left), int(each.right)))
                for each in own
            ]
        quotes = defaultdict(list)
        for _, choice, sentence in sorted(found, key=itemgetter(0, 1)):
            quotes[int(choice)].append(sentence)
        return quotes


class _Mentions(NamedTuple):
    choice: Ints
    credit: Ints
    row: Ints
    batch: Ints
    left: Ints
    right: Ints


def _narrower(analysis: Analysis, phrase: int) -> Ints:
    index = analysis.index
    outer = index.outer[slice(*index.inner.searchsorted([phrase, phrase + 1]))]
    return outer[np.lexsort((analysis.rank[outer], -index.documents[outer]))][:MOST_NARROWER]


def _related(analysis: Analysis, phrases: Ints) -> dict[int, Ints]:
    index, total = analysis.index, int(analysis.whole.sizes[0])
    others = analysis.order[: min(RELATED_AMONG, int(analysis.is_topic.sum()))]
    shared = csr_array((len(phrases), len(others)), dtype=np.int64)
    for postings, _ in _steps(analysis):
        counted = postings.subset(analysis.whole.part[postings.row] != NOWHERE)
        rows, row = np.unique(counted.row, return_inverse=True)
        mentions = csr_array(
            (np.ones(len(row), np.int64), (row, counted.phrase)), (len(rows), index.size)
        )
        shared += mentions[:, phrases].T @ mentions[:, others]
    shared.data[shared.data < _FEWEST_SHARED] = 0
    shared.eliminate_zeros()
    own, other = phrases.repeat(np.diff(shared.indptr)), others[shared.indices]
    evidence: Floats = commoner(shared.data, index.documents[own], index.documents[other], total)
    # That "battery" occurs with "battery life" is no news.
    nested = pack_pairs(index.inner, index.outer)
    is_nested = (
        locate(pack_pairs(own, other), nested)[1] | locate(pack_pairs(other, own), nested)[1]
    )
    kept = ((evidence > 0) & (own != other) & ~is_nested).nonzero()[0]
    kept = kept[np.lexsort((analysis.rank[other[kept]], -evidence[kept], own[kept]))]
    lists = np.split(other[kept], own[kept].searchsorted(phrases[1:]))
    return {
        phrase: best[:MOST_RELATED] for phrase, best in zip(phrases.tolist(), lists, strict=True)
    }


def _trend(periods: Division, counts: Ints) -> tuple[Period, ...]:
    shares = (counts / periods.sizes).round(DIGITS)
    return tuple(map(Period, periods.names, counts.tolist(), shares.tolist()))
