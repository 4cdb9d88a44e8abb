"""Blanks out the line that tops or tails each page of a text that was once printed."""

from collections import Counter, defaultdict
from itertools import accumulate, compress, count, pairwise, repeat

from .frame import blank

FEWEST_PAGES = 3
# In characters.
SHORTEST_PAGE, OPENING = 1000, 200
FEWEST_WORDS = 3
_PAGE_NUMBER = "0123456789 \t\r\f"


def without_running_heads(text: str) -> str:
    if len(text) < FEWEST_PAGES * SHORTEST_PAGE:
        return text
    lines = text.split("\n")
    bare = list(map(str.strip, lines, repeat(_PAGE_NUMBER)))
    repeated = {line for line, uses in Counter(bare).items() if uses >= FEWEST_PAGES}
    opening = set(text[:OPENING].casefold().split())
    heads = {line for line in repeated if _could_be_a_head(line, opening)}
    if not heads:
        return text
    before = list(accumulate(map(len, lines), initial=0))
    places = defaultdict(list)
    for at in compress(count(), map(heads.__contains__, bare)):
        places[bare[at]].append(at)
    for own in places.values():
        # Each line above has a break too.
        starts = [before[at] + at for at in own]
        gaps = [later - earlier for earlier, later in pairwise(starts)]
        if min(gaps) >= SHORTEST_PAGE and 2 * sum(gaps) > len(text):
            for at in own:
                lines[at] = blank(lines[at])
    return "\n".join(lines)


def _could_be_a_head(line: str, opening: set[str]) -> bool:
    """A refrain is a sentence. A head that repeats the title does no harm."""
    words = line.casefold().split()
    is_title = 2 * sum(word in opening for word in words) > len(words)
    return len(words) >= FEWEST_WORDS and not line.endswith((".", "!", "?", ",")) and not is_title
