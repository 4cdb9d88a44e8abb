"""A collection's report: one page, which needs no network. The template escapes users' text."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

import jinja2

from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.collection.evidence import CLEAR
from spacy_keygames.collection.results import CorpusPhrase
from spacy_keygames.collection.tables import SHORTEST_LIST, Lists, in_order, remarks, well_founded

from .page import asset, page_end, page_start, without_controls

# These keep the page small, however large the collection is.
SEARCHED_TOPICS = 500
SHOWN_GROUPS = 24
_LONGEST_LABEL = 200


class Group(NamedTuple):
    field: str
    name: Hashable
    size: int
    topics: list[CorpusPhrase]


def overview(counts: CorpusCounts, limit: int = 20, source: str = "", value_name: str = "") -> str:
    """The page, with `limit` topics in each list. `source` and `value_name` are captions."""
    lists = Lists(counts, limit)
    fields = {field: _groups(field, lists) for field in lists.groups}
    rising, falling = _clear(lists.rising), _clear(lists.falling)
    searched = counts.top(max(limit, SEARCHED_TOPICS))
    in_groups = defaultdict(list)
    for group in (group for groups in fields.values() for group in groups):
        for topic in group.topics:
            in_groups[topic.key].append((group, topic))
    others = {*in_groups, *(topic.key for topic in rising + falling)}
    topics = searched + counts.with_keys(others - {topic.key for topic in searched})
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {
        "count": "{:,}".format,
        "percent": _percent,
        "label": _label,
    }
    body = environment.from_string(asset("overview.html")).render(
        source=source,
        value_name=value_name,
        summary=lists.summary,
        remarks=remarks(lists.summary),
        top=searched[:limit],
        fields=fields,
        trends={"Rising": rising, "Falling": falling},
        topics=topics,
        number_by_key={topic.key: number for number, topic in enumerate(topics)},
        key_by_text={topic.text: topic.key for topic in topics},
        in_groups=in_groups,
        clear=CLEAR,
    )
    return page_start("overview", "Topics") + without_controls(body) + page_end()


def _groups(field: str, lists: Lists) -> list[Group]:
    """The largest groups: in the order of their names if those are numbers, such as stars."""
    sizes = lists.summary.groups[field]
    shown = in_order(sorted(sizes, key=lambda name: -sizes[name])[:SHOWN_GROUPS])
    return [Group(field, name, sizes[name], _clear(lists.groups[field][name])) for name in shown]


def _clear(topics: list[CorpusPhrase]) -> list[CorpusPhrase]:
    founded = well_founded(topics)
    clear = [topic for topic in founded if topic.score >= CLEAR]
    return clear if len(clear) >= SHORTEST_LIST else founded[:SHORTEST_LIST]


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}"


def _label(value: Any) -> str:
    text = "(none)" if value is None else str(value)
    return text if len(text) <= _LONGEST_LABEL else text[:_LONGEST_LABEL] + "…"
