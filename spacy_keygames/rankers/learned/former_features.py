"""The groups of features that only the models of format 1 take. No new model is given them."""

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import group_max
from spacy_keygames.util.features import Features, each, named, side_by_side
from spacy_keygames.words.kinds import Flag, Tag
from spacy_keygames.words.traits import PLACES, TRAITS, Traits

from .features import MOST_OCCURRENCES, TYPICAL_ZIPF, edge_places, log_uses, word_slots

_PHRASE_TAGS = ("noun", "proper_noun", "foreign", "adjective", "modifier")
_TAG_NAMES = tuple(f"{end}_is_{tag}" for tag in _PHRASE_TAGS for end in ("first", "last"))
_EVERY_TRAIT = Traits(**dict.fromkeys(PLACES, " ".join(TRAITS)))


def syntax(candidates: Candidates) -> Features:
    """Whether the tagger sees a whole noun phrase here."""
    words, count = candidates.words, candidates.count
    shares, nominal = words.tagged.shares, words.tagged.nominal
    in_phrase = (nominal + shares[Tag.ADJ] + shares[Tag.MODIFIER]) * words.is_content
    before, after = in_phrase[candidates.start - 1], in_phrase[candidates.end]
    whole = (1 - before) * (1 - after)
    ends = np.array((candidates.left, candidates.head))
    tags_of_ends = shares[: len(_PHRASE_TAGS)].take(ends, axis=1).reshape(-1, len(candidates))
    of_phrase = named(
        least_in_phrase=in_phrase[word_slots(candidates)].min(axis=0),
        nominal_head=candidates.total(nominal[candidates.end - 1]) / count,
        phrase_before=candidates.total(before) / count,
        phrase_after=candidates.total(after) / count,
        log_whole=np.log1p(np.minimum(candidates.total(whole), MOST_OCCURRENCES)),
        most_whole=group_max(whole, candidates.owner, len(candidates)),
        plural=candidates.total(words.flags[candidates.end - 1] & Flag.PLURAL > 0) / count,
        has_function_word=candidates.word_total(~words.is_content) > 0,
    )
    return side_by_side(
        of_phrase,
        each("{}_log_uses", ("first", "last"), log_uses(words, ends)),
        each("{}_zipf", ("first", "last"), words.facts["zipf"][ends] - TYPICAL_ZIPF),
        each("{}", _TAG_NAMES, tags_of_ends),
    )


def edges(candidates: Candidates) -> Features:
    """Every trait of its first and last word, and of those beside it."""
    return _EVERY_TRAIT(candidates.words, edge_places(candidates))


FORMER_GROUPS = {"syntax": syntax, "edges": edges}
