"""The sentences behind a count."""

from typing import Any, NamedTuple

from spacy_keygames.util.html_text import prose_of_parts
from spacy_keygames.words.kinds import counts_as_word

from .scanned import ScannedBatch

# A long sentence is cut to about so many characters on each side of the phrase.
_REACH = 140
_ELLIPSIS = "…"


class Quote(NamedTuple):
    """A sentence that mentions a topic, at `text[start:end]`, and the id of its document."""

    id: Any
    text: str
    start: int
    end: int


def quote(batch: ScannedBatch, left: int, right: int) -> Quote:
    """The sentence around the pieces `left:right`, as the text has it but for any HTML."""
    doc = batch.doc[left]
    source = batch.sources[doc]
    start, end = int(batch.start_char[left]), int(batch.end_char[right - 1])
    first, last = left, right - 1
    while not batch.opens_sentence[first] and start - int(batch.start_char[first - 1]) <= _REACH:
        first -= 1
    closing = int(batch.bounds[doc + 1]) - 1
    while (
        last < closing
        and not batch.opens_sentence[last + 1]
        and int(batch.end_char[last + 1]) - end <= _REACH
    ):
        last += 1
    is_cut_before = not batch.opens_sentence[first]
    is_cut_after = last < closing and not batch.opens_sentence[last + 1]
    # A sentence's closing marks may stand at the start of the next.
    while first < left and not counts_as_word(batch.kind[first]):
        first += 1
    text, prose = source.text, prose_of_parts(source.text)
    before = _ELLIPSIS * is_cut_before + prose(text[batch.start_char[first] : start]).lstrip()
    after = prose(text[end : batch.end_char[last]]).rstrip() + _ELLIPSIS * is_cut_after
    phrase = prose(text[start:end])
    return Quote(source.id, before + phrase + after, len(before), len(before) + len(phrase))
