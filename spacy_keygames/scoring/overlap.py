"""Finds documents that repeat one another, in whole or in large part."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from .labelled import LabelledText

SHINGLE_WORDS = 6
# A paper's abstract, published on its own, lies within its opening.
OPENING_WORDS = 400
SHARED_LIMIT = 0.25
NEAR_COPY_SHARE = 0.9
FEWEST_SHARED = 4
# A run that so many different texts hold is boilerplate, such as a copyright notice.
BOILERPLATE_TEXTS = 3
# To follow up every near copy of one text would take quadratic time.
MOST_HOLDERS = 50


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.lower())


def _shingles(words: list[str]) -> set[int]:
    runs = zip(*(words[skip:] for skip in range(SHINGLE_WORDS)), strict=False)
    return {zlib.crc32(" ".join(run).encode()) for run in runs}


class _Text:
    def __init__(self, text: str) -> None:
        words = _words(text)
        self._text = text
        self.fingerprint = hash(tuple(words))
        self.opening = _shingles(words[:OPENING_WORDS])

    @cached_property
    def whole(self) -> set[int]:
        return _shingles(_words(self._text))


class OverlapIndex:
    """Two documents overlap when they have just the same words, or when a quarter of the shorter
    one's word runs are in the other: in their openings, boilerplate aside, and in the whole too."""

    def __init__(
        self, documents: Iterable[LabelledText] = (), least_share: float = SHARED_LIMIT
    ) -> None:
        self._least_share = least_share
        self._first_with_words: dict[int, int] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)
        self._boilerplate: set[int] = set()
        self._texts: list[_Text] = []
        # For each document, the first one that has its text.
        self._originals: list[int] = []
        for document in documents:
            self.add(document)

    def add(self, document: LabelledText) -> None:
        text, number = _Text(document.text), len(self._texts)
        # Copies and excerpts count as one text, or a text would turn into boilerplate by recurring.
        copied = self._find(text, NEAR_COPY_SHARE)
        self._originals.append(number if copied is None else self._originals[copied])
        self._texts.append(text)
        if self._first_with_words.setdefault(text.fingerprint, number) == number:
            for shingle in text.opening - self._boilerplate:
                self._hold(shingle, number)

    def first_overlap(self, document: LabelledText) -> int | None:
        """The number of this one's first copy in the index, or else of the first it overlaps."""
        return self._find(_Text(document.text), self._least_share)

    def _hold(self, shingle: int, number: int) -> None:
        holders = self._holders[shingle]
        if len(holders) < MOST_HOLDERS:
            holders.append(number)
        if len({self._originals[holder] for holder in holders}) >= BOILERPLATE_TEXTS:
            self._boilerplate.add(shingle)
            del self._holders[shingle]

    def _find(self, text: _Text, least_share: float) -> int | None:
        if text.fingerprint in self._first_with_words:
            return self._first_with_words[text.fingerprint]

        def is_much(shared: int, *both: set[int]) -> bool:
            return shared >= least_share * min(map(len, both))

        telling = text.opening - self._boilerplate
        holders = chain.from_iterable(self._holders.get(shingle, ()) for shingle in telling)
        for number, shared in sorted(Counter(holders).items()):
            other = self._texts[number]
            if (
                shared >= FEWEST_SHARED
                and is_much(shared, telling, other.opening - self._boilerplate)
                # A series' preface can fill an opening, and be in only one indexed document.
                and is_much(len(text.whole & other.whole), text.whole, other.whole)
            ):
                return number
        return None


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
