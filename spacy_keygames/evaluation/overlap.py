"""Finds documents that repeat a test document, in whole or in large part."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from .dataset import LabelledText

SHINGLE_WORDS = 6
# A paper's abstract, published on its own, lies within its opening.
OPENING_WORDS = 400
SHARED_LIMIT = 0.25
FEWEST_SHARED = 4


def _shingles(text: str) -> set[int]:
    words = re.findall(r"[^\W\d]+", text[: OPENING_WORDS * 20].lower())[:OPENING_WORDS]
    runs = zip(*(words[skip:] for skip in range(SHINGLE_WORDS)), strict=False)
    return {zlib.crc32(" ".join(run).encode()) for run in runs}


class OverlapIndex:
    """Two documents overlap when a quarter of the shorter opening's word runs are in the other."""

    def __init__(self, documents: Iterable[LabelledText]) -> None:
        self._sizes: list[int] = []
        self._holders: dict[int, list[int]] = defaultdict(list)
        for index, document in enumerate(documents):
            shingles = _shingles(document.text)
            self._sizes.append(len(shingles))
            for shingle in shingles:
                self._holders[shingle].append(index)

    def overlaps(self, document: LabelledText) -> bool:
        shingles = _shingles(document.text)
        shared = Counter(index for run in shingles for index in self._holders.get(run, ()))
        return any(
            count >= max(FEWEST_SHARED, SHARED_LIMIT * min(len(shingles), self._sizes[index]))
            for index, count in shared.items()
        )
