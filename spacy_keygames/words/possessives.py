"""Finds each "'s" that is inside a term: "Crohn's disease", but not "the bakery's owner"."""

import numpy as np

from spacy_keygames.util.arrays import first_of_kind

from .draft import Draft
from .keys import within_document
from .kinds import Flag, Kind, has, lacks

# A repeated pair is a term if it accounts for this share of the uses of its first word.
FIXED_SHARE = 0.5
# Weighs the first hash of a pair, so that the pair in reverse has another sum.
_ORDER_WEIGHT = np.uint64(3)


def bound_possessives(draft: Draft) -> list[int]:
    at = (draft.kind == Kind.CLITIC).nonzero()[0]
    if not len(at):
        return []
    kind, flags, key = draft.kind, draft.flags, draft.key
    at = at[(kind[at - 1] == Kind.WORD) & (kind[at + 1] == Kind.WORD)]
    owner, owned = at - 1, at + 1

    pair = first_of_kind(within_document(key[owner] * _ORDER_WEIGHT + key[owned], draft.doc[at]))
    repeats = np.bincount(pair)[pair]
    is_fixed = repeats > 1
    if is_fixed.any():
        _, owner_uses = draft.uses(owner)
        is_fixed &= repeats >= FIXED_SHARE * owner_uses

    is_name = has(flags[owner], Flag.CASE) | lacks(flags[owner], Flag.DICTIONARY_NOUN)
    is_eponym = is_name & has(flags[owned], Flag.EPONYM_HEAD)
    return list(at[is_fixed | is_eponym].tolist())
