"""The words that a name holds although they are no nouns, for the methods that go by tags."""

import numpy as np

from spacy_keygames.util.arrays import Mask, locate, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind, is_word_or_clitic

from .base import Candidates
from .proposals import LIKELY, sticky_links

_UNLIKELY = 0.3


def name_words(words: Words) -> Mask:
    """The capitalised words of names, whatever else they can be: "New", "Super", "May"."""
    tagged = words.tagged
    is_joined = (tagged.joins > LIKELY) | shifted(tagged.joins > LIKELY, -1)
    may_be_held = is_word_or_clitic(words.kind) & ~words.has(Flag.BARRED)
    return (tagged.name > LIKELY) & is_joined & words.has(Flag.CASE) & may_be_held


def inner_words(words: Words) -> Mask:
    """The function words inside a name or a term: "Bank of England", "Crohn's disease"."""
    joins = words.tagged.joins > LIKELY
    is_function_word = is_word_or_clitic(words.kind) | words.has(Flag.LINK)
    may_join = ((words.tagged.name > LIKELY) & is_function_word) | (words.kind == Kind.CLITIC)
    is_inner = words.is_inner_link | (may_join & joins & shifted(joins, -1))
    clitics = (words.kind == Kind.CLITIC).nonzero()[0]
    is_inner[clitics] |= locate(words.span_key(clitics - 1, clitics + 2), words.lexicon.terms)[1]
    return is_inner & ~words.has(Flag.BARRED)


def without_cut_names(candidates: Candidates) -> Candidates:
    """A function word or an initial is let in only for a whole name, so not "Dept of Computer"."""
    words = candidates.words
    held = name_words(words) | inner_words(words)
    tied_to_next = held & shifted(held, 1) & (words.tagged.joins > LIKELY)
    cuts = tied_to_next[candidates.start - 1] | tied_to_next[candidates.end - 1]
    is_initial = words.has(Flag.LETTER) & (words.facts["length"] - words.facts["gap"] > 1)
    has_odd_word = candidates.word_total(~words.is_content | is_initial) > 0
    return candidates.subset(~has_odd_word | (candidates.total(~cuts) > 0))


def opens_another_phrase(words: Words) -> Mask:
    """Where two nouns only stand side by side: "gibt Patienten Antibiotika". Not in English."""
    if words.tagged.extends is None:
        return np.zeros(len(words), bool)
    is_pair = words.is_content & shifted(words.is_content, 1)
    return shifted(is_pair & (words.tagged.joins < _UNLIKELY) & ~sticky_links(words), -1)
