"""Finds the words in scripts that are written without spaces."""

from collections.abc import Iterator
from itertools import pairwise

import regex
from spacy.tokens import Doc

from .characters import PADDING, UNSPACED
from .dictionaries import MOST_ZIPF, UNLISTED_ZIPF, zipf_values

_NEEDS_CUTTING = regex.compile(rf"[{UNSPACED}\p{{Hangul}}]")
_LONGEST_ENTRY = 4


def segment(pieces: list[str], lang: str, doc: Doc | None) -> list[str]:
    """The pieces, with runs of such a script cut at the Doc's tokens or by a dictionary."""
    # Blank Chinese has a token for each character, which says nothing about words.
    by_tokens = doc is not None and any(len(token) > 1 for token in doc)
    token_starts = {token.idx for token in doc} if doc is not None and by_tokens else set()
    result = []
    offset = 0
    for piece in pieces:
        match = _NEEDS_CUTTING.search(piece) if piece[-1:].isalpha() or len(piece) > 1 else None
        if match is None or not piece.lstrip().lstrip(PADDING)[:1].isalnum():
            result.append(piece)
        else:
            first = match.start()
            if by_tokens:
                cuts = [at for at in range(first + 1, len(piece)) if offset + at in token_starts]
            else:
                cuts = sorted(_likeliest_cuts(piece, first, zipf_values(lang)))
            result += [piece[start:end] for start, end in pairwise([0, *cuts, len(piece)])]
        offset += len(piece)
    return result


def _likeliest_cuts(piece: str, first: int, zipf: dict[str, float]) -> Iterator[int]:
    """The cuts that make the words likeliest, each word taken on its own."""
    places = [at for at in range(first, len(piece)) if piece[at] != PADDING]
    run = piece[first:].replace(PADDING, "")
    # For each length of the run's start: its best log probability, and its last word's size.
    best = [0.0]
    sizes = [0]
    for end in range(1, len(run) + 1):
        score, size = best[end - 1] + zipf.get(run[end - 1], UNLISTED_ZIPF) - MOST_ZIPF, 1
        for longer in range(2, min(end, _LONGEST_ENTRY) + 1):
            frequency = zipf.get(run[end - longer : end])
            if frequency and best[end - longer] + frequency - MOST_ZIPF > score:
                score, size = best[end - longer] + frequency - MOST_ZIPF, longer
        best.append(score)
        sizes.append(size)
    end = len(run) - sizes[-1]
    while end > 0:
        yield places[end]
        end -= sizes[end]
