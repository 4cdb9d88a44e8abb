"""Takes away the code fence that a table or a list has when it was copied from a chat."""

import re
from collections.abc import Iterator
from itertools import chain

OPENING_FENCE = re.compile(r"\s*+```[\w-]*+[ \t]*+(?=[\r\n])")
_CLOSING_FENCE = re.compile(r"(?<=[\r\n])```\s*+\Z")


def unfenced(blocks: Iterator[str]) -> Iterator[str]:
    """The blocks of a text, in which every line keeps its number."""
    first = next(blocks, "")
    fence = OPENING_FENCE.match(first)
    if fence is None:
        yield from chain([first], blocks)
        return
    last = fence[0].rstrip(" \t").rpartition("```")[0] + first[fence.end() :]
    for block in filter(None, blocks):
        yield last
        last = block
    yield _CLOSING_FENCE.sub("", f"\n{last}")[1:]
