"""Keeps together the set phrases with "and", which the tagger splits: "supply and demand"."""

import numpy as np

from spacy_keygames.util.arrays import Ints
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import hash_parts
from spacy_keygames.words.kinds import Tag
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.usage import english_usage

from .proposals import LIKELY, proposed_spans

# The chance that the tagger is made to give a set phrase's links.
SURE = 0.95
_AND = np.uint64(hash_parts(["and"]))


def spans_with_set_phrases(words: Words, longest: int) -> tuple[Ints, Ints]:
    """The proposed spans, but none with half of a set phrase: "[salt and] pepper shakers"."""
    ands = _inner_ands(words) if words.lang == ENGLISH else np.zeros(0, np.intp)
    if not len(ands):
        return proposed_spans(words, longest)
    _retag(words, ands)
    start, end = proposed_spans(words, longest)
    is_inside = np.zeros(len(words) + 1, bool)
    is_inside[ands] = is_inside[ands + 1] = True
    kept = (end - start == 1) | ~(is_inside[start] | is_inside[end])
    return start[kept], end[kept]


def _inner_ands(words: Words) -> Ints:
    at = (words.facts["key"] == _AND).nonzero()[0]
    # A paper's own terms recur, and are found by that.
    at = at[words.scholarly[words.doc[at]] <= LIKELY]
    if not len(at):
        return at
    pairs = words.spellings[words.form[at - 1]] + " " + words.spellings[words.form[at + 1]]
    at = at[np.fromiter(map(english_usage().pairs.__contains__, pairs), bool)]
    if not len(at):
        return at
    joins, is_noun = words.tagged.joins, words.tagged.nominal > LIKELY
    # In "sea salt and pepper sauce", the first word belongs to the noun before it.
    is_taken = (joins[at - 2] > LIKELY) & is_noun[at - 2]
    is_split = np.minimum(joins[at - 1], joins[at]) <= LIKELY
    return at[(is_noun[at - 1] | is_noun[at + 1]) & is_split & ~is_taken]


def _retag(words: Words, ands: Ints) -> None:
    """Makes each "and", with the words on either side, a noun phrase for all later steps."""
    tagged, nouns = words.tagged, np.concatenate((ands - 1, ands + 1))
    tagged.joins[ands - 1] = tagged.joins[ands] = SURE
    tagged.inside[nouns] = tagged.inside[ands] = SURE
    tagged.shares[:, nouns] = 0
    tagged.shares[Tag.NOUN, nouns] = 1
