"""What the network is told about each candidate. No feature is a word's identity."""

import numpy as np

from ...arrays import Floats, Ints, group_max
from ...candidates.base import Candidates
from ...words.kinds import Flag, Kind, Tag

# The longest texts that the network was trained on, in words.
PAPER_LENGTH = 15_000
_OPENING, _INTRODUCTION = 250, 1000
_WORD_SLOTS = np.arange(4)[:, None]


def first_position(candidates: Candidates) -> Floats:
    """In a book, a late start says little, so a phrase begins no later than its count implies."""
    first = candidates.first_position
    is_book = candidates.words.doc_length > 2 * PAPER_LENGTH
    if not is_book.any():
        return first
    return np.where(
        is_book[candidates.doc], np.minimum(first, PAPER_LENGTH // 4 // candidates.count), first
    )


def describe(candidates: Candidates, english: bool) -> list[Floats]:
    """Blocks of features, each (candidates, width)."""
    slots = _word_slots(candidates)
    columns = [
        *_placement(candidates),
        *_surroundings(candidates),
        *_nesting(candidates),
        *_words(candidates, slots),
    ]
    if not english:
        return [np.array(columns, np.float32).T]
    traits, left, right = candidates.words.traits, candidates.left, candidates.right
    columns += _english_syntax(candidates, slots)
    edges = np.array((left - 1, left, right - 1, right)).T
    return [np.array(columns, np.float32).T, traits.take(edges, axis=0).reshape(len(left), -1)]


def _word_slots(candidates: Candidates) -> Ints:
    """(4, candidates): the items of each one's content words, padded with its last."""
    slots = np.minimum(candidates.left + _WORD_SLOTS, candidates.head)
    slots[-1] = candidates.head
    return np.where(candidates.words.is_content[slots], slots, candidates.head)


def _totals(candidates: Candidates, marks: list[np.ndarray]) -> Floats:
    """(marks, candidates): how many of each one's occurrences have each mark."""
    running = np.zeros((len(marks), len(candidates.start) + 1), np.int32)
    np.add.accumulate(marks, axis=1, dtype=np.int32, out=running[:, 1:])
    edges = running.take(candidates.occurrence_bounds, axis=1)
    return (edges[:, 1:] - edges[:, :-1]).astype(np.float32)


def _placement(candidates: Candidates) -> list[np.ndarray]:
    """How often and where it occurs."""
    words, doc = candidates.words, candidates.doc
    length = np.maximum(words.doc_length, 1).astype(np.float32)[doc]
    # A book's counts are brought toward a paper's.
    count = 1 + (candidates.count - 1) * np.sqrt(np.minimum(PAPER_LENGTH / length, 1))
    first = first_position(candidates).astype(np.float32)
    last = candidates.position[candidates.occurrence_bounds[1:] - 1].astype(np.float32)
    position = candidates.position
    early = [words.in_title[candidates.start], position < _OPENING, position < _INTRODUCTION]
    in_title, *early_counts = _totals(candidates, early)
    log_count = np.log(count)
    return [
        log_count,
        candidates.relative(log_count + 0.7),
        candidates.count == 1,
        candidates.count == 2,
        np.log1p(first) / 2 - 2,
        np.minimum(first, 200) / 100,
        first / length,
        last / length,
        np.log1p(np.minimum(words.sentence[candidates.left], first)) / 2,
        in_title > 0,
        *np.log1p(early_counts),
        np.log(np.minimum(length, PAPER_LENGTH)) - 6,
        np.log1p(candidates.bounds[1:] - candidates.bounds[:-1])[doc] - 4,
    ]


def _surroundings(candidates: Candidates) -> list[np.ndarray]:
    """What stands beside its occurrences, and how they are written."""
    words, start, end = candidates.words, candidates.start, candidates.end
    before, after = words.kind[start - 1], words.kind[end]
    opens, closes = before != Kind.WORD, after != Kind.WORD
    # Where every noun has a capital, it marks no name.
    case = 0 if words.rules.capitalises_nouns else Flag.CASE
    capital = words.flags[start] & case > 0
    totals = _totals(
        candidates,
        [
            opens,
            closes,
            before == Kind.PAUSE,
            after == Kind.PAUSE,
            capital,
            capital
            & (words.flags[end - 1] & case > 0)
            & ((before != Kind.END) | (end - start > 1)),
            opens & closes,
            words.flags[end] & Flag.OPENS_BRACKET > 0,
            (before == Kind.END) & (after == Kind.END),
            end - start < (candidates.right - candidates.left)[candidates.owner],
        ],
    )
    counted = np.log1p(np.minimum(totals[-4:], 100))
    return [*(totals[:-3] / candidates.count.astype(np.float32)), *counted, totals[-1] > 0]


def _nesting(candidates: Candidates) -> list[np.ndarray]:
    """The longer candidates that hold it, and the shorter ones that it holds."""
    inner, outer = candidates.containment
    count, size = candidates.count.astype(np.float32), len(candidates)
    return [
        group_max(count[outer], inner, size) / count,
        np.log1p(np.bincount(inner, minlength=size)),
        np.log1p(group_max(count[inner], outer, size)) / 2,
    ]


def _words(candidates: Candidates, slots: Ints) -> list[np.ndarray]:
    """Its length, and how common its words are here and in the language."""
    words = candidates.words
    first_use = words.first_use[slots]
    in_title = np.zeros(len(words), bool)
    in_title[words.first_use[words.in_title]] = True
    values = np.array(
        [
            np.log(np.minimum(words.frequency[slots], 500), dtype=np.float32),
            words.facts["zipf"][slots] - 4,
            in_title[first_use],
            np.log1p(np.minimum(words.position[first_use], PAPER_LENGTH), dtype=np.float32) / 2 - 2,
            words.flags[slots] & (Flag.UPPER | Flag.INNER_CAPITAL) > 0,
        ],
        np.float32,
    )
    is_new = slots != candidates.head
    is_new[-1] = True
    size = is_new.sum(axis=0, dtype=np.float32)
    mean = (values * is_new).sum(axis=1) / size
    return [*(size == _WORD_SLOTS + 1), *mean, *values[:3].min(axis=1), *values[:3].max(axis=1)]


def _english_syntax(candidates: Candidates, slots: Ints) -> list[np.ndarray]:
    """Whether the tagger sees a whole noun phrase here."""
    words, left, head = candidates.words, candidates.left, candidates.head
    shares = words.tag_shares.T
    nominal = shares[Tag.NOUN] + shares[Tag.PROPN] + shares[Tag.X]
    in_phrase = (nominal + shares[Tag.ADJ] + shares[Tag.MODIFIER]) * words.is_content
    before, after = in_phrase[candidates.start - 1], in_phrase[candidates.end]
    whole = (1 - before) * (1 - after)
    ends = np.array((left, head))
    return [
        in_phrase[slots].min(axis=0),
        candidates.total(nominal[candidates.end - 1]) / candidates.count,
        candidates.total(before) / candidates.count,
        candidates.total(after) / candidates.count,
        np.log1p(np.minimum(candidates.total(whole), 100)),
        group_max(whole, candidates.owner, len(candidates)),
        candidates.total(words.flags[candidates.end - 1] & Flag.PLURAL > 0) / candidates.count,
        candidates.word_total(~words.is_content) > 0,
        *np.log(np.minimum(words.frequency[ends], 500), dtype=np.float32),
        *(words.facts["zipf"][ends] - 4),
        *shares[: Tag.PARTICIPLE].take(ends, axis=1).reshape(-1, len(left)),
    ]
