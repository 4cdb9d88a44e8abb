"""Settles which designators belong to the word before them, their head.

A designator is a number or a letter after a word. It is part of the term in "type 2" and
"vitamin D", but not in "add 2 eggs" or "graph G".
"""

from collections import defaultdict

import numpy as np

from spacy_keygames.util.arrays import Ints

from .draft import Draft
from .kinds import Flag, Kind, counts_as_word, has, is_content_or_stop, lacks

# A letter completes a word only if at least this share of the word's uses have one. That
# keeps "vitamin D" whole, and leaves the "graph" of "graph G" free.
LETTERED_SHARE = 0.5
# A repeated pair that is this share of its head's uses is a term, whatever its case.
FIXED_SHARE = 0.8
_YEARS = range(1500, 2100)
_NEVER_A_HEAD = Flag.REFERENCE | Flag.CALENDAR | Flag.LETTER | Flag.DESIGNATOR | Flag.AL


def bound_designators(draft: Draft, designators: Ints) -> list[int]:
    """Those of `designators` that complete a term. Equal pairs in a text are settled alike."""
    designators = designators[lacks(draft.flags[designators - 1], _NEVER_A_HEAD)]
    # A designator with a symbol is a term on its own, unless it is a number: "401(k)".
    is_plain = lacks(draft.flags[designators], Flag.SYMBOL)
    designators = designators[is_plain | (draft.kind[designators] == Kind.NUMBER)]
    if not len(designators):
        return []
    head, head_uses = draft.uses(designators - 1)
    designated_share = np.bincount(head)[head] / head_uses

    pairs: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, pair in enumerate(zip(head.tolist(), draft.key(designators).tolist(), strict=True)):
        pairs[pair].append(index)
    bound = []
    for indices in pairs.values():
        places, first = designators[indices].tolist(), indices[0]
        if _is_term(draft, places, head_uses[first], designated_share[first]):
            bound += places
    return bound


def _is_term(draft: Draft, places: list[int], head_uses: int, designated_share: float) -> bool:
    """`places` are where one text has one designator after one head."""
    designator = draft.spelt_key(places[0])
    is_repeated = len(places) > 1
    is_fixed = is_repeated and len(places) >= FIXED_SHARE * head_uses
    if len(designator) == 1 and not designator.isdigit():
        return designated_share >= LETTERED_SHARE and any(
            _names_a_variety(draft, at, designator, is_fixed) for at in places
        )
    if not (is_fixed or any(_names_a_model(draft, at) for at in places)):
        return False
    is_year = designator.isdigit() and int(designator) in _YEARS
    return is_repeated or not is_year


def _names_a_model(draft: Draft, at: int) -> bool:
    """A number as in "S&P 500" and "type 2", but not "told Reuters 20 people" or "Add 2 eggs"."""
    flags, kind = draft.flags, draft.kind
    head, before_head, following = int(flags[at - 1]), at - 2, at + 1
    if has(head, Flag.CLASSIFIER):
        return True
    is_a_count = kind[following] == Kind.WORD and has(flags[following], Flag.PLURAL)
    if is_a_count:
        return False
    if has(head, Flag.UPPER):
        is_shouted = has(flags[before_head], Flag.UPPER) and is_content_or_stop(kind[before_head])
        return not is_shouted
    is_command = has(head, Flag.DICTIONARY_VERB) and not counts_as_word(kind[before_head])
    return has(head, Flag.CASE) and not is_command


def _names_a_variety(draft: Draft, at: int, letter: str, is_fixed: bool) -> bool:
    """A letter as in "hepatitis B", but not "denotes X" or "John F. Kennedy"."""
    flags, kind = draft.flags, draft.kind
    head = int(flags[at - 1])
    if _is_verb(head):
        return False
    if lacks(flags[at], Flag.CAPITAL):
        return is_fixed
    if kind[at] == Kind.STOP:
        # The letter may be a word: "the car I bought", "Building A Bridge".
        in_title_case = has(head, Flag.CASE) and counts_as_word(kind[at - 2])
        return has(head, Flag.CLASSIFIER) or (letter != "i" and not in_title_case)
    is_initial = has(head, Flag.CAPITAL) and kind[at + 1] == Kind.END and kind[at + 2] == Kind.WORD
    return not is_initial


def _is_verb(flags: int) -> bool:
    unlike_a_noun = has(flags, Flag.PLURAL) or lacks(flags, Flag.DICTIONARY_NOUN)
    return has(flags, Flag.INFLECTED_VERB) or (has(flags, Flag.DICTIONARY_VERB) and unlike_a_noun)
