"""What the network is told about each candidate. No feature is a word's identity.

Features come in groups, and each has a name such as "placement.in_title". A model lists the names
that it uses, so a new feature disturbs no saved model. A feature's meaning must never change: add
one with a new name instead. Values should lie within about -5 and 5.
"""

from collections.abc import Callable

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import judged
from spacy_keygames.candidates.proposals import LIKELY
from spacy_keygames.util.arrays import (
    Floats,
    Ints,
    Mask,
    changes,
    group_max,
    log1p,
    ratio,
    unit_rows,
)
from spacy_keygames.util.features import Features, each, named, numbered, side_by_side
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind
from spacy_keygames.words.lexicon import KEYNESS, STEPS
from spacy_keygames.words.traits import Traits

# The longest texts that the network was trained on, in words.
PAPER_LENGTH = 15_000
# The first words of a text that are its opening, and those that are its introduction.
_OPENING, _INTRODUCTION = 250, 1000
# Counts are cut off here, so that a book looks like a paper.
MOST_OCCURRENCES, _MOST_WORD_USES = 100, 500
TYPICAL_ZIPF = 4
# The first three words of a phrase and its last stand for all of them.
_WORD_SLOTS = np.arange(4)[:, None]
# How many of the main components of a word's and of a text's meaning the network is told.
_MEANING_WIDTH, _THEME_WIDTH = 16, 8
_NEIGHBOURS = Traits(
    before="noun proper_noun adjective determiner preposition conjunction adverb attested generic",
    first="noun proper_noun adjective ing_form past_participle attested "
    "generic hyphen plural dictionary_adjective dictionary_verb",
    last="noun plural_noun proper_noun attested hyphen plural dictionary_verb",
    after="noun preposition conjunction comma full_stop be",
)


def is_book(candidates: Candidates) -> Mask:
    """Whether each stands in a text far longer than any that the network was trained on."""
    return (candidates.words.doc_length > 2 * PAPER_LENGTH)[candidates.doc]


def first_position(candidates: Candidates) -> Floats:
    """In a book, a late start says little, so a phrase begins no later than its count implies."""
    first = candidates.first_position
    in_book = is_book(candidates)
    if not np.count_nonzero(in_book):
        return first
    implied = PAPER_LENGTH // 4 // candidates.count
    return np.where(in_book, np.minimum(first, implied), first)


def placement(candidates: Candidates) -> Features:
    """How often and where it occurs."""
    words, doc, position = candidates.words, candidates.doc, candidates.position
    length = np.maximum(words.doc_length, 1).astype(np.float32)[doc]
    # A book's counts are brought toward a paper's.
    log_count = np.log(1 + (candidates.count - 1) * np.sqrt(np.minimum(PAPER_LENGTH / length, 1)))
    first = first_position(candidates).astype(np.float32)
    last = position[candidates.occurrence_bounds[1:] - 1].astype(np.float32)
    in_title, in_opening, in_introduction = _occurrences_with(
        candidates, words.in_title[candidates.start], position < _OPENING, position < _INTRODUCTION
    )
    return named(
        log_count=log_count,
        relative_count=candidates.relative(log_count + 0.7),
        occurs_once=candidates.count == 1,
        occurs_twice=candidates.count == 2,
        log_first=log1p(first) / 2 - 2,
        first_of_200=np.minimum(first, 200) / 100,
        relative_first=first / length,
        relative_last=last / length,
        log_first_sentence=log1p(np.minimum(words.sentence[candidates.left], first)) / 2,
        in_title=in_title > 0,
        log_in_opening=log1p(in_opening),
        log_in_introduction=log1p(in_introduction),
        log_text_length=np.log(np.minimum(length, PAPER_LENGTH)) - 6,
        log_rivals=log1p(candidates.per_text)[doc] - 4,
    )


