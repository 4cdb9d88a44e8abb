"""A collection's lists as tables, for a file or a DataFrame."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .evidence import FEWEST_DOCUMENTS
from .results import CorpusPhrase, Summary

if TYPE_CHECKING:
    from .counts import CorpusCounts

DATED_TABLES = ("rising", "falling", "trends")
TABLES = ("topics", "groups", *DATED_TABLES, "quotes", "summary")
# In these, a score is the evidence for a difference.
COMPARISONS = ("groups", "rising", "falling")
# It is an input for tagging, so it is written only when it is asked for.
VOCABULARY = "vocabulary"
# A list of findings that would be shorter is filled with weaker ones, which are marked as such.
SHORTEST_LIST = 3
Table = list[dict[str, Any]]
_COLUMNS = ("text", "key", "documents", "score", "examples", "listed", "share")
_LISTS = ("variants", "narrower", "related")


class Lists:
    """The lists of `n` topics that tables and reports are made of, each worked out on demand."""

    def __init__(self, counts: "CorpusCounts", n: int | None) -> None:
        self._counts, self._n = counts, n
        self.summary = counts.summary

    @cached_property
    def top(self) -> list[CorpusPhrase]:
        return self._counts.top(self._n)

    @cached_property
    def groups(self) -> dict[str, dict[Hashable, list[CorpusPhrase]]]:
        lists = {field: self._counts.distinctive(self._n, field) for field in self.summary.groups}
        return {
            field: {name: groups[name] for name in in_order(groups)}
            for field, groups in lists.items()
        }

    @cached_property
    def rising(self) -> list[CorpusPhrase]:
        return self._counts.rising(self._n) if self.summary.periods else []

    @cached_property
    def falling(self) -> list[CorpusPhrase]:
        return self._counts.falling(self._n) if self.summary.periods else []

    def names(self) -> list[str]:
        """The tables that this collection has."""
        lacking = [] if self.summary.groups else ["groups"]
        lacking += [] if self.summary.periods else DATED_TABLES
        return [name for name in TABLES if name not in lacking]

    def table(self, name: str) -> Table:
        if name == "summary":
            return list(_summary_rows(self.summary))
        if name == VOCABULARY:
            labels = self._counts.vocabulary(self._n).items()
            return [{"label": label, "synonyms": tuple(own)} for label, own in labels]
        if name == "groups":
            return [place | self._row(topic) for place, topic in self._in_groups()]
        if name == "trends":
            return [
                {"text": topic.text, "key": topic.key, **period._asdict()}
                for topic in self._overall()
                for period in topic.trend
            ]
        if name == "quotes":
            nowhere = self._place(None, None) if self.summary.groups else {}
            placed = [*((nowhere, topic) for topic in self._overall()), *self._in_groups()]
            return [
                place
                | {
                    "text": topic.text,
                    "key": topic.key,
                    "id": quote.id,
                    "quote": " ".join(quote.text.split()),
                }
                for place, topic in placed
                for quote in topic.quotes
            ]
        return list(map(self._row, getattr(self, "top" if name == "topics" else name)))

    def findings(self, name: str) -> Table:
        """One of the `COMPARISONS` for people to read, without what rests on one document."""
        if name != "groups":
            return list(map(self._row, well_founded(getattr(self, name))))
        return [
            self._place(field, group) | self._row(topic)
            for field, groups in self.groups.items()
            for group, topics in groups.items()
            for topic in well_founded(topics)
        ]

    def _overall(self) -> list[CorpusPhrase]:
        return list({each.key: each for each in (*self.top, *self.rising, *self.falling)}.values())

    def _in_groups(self) -> Iterator[tuple[dict[str, Any], CorpusPhrase]]:
        for field, groups in self.groups.items():
            for group, topics in groups.items():
                yield from ((self._place(field, group), topic) for topic in topics)

    def _place(self, field: str | None, group: Hashable) -> dict[str, Any]:
        return ({"field": field} if len(self.summary.groups) > 1 else {}) | {"group": group}

    def _row(self, topic: CorpusPhrase) -> dict[str, Any]:
        mean = () if self.summary.mean is None else ("mean",)
        return {name: getattr(topic, name) for name in (*_COLUMNS, *mean, *_LISTS)}


def in_order(groups: Iterable[Hashable]) -> list[Hashable]:
    """By their names if those are numbers, such as stars; or else as they come. None is last."""
    names = list(groups)
    named = [name for name in names if name is not None]
    with suppress(ValueError):
        named = sorted(named, key=lambda name: float(str(name).partition(" ")[0]))
    return [*named, None] if None in names else named


def well_founded(topics: list[CorpusPhrase]) -> list[CorpusPhrase]:
    in_several = [topic for topic in topics if topic.documents >= FEWEST_DOCUMENTS]
    return in_several or topics[:SHORTEST_LIST]


def _summary_rows(summary: Summary) -> Iterator[dict[str, Any]]:
    counts: list[tuple[str, Any, int]] = [
        ("all", "distinct texts", summary.documents),
        ("all", "repeats", summary.repeats),
        ("all", "blanks", summary.blanks),
    ]
    for field, sizes in summary.groups.items():
        counts += [(field, group, sizes[group]) for group in in_order(sizes)]
    if summary.period:
        counts += [(summary.period, *each) for each in summary.periods.items()]
        counts.append((summary.period, None, summary.undated))
    return ({"field": field, "group": group, "documents": size} for field, group, size in counts)


def remarks(summary: Summary) -> list[str]:
    """What a reader should know of the counts, in sentences."""
    said = []
    if summary.repeats:
        said.append(f"{_many(summary.repeats, 'repeat')} of earlier texts counted once.")
    if summary.blanks:
        said.append(f"{_many(summary.blanks, 'row')} with no text left out.")
    lacking = {f"no {field}": sizes.get(None, 0) for field, sizes in summary.groups.items()}
    if summary.periods:
        unreadable = [f", such as {value!r}" for value in summary.unreadable_dates[:1]]
        what = f"no date, or one that cannot be placed{unreadable[0]}" if unreadable else "no date"
        lacking[what] = summary.undated
    if summary.mean is not None:
        lacking["no number for the mean"] = summary.unvalued
    said += [
        f"The totals include {_many(size, 'document')} with {what}."
        for what, size in lacking.items()
        if size
    ]
    if summary.phrases_left_out:
        said.append(f"{_many(summary.phrases_left_out, 'rare phrase')} left out.")
    return said


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
