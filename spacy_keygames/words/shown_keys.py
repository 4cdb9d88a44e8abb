"""Decides which plurals stay in a key as users see it, so that it is fit to show.

A key's hash undoes every plural, which is right for matching. To read, only a common head noun
goes into the singular: "heat pump", but "sales tax", "united states" and "los angeles".
"""

from typing import TYPE_CHECKING

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, bounds_of, locate

from .kinds import Flag, Kind, has

if TYPE_CHECKING:
    from .batch import Words


def kept_plurals(words: "Words", start: Ints, end: Ints, pieces: Ints) -> Ints:
    """The places among `pieces` whose plural stays. They are the spans', each led by a spare."""
    flags = words.key_facts["flags"][pieces]
    places = has(flags, Flag.PLURAL | Flag.HYPHEN).nonzero()[0]
    if not len(places):
        return places
    edges = bounds_of(end - start + 1)
    span = edges.searchsorted(places, "right") - 1
    at, start, end = pieces[places], start[span], end[span]

    def follows(marked: Mask, first: Ints) -> Mask:
        """Whether any place from `first` up to each plural is marked."""
        before = bounds_of(marked)
        return before[places] > before[np.minimum(first, places)]

    # The head is the last word, or the one before a link: "degrees of freedom".
    opening = edges[span] + 1
    after_link = follows(words.kind[pieces] == Kind.STOP, opening + 1)
    is_head = ((at == end - 1) | has(words.flags[at + 1], Flag.LINK)) & ~after_link
    # A capital on the head marks a name only beside a word that is one: "Dallas Cowboys".
    in_name = follows(has(flags, Flag.USUALLY_CAPITAL), opening)
    in_name &= has(words.flags[at], Flag.CAPITAL)
    # Papers capitalise their terms too: "Bayesian Networks".
    in_name &= words.lexicon.scholarly[words.facts["entry"][at]] <= 0
    _, is_plural_term = locate(words.span_key(start, end), words.lexicon.plural_terms)
    is_false = has(flags[places], Flag.FALSE_PLURAL)
    return places[~is_head | in_name | is_plural_term | is_false]