def surroundings(candidates: Candidates) -> Features:
    """What stands beside its occurrences, and how they are written."""
    words, start, end = candidates.words, candidates.start, candidates.end
    before, after = words.kind[start - 1], words.kind[end]
    opens, closes = before != Kind.WORD, after != Kind.WORD
    # Where every noun has a capital, it marks no name.
    case = 0 if words.rules.capitalises_nouns else Flag.CASE
    capital = words.flags[start] & case > 0
    capital_is_telling = (before != Kind.END) | (end - start > 1)
    shares = {
        "opens_run": opens,
        "closes_run": closes,
        "after_pause": before == Kind.PAUSE,
        "before_pause": after == Kind.PAUSE,
        "capitalised": capital,
        "written_as_name": capital & (words.flags[end - 1] & case > 0) & capital_is_telling,
        "whole_run": opens & closes,
    }
    counts = {
        "whole_run": opens & closes,
        "before_bracket": words.flags[end] & Flag.OPENS_BRACKET > 0,
        "whole_line": (before == Kind.END) & (after == Kind.END),
        "as_acronym": candidates.is_shortened,
    }
    totals = _occurrences_with(candidates, *shares.values(), *counts.values())
    as_shares = totals[: len(shares)] / candidates.count.astype(np.float32)
    as_logs = log1p(np.minimum(totals[len(shares) :], MOST_OCCURRENCES))
    has_acronym = named(has_acronym=totals[-1] > 0)
    return side_by_side(each("{}", shares, as_shares), each("log_{}", counts, as_logs), has_acronym)


def nesting(candidates: Candidates) -> Features:
    """The longer candidates that hold it, and the shorter ones that it holds."""
    inner, outer = candidates.containment
    count, size = candidates.count.astype(np.float32), len(candidates)
    return named(
        share_in_container=group_max(count[outer], inner, size) / count,
        log_containers=log1p(np.bincount(inner, minlength=size)),
        log_commonest_part=log1p(group_max(count[inner], outer, size)) / 2,
    )


def wording(candidates: Candidates) -> Features:
    """Its length, and how common its words are in this text and in the language."""
    words, slots = candidates.words, word_slots(candidates)
    first_use = words.first_use[slots]
    in_title = np.zeros(len(words), bool)
    in_title[words.first_use[words.in_title]] = True
    first_position = np.minimum(words.position[first_use], PAPER_LENGTH)
    of_each_word = {
        "log_uses": log_uses(words, slots),
        "zipf": words.facts["zipf"][slots] - TYPICAL_ZIPF,
        "in_title": in_title[first_use],
        "log_first": log1p(first_position) / 2 - 2,
        "abbreviated": words.flags[slots] & Flag.ABBREVIATED > 0,
    }
    values = np.array(list(of_each_word.values()), np.float32)
    is_counted = slots != candidates.head
    is_counted[-1] = True
    size = is_counted.sum(axis=0, dtype=np.float32)
    bounded = ("log_uses", "zipf", "in_title")
    return side_by_side(
        each("{}_words", ("one", "two", "three", "more"), size == _WORD_SLOTS + 1),
        each("mean_{}", of_each_word, (values * is_counted).sum(axis=1) / size),
        each("least_{}", bounded, values[: len(bounded)].min(axis=1)),
        each("most_{}", bounded, values[: len(bounded)].max(axis=1)),
    )


def neighbours(candidates: Candidates) -> Features:
    """What the lexicon and the spelling say of its first and last word, and of those beside it."""
    return _NEIGHBOURS(candidates.words, edge_places(candidates))


def evidence(candidates: Candidates) -> Features:
    """All that the boundary model was told."""
    return judged(candidates).evidence


def wholeness(candidates: Candidates) -> Features:
    """What the boundary model made of it, and of the phrases that hold it or that it holds."""
    judgement = judged(candidates)
    whole = judgement.whole
    inner, outer = candidates.containment
    count, size = candidates.count.astype(np.float32), len(candidates)
    # A phrase is mentioned by itself only where it is not part of a longer one.
    most_held = group_max(whole[outer] * count[outer], inner, size)
    mentions = whole * np.maximum(count - most_held, 0.3)
    relative_mentions = candidates.relative(mentions)
    return named(
        whole=whole,
        log_whole=np.log(whole + 0.02) / 2,
        well_formed=judgement.well_formed,
        log_mentions=log1p(np.minimum(mentions, MOST_OCCURRENCES)),
        relative_mentions=relative_mentions,
        whole_container=group_max(whole[outer], inner, size),
        share_in_whole_container=np.minimum(most_held / count, 1),
        whole_part=group_max(whole[inner], outer, size),
        relative_part_mentions=group_max(relative_mentions[inner], outer, size),
    )


