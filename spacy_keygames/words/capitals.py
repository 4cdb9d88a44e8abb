"""Settles what a word in capitals means, from the words around it."""

import numpy as np

from .batch import Words
from .kinds import Flag, Kind
from .lexicon import NAME

# Above this share of words in capitals, case says nothing about a word.
SHOUTED_SHARE = 0.6
# A shorter text counts as this long, so that a lone acronym is no shout.
_SHORTEST_TEXT = 3


def settle_capitals(words: Words) -> None:
    """Forgets the case of shouted words, and frees "US" and "WHO" where it is not shouted."""
    upper = words.has(Flag.UPPER)
    if not upper.any():
        return
    length = np.maximum(words.doc_length, _SHORTEST_TEXT)
    upper_share = np.bincount(words.doc, upper, words.n_docs) / length
    shouted = (upper_share > SHOUTED_SHARE)[words.doc]
    # Three words in a row in capitals are shouted in any text.
    first_of_three = (upper[:-2] & upper[1:-1] & upper[2:]).nonzero()[0]
    if len(first_of_three):
        shouted[first_of_three] = shouted[first_of_three + 1] = shouted[first_of_three + 2] = True
    words.flags[shouted] &= ~Flag.CASE
    acronyms = (upper & ~shouted & words.has(Flag.ACRONYM_TOO)).nonzero()[0]
    words.kind[acronyms] = Kind.WORD
    if len(acronyms) > 1:
        # Once may be emphasis. More often, the tagger must not be told of the function word.
        recurring = acronyms[words.repeats(acronyms, acronyms + 1) > 1]
        words.facts["entry"][recurring] = words.lexicon.rows[NAME]
