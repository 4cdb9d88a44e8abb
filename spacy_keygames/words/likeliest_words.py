"""Cuts runs of an unspaced script into the likeliest words, each word taken on its own."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import regex

from spacy_keygames.util.arrays import Directory, Hashes, Ints, among, bounds_of

from .dictionaries import MOST_ZIPF, UNLISTED_ZIPF

# Stands between runs, and is in no word.
SEPARATOR = "\n"
# A loan word that no list has is one word, and so is a run of a script that has no list.
_UNLISTED_WORD = regex.compile(r"[\p{Katakana}ー]{2,}|[\p{Lao}\p{Khmer}\p{Myanmar}]{2,}")
# Rarer than any word of wordfreq's large lists.
_UNLISTED_CHARACTER = 0.5
# Costs are whole numbers, so that a run is cut alike wherever it stands.
_STEPS_OF_ZIPF = 100
# Whole runs up to this length bound the memory. No real sentence is so long that it is split.
_BLOCK = re.compile(rf"(?s).{{1,50000}}(?:{SEPARATOR}|\Z)|.{{50000}}")
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_NO_WORD, _UNREACHED = 0, 2**29


def _cost(zipf: float | np.ndarray) -> Ints:
    """The negative log of a word's probability, in steps."""
    return np.rint((MOST_ZIPF - np.asarray(zipf)) * _STEPS_OF_ZIPF).astype(np.int32)


def _codes(text: str) -> Hashes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint64)


# Thai writes the first vowels before their consonant, and the other vowels and marks after it.
_LEADING, _TRAILING = _codes("เแโใไ"), _codes("ะัาำิีึืฺุูๅ็่้๊๋์ํ๎")
_CHARACTER_COST, _WORD_COST = _cost(_UNLISTED_CHARACTER), _cost(UNLISTED_ZIPF)


class LikeliestWords:
    def __init__(self, zipf: Mapping[str, float], longest: int) -> None:
        """Words of more than `longest` characters are not looked for."""
        self._longest = longest
        words = [word for word in zipf if len(word) <= longest]
        sizes = np.fromiter(map(len, words), np.intp)
        hashes = _hashes(_codes("".join(words)), longest)[sizes - 1, bounds_of(sizes)[1:] - 1]
        order = hashes.argsort()
        self._directory = Directory(hashes[order])
        self._costs = _cost(np.fromiter(map(zipf.__getitem__, words), float))[order]

    def starts(self, runs: str) -> Iterator[Ints]:
        """A block at a time, where the words begin in some runs that have separators between."""
        for block in _BLOCK.finditer(runs):
            starts = _cheapest_path(*self._possible_words(block[0]), len(block[0]))
            codes = _codes(block[0])
            in_syllable = among(codes[starts], _TRAILING) | among(codes[starts - 1], _LEADING)
            yield block.start() + starts[~in_syllable]

    def _possible_words(self, text: str) -> tuple[Ints, Ints, Ints]:
        """The start, end and cost of each, in order of their ends."""
        # For each last character: an unlisted word of any size, then a listed one of each size.
        costs = np.full((1 + self._longest, len(text)), _NO_WORD, np.int32)
        place, is_listed = self._directory.locate(_hashes(_codes(text), self._longest).ravel())
        costs[1:].ravel()[is_listed] = self._costs[place[is_listed]]
        costs[0] = _CHARACTER_COST
        unlisted_size = np.ones(len(text), np.intp)
        for word in _UNLISTED_WORD.finditer(text):
            costs[0, word.end() - 1], unlisted_size[word.end() - 1] = _WORD_COST, len(word[0])
        last, listed_size = costs.T.nonzero()
        size = np.where(listed_size, listed_size, unlisted_size[last])
        return last + 1 - size, last + 1, costs[listed_size, last]


def _hashes(codes: Hashes, longest: int) -> Hashes:
    """(sizes, characters): a hash of the 1, 2, 3... characters that end with each. 0 if too few."""
    hashes = np.zeros((longest, len(codes)), np.uint64)
    hashes[0] = codes * _HASH_FACTOR
    for more in range(1, longest):
        hashes[more, more:] = (hashes[more - 1, more - 1 : -1] + codes[more:]) * _HASH_FACTOR
    return hashes


def _cheapest_path(starts: Ints, ends: Ints, costs: Ints, length: int) -> Ints:
    """The starts of the words that cover a text at the least cost. The earlier word wins a tie."""
    least_cost = [0] + [_UNREACHED] * length
    last_start = [0] * (length + 1)
    for start, end, cost in zip(starts.tolist(), ends.tolist(), costs.tolist(), strict=True):
        if (total := least_cost[start] + cost) < least_cost[end]:
            least_cost[end], last_start[end] = total, start
    path = [last_start[length]]
    while path[-1]:
        path.append(last_start[path[-1]])
    return np.array(path[::-1])
