"""Settles what follows a word and may be part of it: "vitamin D", but not "Table 2"."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_keygames.util.arrays import Ints, among, first_of_kind

from .keys import within_document
from .kinds import Flag, Kind

# A letter completes a word only if at least this share of the word's uses have one. That
# keeps "vitamin D" whole, and leaves the "graph" of "graph G" free.
LETTERED_SHARE = 0.5
_YEARS = range(1500, 2100)


def settle_labels(
    facts: NDArray[Any], doc: Ints, rows: Ints, keys: NDArray[Any]
) -> tuple[list[int], list[int]]:
    """The labels that belong to the word before them, and the pieces that are citations."""
    flags, kind = facts["flags"], facts["kind"]
    labels = (flags & Flag.DESIGNATOR).nonzero()[0]
    labels = labels[(kind[labels - 1] == Kind.WORD) & (flags[labels] & Flag.SPACED > 0)]
    if not len(labels):
        return [], []
    is_al = flags[labels] & (Flag.DIGIT | Flag.LETTER) == 0
    citations = []
    for at in labels[is_al].tolist():
        if keys[rows[at - 1]] == "et":
            citations += [at - 2, at - 1, at] if kind[at - 2] == Kind.WORD else [at - 1, at]
    labels = labels[~is_al]
    pointing = flags[labels - 1] & Flag.REFERENCE > 0
    counted = flags[labels] & (Flag.DIGIT | Flag.CAPITAL) > 0
    # "Step 2" points into the document, and "time step 2" does not.
    modified = (kind[labels - 2] == Kind.WORD) & (flags[labels - 1] & Flag.CASE == 0)
    pointers = labels[pointing & counted & ~modified]
    citations += [*(pointers - 1).tolist(), *pointers[flags[pointers] & Flag.DIGIT > 0].tolist()]
    labels = labels[flags[labels - 1] & (Flag.REFERENCE | Flag.CALENDAR | Flag.LETTER) == 0]
    # A code such as "401(k)" is a term on its own, and a word cannot be both a label and labelled.
    labels = labels[(flags[labels] & Flag.SYMBOL == 0) | (kind[labels] == Kind.NUMBER)]
    labels = labels[flags[labels - 1] & Flag.DESIGNATOR == 0]
    return (_bound_labels(labels, facts, doc, rows, keys) if len(labels) else []), citations


def eponym_endings(facts: NDArray[Any], doc: Ints) -> list[int]:
    """Each "'s" that is inside a term: "Crohn's disease", but not "the bakery's owner"."""
    kind, keys = facts["kind"], facts["key"]
    at = (kind == Kind.CLITIC).nonzero()[0]
    if not len(at):
        return []
    at = at[(kind[at - 1] == Kind.WORD) & (kind[at + 1] == Kind.WORD)]
    first = first_of_kind(within_document(keys[at - 1] * np.uint64(3) + keys[at + 1], doc[at]))
    repeats = np.bincount(first)[first]
    is_fixed = repeats > 1
    if is_fixed.any():
        is_fixed &= 2 * repeats >= _uses(at - 1, facts, doc)[1]
    before = facts["flags"][at - 1]
    is_name = (before & Flag.CASE > 0) | (before & Flag.DICTIONARY_NOUN == 0)
    return list(at[is_fixed | (is_name & (facts["flags"][at + 1] & Flag.EPONYM_HEAD > 0))].tolist())


def _uses(pieces: Ints, facts: NDArray[Any], doc: Ints) -> tuple[Ints, Ints]:
    """A number for each piece's word within its text, and how often that word occurs there."""
    keys = facts["key"]
    related = among(keys, keys[pieces]).nonzero()[0]
    first = first_of_kind(within_document(keys[related], doc[related]))
    word = first[related.searchsorted(pieces)]
    return word, np.bincount(first)[word]


def _bound_labels(
    labels: Ints, facts: NDArray[Any], doc: Ints, rows: Ints, keys: NDArray[Any]
) -> list[int]:
    head, uses = _uses(labels - 1, facts, doc)
    labelled_share = np.bincount(head)[head] / uses

    pairs: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, pair in enumerate(zip(head.tolist(), facts["key"][labels].tolist(), strict=True)):
        pairs[pair].append(index)
    bound = []
    for indices in pairs.values():
        places = labels[indices].tolist()
        label = keys[rows[places[0]]]
        # The same pair every time is a term, whatever its case.
        fixed = len(places) > 1 and len(places) >= 0.8 * uses[indices[0]]
        if label[-1].isdigit() or len(label) > 1:
            is_term = (fixed or any(_names_a_model(at, facts) for at in places)) and (
                len(places) > 1 or not (label.isdigit() and int(label) in _YEARS)
            )
        elif labelled_share[indices[0]] >= LETTERED_SHARE:
            is_term = any(_names_a_variety(at, label, fixed, facts) for at in places)
        else:
            is_term = False
        if is_term:
            bound += places
    return bound


def _names_a_model(at: int, facts: NDArray[Any]) -> bool:
    """ "S&P 500" and "type 2", but not "told Reuters 20 people" or "Add 2 eggs"."""
    flags, kind = facts["flags"], facts["kind"]
    before = int(flags[at - 1])
    if before & Flag.CLASSIFIER:
        return True
    if kind[at + 1] == Kind.WORD and flags[at + 1] & Flag.PLURAL:
        return False
    if before & Flag.UPPER:
        return not (flags[at - 2] & Flag.UPPER and kind[at - 2] <= Kind.STOP)
    opens_sentence = kind[at - 2] > Kind.NUMBER and before & Flag.DICTIONARY_VERB
    return bool(before & Flag.CASE and not opens_sentence)


def _names_a_variety(at: int, letter: str, fixed: bool, facts: NDArray[Any]) -> bool:
    flags, kind = facts["flags"], facts["kind"]
    before = int(flags[at - 1])
    is_verb = before & Flag.INFLECTED_VERB or (
        before & Flag.DICTIONARY_VERB
        and (before & Flag.PLURAL or not before & Flag.DICTIONARY_NOUN)
    )
    if is_verb:
        return False
    if not flags[at] & Flag.CAPITAL:
        return fixed
    if kind[at] == Kind.STOP:
        # The letter may be a word: "the car I bought", "Building A Bridge".
        cased = before & Flag.CASE and kind[at - 2] <= Kind.NUMBER
        return bool(before & Flag.CLASSIFIER) or (letter != "i" and not cased)
    is_initial = before & Flag.CAPITAL and kind[at + 1] == Kind.END and kind[at + 2] == Kind.WORD
    return not is_initial
