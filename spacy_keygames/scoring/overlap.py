"""Finds documents that repeat one another, in whole or in large part."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from .labelled import LabelledText

SHINGLE_WORDS = 6
# A paper's abstract, published on its own, lies within its opening.
OPENING_WORDS = 400
SHARED_LIMIT = 0.25
NEAR_COPY_SHARE = 0.9
FEWEST_SHARED = 4
# A run that many documents hold is boilerplate, and to follow it up would take quadratic time.
MOST_HOLDERS = 50


def _shingles(text: str) -> set[int]:
    words = re.findall(r"[^\W\d]+", text[: OPENING_WORDS * 20].lower())[:OPENING_WORDS]
    runs = zip(*(words[skip:] for skip in range(SHINGLE_WORDS)), strict=False)
    # A text that is shorter than a run is one run itself.
    return {zlib.crc32(" ".join(run).encode()) for run in [*runs] or [tuple(words)]}


class OverlapIndex:
    """Two documents overlap when a quarter of the shorter opening's word runs are in the other,
    or when they have just the same words."""

    def __init__(
        self, documents: Iterable[LabelledText] = (), least_share: float = SHARED_LIMIT
    ) -> None:
        self._least_share = least_share
        self._sizes: list[int] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        for document in documents:
            self.add(document)

    def add(self, document: LabelledText) -> None:
        shingles = _shingles(document.text)
        for shingle in shingles:
            self._holders[shingle].append(len(self._sizes))
        self._sizes.append(len(shingles))

    def first_overlap(self, document: LabelledText) -> int | None:
        """The number of the first indexed document that this one overlaps."""
        shingles = _shingles(document.text)
        holders = (self._holders.get(shingle, [])[:MOST_HOLDERS] for shingle in shingles)
        for index, shared in sorted(Counter(chain.from_iterable(holders)).items()):
            size = self._sizes[index]
            is_copy = shared == size == len(shingles)
            if is_copy or shared >= max(
                FEWEST_SHARED, self._least_share * min(len(shingles), size)
            ):
                return index
        return None

    def overlaps(self, document: LabelledText) -> bool:
        return self.first_overlap(document) is not None


def near_copies(documents: Iterable[LabelledText]) -> list[list[LabelledText]]:
    """The documents in groups that are nearly the same text. A shared template is not enough."""
    index = OverlapIndex(least_share=NEAR_COPY_SHARE)
    groups: list[list[LabelledText]] = []
    for document in documents:
        group = index.first_overlap(document)
        if group is None:
            index.add(document)
            groups.append([document])
        else:
            groups[group].append(document)
    return groups
