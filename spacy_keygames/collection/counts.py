"""The topics of a whole collection, what sets its groups apart, and what is growing."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, Self

import numpy as np

from spacy_keygames.api import router_for
from spacy_keygames.pipeline.router import Router
from spacy_keygames.util.batching import batches
from spacy_keygames.util.settings import one_of, optional, whole
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.languages import AUTO

from .analysis import Analysis, Choice
from .dates import date_part_of, date_text, read_dates
from .details import describe
from .periods import UNITS
from .results import CorpusPhrase, Summary
from .rows import Entry, Rows
from .screening import screened
from .tables import Lists, Table
from .topics import spellings_to_match

# The name of the field, where the groups come without one.
USUAL_FIELD = "group"
_LENGTH = optional(whole(0))
_ENDED = object()


class CorpusCounts:
    """What `corpus_keyphrases` returns. It can be pickled, and merged with others."""

    def __init__(self, date_format: str | None = None, period: str | None = None) -> None:
        optional(one_of(*UNITS)).check("period", period)
        self.date_format, self._period = date_format and date_part_of(date_format), period
        self.rows = Rows()
        self._latest: Analysis | None = None

    @property
    def _analysis(self) -> Analysis:
        if self._latest is None or len(self._latest.whole.part) != len(self.rows):
            self._latest = Analysis(self.rows, self.date_format, self._period)
        return self._latest

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_latest": None}

    def merge(self, other: "CorpusCounts") -> Self:
        """Adds another part of the collection, with the same result as if it had been one.

        Args:
            other: The counts of the documents that come after these.

        Example:
            counts = corpus_keyphrases(january).merge(corpus_keyphrases(february))
        """
        self.date_format = self.date_format or other.date_format
        self._period = self._period or other._period
        self.rows.extend(other.rows)
        return self

    @property
    def summary(self) -> Summary:
        """How many documents were counted, repeated, undated and in each group."""
        return self._analysis.summary

    def top(self, n: int | None = 20) -> list[CorpusPhrase]:
        """The topics that the most documents mention. Any other keyphrases follow them.

        Args:
            n: How many to list, or None for all.

        Example:
            for topic in counts.top(10):
                print(topic.text, topic.documents)
        """
        _LENGTH.check("n", n)
        return self._described(self._analysis.top(n))

    def find(self, phrase: str) -> CorpusPhrase | None:
        """The counts of one phrase; or None, if it is in none of the collection's keyphrases.

        Args:
            phrase: Its key or any of its variants. Case counts only where it tells two apart.

        Example:
            print(counts.find("SVM").documents)
        """
        return next(iter(self._described(self._analysis.named(phrase))), None)

    def distinctive(
        self, n: int | None = 10, by: str | None = None
    ) -> dict[Hashable, list[CorpusPhrase]]:
        """For each group, the topics that are most surely commoner in it than in the others.

        Args:
            n: How many to list for each group, or None for all.
            by: Which field's groups to compare. If there are several fields and none is named,
                each field is taken in turn, and the keys are pairs of a field and a group.

        Example:
            for product, topics in counts.distinctive(5).items():
                print(product, [topic.text for topic in topics])
        """
        _LENGTH.check("n", n)
        fields = self._analysis.groups
        if by is None and len(fields) > 1:
            return {
                (field, group): topics
                for field in fields
                for group, topics in self.distinctive(n, field).items()
            }
        if by is not None and by not in fields:
            raise ValueError(f"The groups have no field {by!r}. They have {list(fields)}.")
        groups = fields[by] if by is not None else next(iter(fields.values()), self._analysis.whole)
        choices = self._analysis.distinctive(groups, n)
        lists: dict[Hashable, list[CorpusPhrase]] = {name: [] for name in groups.names}
        for choice, topic in zip(choices, describe(self._analysis, choices, groups), strict=True):
            lists[groups.names[choice.part]].append(topic)
        return lists

    def rising(self, n: int | None = 10) -> list[CorpusPhrase]:
        """The topics whose share of the documents has most surely grown over time.

        Args:
            n: How many to list, or None for all.

        Example:
            for topic in counts.rising(3):
                print(topic.text, [period.share for period in topic.trend])
        """
        _LENGTH.check("n", n)
        return self._described(self._analysis.changing(1, n))

    def falling(self, n: int | None = 10) -> list[CorpusPhrase]:
        """The topics whose share of the documents has most surely shrunk over time.

        Args:
            n: How many to list, or None for all.

        Example:
            print([topic.text for topic in counts.falling(3)])
        """
        _LENGTH.check("n", n)
        return self._described(self._analysis.changing(-1, n))

    def tables(self, n: int | None = 20) -> dict[str, Table]:
        """The tables that `keygames corpus` writes, by name. Each row is a dict.

        Args:
            n: How many topics each list has, or None for all.

        Example:
            topics = pandas.DataFrame(counts.tables(100)["topics"])
        """
        lists = Lists(self, n)
        return {name: lists.table(name) for name in lists.names()}

    def vocabulary(self, n: int | None = 20) -> dict[str, list[str]]:
        """The top topics as labels with their synonyms, to edit and pass as a `vocabulary`.

        Args:
            n: How many topics to take, or None for all.

        Example:
            tags = extract(text, vocabulary=counts.vocabulary(100))
        """
        _LENGTH.check("n", n)
        index = self._analysis.index
        spellings = (spellings_to_match(index, each.phrase) for each in self._analysis.top(n))
        return {label: synonyms for label, *synonyms in spellings}

    def with_keys(self, keys: Iterable[str]) -> list[CorpusPhrase]:
        """The whole collection's counts of topics that are known from a group's list.

        Args:
            keys: The topics' keys.

        Example:
            overall = counts.with_keys(topic.key for topic in counts.distinctive()["kettle"])
        """
        analysis, wanted = self._analysis, set(keys)
        phrases = [each for each in analysis.order.tolist() if analysis.keys[each] in wanted]
        return self._described(analysis.as_in_top(np.array(phrases, np.intp)))

    def _described(self, choices: list[Choice]) -> list[CorpusPhrase]:
        return describe(self._analysis, choices, self._analysis.whole)


def corpus_keyphrases(
    texts: Iterable[str],
    ids: Iterable[Any] | None = None,
    groups: Iterable[Hashable] | Mapping[str, Iterable[Hashable]] | None = None,
    dates: Iterable[Any] | None = None,
    *,
    values: Iterable[Any] | None = None,
    date_format: str | None = None,
    period: str | None = None,
    **settings: Any,
) -> CorpusCounts:
    """Finds a collection's topics, and counts the documents that mention each.

    Args:
        texts: Any iterable of strings. It is read once, as are the others, and may mix languages.
        ids: An id for each text. By default they are numbered from 0.
        groups: A group for each text; or a mapping or a DataFrame with several such fields.
        dates: A date for each text: a `date`, a `datetime`, a year, or text as people write it.
        values: A number for each text, such as its stars, of which each topic gets the mean.
        date_format: The format of the dates, such as "%d/%m/%Y", where they do not show it.
        period: "day", "week", "month", "quarter", "year" or "decade". By default it suits the span.
        **settings: As for `extract`, such as `method`, `lang` and `exclude`.

    Raises:
        TypeError, ValueError: As for `extract_many`; or the iterables differ in length.

    Example:
        counts = corpus_keyphrases(reviews, groups=products, dates=dates, values=stars)
        print(counts.top(20), counts.distinctive(10), counts.rising(10))
    """
    if isinstance(texts, str | bytes):
        raise TypeError("corpus_keyphrases takes an iterable of texts. For one text, use extract.")
    counts = CorpusCounts(date_format, period)
    method, lang = settings.pop("method", None), settings.pop("lang", AUTO)
    router = router_for(method, lang, settings.pop("model", None), settings)
    entries = _entries(
        router, texts, {"ids": ids, "dates": dates, "values": values}, _fields(groups)
    )
    dates_so_far: dict[Any, None] = {}
    for some in screened(
        batches(entries, lambda entry: len(entry.text)),
        lambda some: dates_so_far.update((date_text(entry.date), None) for entry in some),
        lambda: read_dates(list(dates_so_far), date_format),
    ):
        counts.rows.add(router, some)
    return counts


def _fields(groups: Any) -> dict[str, Iterable[Hashable]]:
    if isinstance(groups, Mapping) or hasattr(groups, "columns"):
        return {name: groups[name] for name in getattr(groups, "columns", groups)}
    return {} if groups is None else {USUAL_FIELD: groups}


def _entries(
    router: Router,
    texts: Iterable[str],
    columns: dict[str, Iterable[Any] | None],
    fields: dict[str, Iterable[Hashable]],
) -> Iterator[Entry]:
    given = {name: iter(column) for name, column in columns.items() if column is not None}
    groups = {field: iter(column) for field, column in fields.items()}

    def following(name: str, column: Iterator[Any]) -> Any:
        if (value := next(column, _ENDED)) is _ENDED:
            raise ValueError(f"The list of {name} is shorter than the list of texts.")
        return value

    for index, text in enumerate(texts):
        try:
            check_text(text, router.limit)
        except (TypeError, ValueError) as error:
            raise type(error)(f"Text {index}: {error}") from None
        own = {name: following(name, column) for name, column in given.items()}
        own_groups = {field: following("groups", column) for field, column in groups.items()}
        lang = router.language_of(text)
        yield Entry(
            own.get("ids", index), text, lang, own_groups, own.get("dates"), own.get("values")
        )
    for name, column in [*given.items(), *zip(repeat("groups"), groups.values())]:
        if next(column, _ENDED) is not _ENDED:
            raise ValueError(f"The list of {name} is longer than the list of texts.")
