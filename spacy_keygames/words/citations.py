"""Finds the words that only point elsewhere: "Orlund et al." and "Table 2"."""

from spacy_keygames.util.arrays import Ints

from .draft import Draft
from .kinds import Flag, Kind, has, lacks


def cited_authors(draft: Draft, als: Ints) -> list[int]:
    """The pieces of each "et al" that one of `als` closes, and the name before it."""
    cited = []
    for al in als.tolist():
        name, et = al - 2, al - 1
        if draft.spelt_key(et) == "et":
            cited += [name, et, al] if draft.kind[name] == Kind.WORD else [et, al]
    return cited


def cross_references(draft: Draft, designators: Ints) -> list[int]:
    """Each word such as "Table" that has one of `designators`, and that too if it is a number."""
    head_flags = draft.flags[designators - 1]
    is_reference = has(head_flags, Flag.REFERENCE)
    if not is_reference.any():
        return []
    is_counted = has(draft.flags[designators], Flag.DIGIT | Flag.CAPITAL)
    # "Step 2" points into the document, and "time step 2" does not.
    is_modified = (draft.kind[designators - 2] == Kind.WORD) & lacks(head_flags, Flag.CASE)
    pointers = designators[is_reference & is_counted & ~is_modified]
    numbers = pointers[has(draft.flags[pointers], Flag.DIGIT)]
    return [*(pointers - 1).tolist(), *numbers.tolist()]
