"""Tells the full stop of an initial from that of a sentence: "John F. Kennedy", "Plan B. Then"."""

from .draft import Draft
from .kinds import Flag, Kind, has, lacks


def initial_stops(draft: Draft, pieces: list[str]) -> list[int]:
    """The full stops that belong to the capital letter before them."""
    kind, flags = draft.kind, draft.flags
    letters = has(flags, Flag.LETTER).nonzero()[0]
    stops: list[int] = []
    for at in letters[has(flags[letters], Flag.CAPITAL)].tolist():
        if pieces[at + 1] != "." or lacks(flags[at + 2], Flag.CAPITAL):
            continue
        before, after = at - 1, at + 2
        if has(flags[after], Flag.LETTER):
            is_initial = pieces[after + 1] == "."
        elif stops[-1:] == [before] or has(flags[before], Flag.USUALLY_CAPITAL):
            is_initial = kind[after] == Kind.WORD
        else:
            is_initial = kind[before] != Kind.WORD and has(flags[after], Flag.USUALLY_CAPITAL)
        if is_initial:
            stops.append(at + 1)
    return stops
