"""What is reported of a collection."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from .quotes import Quote


class Period(NamedTuple):
    """A topic in one period: how many of the period's documents mention it, and their share."""

    period: str
    documents: int
    share: float


class CorpusPhrase(NamedTuple):
    """A topic of a collection. In a group's list, its counts, mean and quotes are the group's.

    Attributes:
        text: Its commonest spelling.
        key: Its normal form, as in `Keyphrase`.
        documents: How many documents mention it, in any variant, alone or in a longer phrase.
        score: Its mean score as a keyphrase; or, in `distinctive`, `rising` and `falling`, the
            evidence for its place there.
        examples: The ids of up to three of the documents that are most about it.
        listed: How many documents have it among their keyphrases.
        share: `documents` as a share of all the documents.
        variants: Its spellings, inflections and acronyms, the commonest first.
        narrower: The commonest keyphrases that hold it.
        related: The topics that most surely occur with it.
        quotes: A sentence from each of the `examples`.
        trend: Its count in each period, if the documents have dates.
        mean: The mean of `values` over the documents that mention it, if they have any.

    Example:
        for topic in corpus_keyphrases(texts).top(5):
            print(topic.text, topic.documents, topic.quotes[0].text)
    """

    text: str
    key: str
    documents: int
    score: float
    examples: tuple[Any, ...]
    listed: int
    share: float
    variants: tuple[str, ...]
    narrower: tuple[str, ...]
    related: tuple[str, ...]
    quotes: tuple[Quote, ...]
    trend: tuple[Period, ...]
    mean: float | None


class Summary(NamedTuple):
    """What was counted.

    Attributes:
        documents: The distinct texts, which every count is of.
        repeats: The rows that repeat an earlier text.
        blanks: The rows with no text.
        groups: For each field, the size of each group. The group None has the rows with no value.
        period: The length of the periods, such as "month", if the documents have dates.
        periods: The size of each period that has any documents.
        undated: The documents with no date that could be read.
        unreadable_dates: The values that could not be read as dates, or placed in a period.
        mean: The mean of `values`, if the documents have any.
        unvalued: The documents with no value that could be read as a number.
        phrases_left_out: How many rare phrases were not counted.

    Example:
        print(corpus_keyphrases(texts).summary.repeats)
    """

    documents: int
    repeats: int
    blanks: int
    groups: dict[str, dict[Hashable, int]]
    period: str | None
    periods: dict[str, int]
    undated: int
    unreadable_dates: list[str]
    mean: float | None
    unvalued: int
    phrases_left_out: int