def meaning(candidates: Candidates) -> Features:
    """The sort of thing that it names, and how near that is to the rest of the text."""
    words, slots = candidates.words, word_slots(candidates)
    meanings, entry = words.lexicon.meanings, words.facts["entry"]
    of_slots = meanings.take(entry[slots], axis=0)
    scale = np.float32(2 / STEPS)
    head = of_slots[-1, :, :_MEANING_WIDTH] * scale
    mean = of_slots.sum(axis=0, dtype=np.int16) * (scale / len(slots))
    directions = _theme_and_title(words).take(candidates.doc, axis=1)
    length = np.sqrt(np.einsum("ij,ij->i", mean, mean))
    nearness = 2 * ratio(np.einsum("ij,kij->ki", mean, directions), length)
    scalars = named(
        length=length / 4,
        scholarly_head=words.lexicon.scholarly[entry[candidates.head]] / STEPS,
        scholarly_text=words.scholarly[candidates.doc],
    )
    return side_by_side(
        each("near_{}", ("theme", "title"), nearness),
        scalars,
        numbered("head", head),
        numbered("mean", mean[:, :_MEANING_WIDTH]),
        numbered("theme", 3 * directions[0, :, :_THEME_WIDTH]),
    )


def keyness(candidates: Candidates) -> Features:
    """How often the English words that are near to its own in meaning are key."""
    words, slots = candidates.words, word_slots(candidates)
    of_pieces = words.lexicon.meanings.take(words.facts["entry"], axis=0)
    of_slots = of_pieces.take(slots, axis=0).transpose(0, 2, 1) * np.float32(2 / STEPS)
    in_text = np.add.reduceat(of_pieces[:, -1], words.bounds[:-1], dtype=np.intp) / STEPS
    return side_by_side(
        each("first_{}", KEYNESS, of_slots[0]),
        each("last_{}", KEYNESS, of_slots[-1]),
        each("most_{}", KEYNESS, of_slots.max(axis=0)),
        each("least_{}", KEYNESS, of_slots.min(axis=0)),
        named(scholarly_text=(5 * in_text / (words.doc_length + 10))[candidates.doc]),
    )


def _theme_and_title(words: Words) -> Floats:
    """(2, texts, width): the summed meaning of the words in each text's phrases, and of those in
    its title. Each has unit length, and lies on a grid of exact sums."""
    topical = (words.tagged.inside > LIKELY) & words.is_content
    which, pieces = np.nonzero((topical, topical & words.in_title))
    vectors = words.lexicon.meanings.take(words.facts["entry"][pieces], axis=0)
    sum_of_piece = which * words.n_docs + words.doc[pieces]
    opens = changes(sum_of_piece).nonzero()[0]
    sums = np.zeros((2 * words.n_docs, vectors.shape[1]))
    sums[sum_of_piece[opens]] = np.add.reduceat(vectors, opens, dtype=np.int32)
    on_grid = np.rint(unit_rows(sums) * STEPS) / STEPS
    return on_grid.astype(np.float32).reshape(2, words.n_docs, -1)


GROUPS: dict[str, Callable[[Candidates], Features]] = {
    "placement": placement,
    "surroundings": surroundings,
    "nesting": nesting,
    "wording": wording,
    "neighbours": neighbours,
    "evidence": evidence,
    "wholeness": wholeness,
    "meaning": meaning,
    "keyness": keyness,
}
_ONLY_IN_ENGLISH, _ONLY_ELSEWHERE = ("neighbours", "meaning"), ("keyness",)


def groups_for(words: Words) -> list[str]:
    """The groups that can be worked out in the language of a batch."""
    lacking = _ONLY_ELSEWHERE if words.lexicon.has_traits else _ONLY_IN_ENGLISH
    return [name for name in GROUPS if name not in lacking]


def edge_places(candidates: Candidates) -> Ints:
    """(4, candidates): the pieces before it, at its start, at its end and after it."""
    left, right = candidates.left, candidates.right
    return np.array((left - 1, left, right - 1, right))


def word_slots(candidates: Candidates) -> Ints:
    """(4, candidates): each one's content words, padded with its last."""
    slots = np.minimum(candidates.left + _WORD_SLOTS, candidates.head)
    slots[-1] = candidates.head
    return np.where(candidates.words.is_content[slots], slots, candidates.head)


def log_uses(words: Words, indices: Ints) -> Floats:
    return np.log(np.minimum(words.frequency[indices], _MOST_WORD_USES), dtype=np.float32)


def _occurrences_with(candidates: Candidates, *marks: Mask) -> Floats:
    """(marks, candidates): how many of each one's occurrences have each mark."""
    running = np.zeros((len(marks), len(candidates.start) + 1), np.int32)
    np.add.accumulate(marks, axis=1, dtype=np.int32, out=running[:, 1:])
    at_edges = running.take(candidates.occurrence_bounds, axis=1)
    return (at_edges[:, 1:] - at_edges[:, :-1]).astype(np.float32)
