"""Operations on flat arrays that hold consecutive groups, such as a batch's documents."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Hashes = NDArray[np.uint64]
# Any real numbers. NumPy's own types say that a weighted `bincount` gives integers.
Floats = NDArray[Any]
Mask = NDArray[np.bool_]

_HASH_BITS, _HALF_BITS = 64, 32
_STEPS_FROM_FIRST = 2
_LOW_HALF = 2**_HALF_BITS - 1
# To search for more values than this, it pays to sort or to sieve them first.
_FEW_VALUES = 500
# Any large odd factor spreads close numbers over the high bits, and keeps them distinct.
_MIXER = np.uint64(0xBF58476D1CE4E5B9)
# A sieve has at least 2 ** 5 slots for each hash, so about 1 in 32 others gets through.
_SPARE_BITS = 5


def bounds_of(sizes: Ints | Mask | list[int], dtype: type = np.intp) -> Ints:
    """Group sizes (n,) to edges (n + 1,): group i is bounds[i]:bounds[i + 1]."""
    bounds: Ints = np.zeros(len(sizes) + 1, dtype)
    bounds[1:] = sizes
    return np.add.accumulate(bounds, dtype=dtype, out=bounds)


def slices(bounds: Ints) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise(bounds.tolist()))


def expand(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every index of every range, and which range each came from."""
    origin = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(origin)) + (starts + sizes - np.add.accumulate(sizes))[origin], origin


def changes(values: NDArray[Any]) -> Mask:
    """True at the first of each run of equal values."""
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def shifted(values: NDArray[Any], by: int) -> NDArray[Any]:
    """Each value's neighbour `by` places on, wrapping round: `np.roll` with less overhead."""
    return np.concatenate((values[by:], values[:by]))


def pack_pairs(major: Ints, minor: Ints) -> Ints:
    """Each pair of indices as one 64-bit integer: `major` in the high half, `minor` in the low.

    These sort and compare as the pairs would, and NumPy sorts and searches one array far faster
    than two. `major` must be a 64-bit array, and all values from 0 to 2 ** 31 - 1.
    """
    return major << _HALF_BITS | minor


def unpack_pairs(packed: Ints) -> tuple[Ints, Ints]:
    """The `major` and `minor` that `pack_pairs` was given."""
    return packed >> _HALF_BITS, packed & _LOW_HALF


def first_of_kind(values: Hashes) -> Ints:
    """For each value, the index at which an equal value first occurs."""
    if len(values) > _FEW_VALUES:
        # A sort is several times as fast as an `argsort`, so each index replaces the low bits.
        index_bits = np.uint64(2 ** len(values).bit_length() - 1)
        high_bits = values.astype(np.uint64) * _MIXER & ~index_bits
        tagged = high_bits | np.arange(len(values), dtype=np.uint64)
        tagged.sort()
        order = (tagged & index_bits).view(np.intp)
        opens = changes(values[order])
        # Once in a long while, the high bits do not tell two values apart.
        if np.array_equal(opens, changes(tagged | index_bits)):
            first = np.empty(len(values), np.intp)
            first[order] = order[opens][bounds_of(opens)[1:] - 1]
            return first
    order = values.argsort(kind="stable")
    return order[values[order].searchsorted(values)]


def locate(values: Hashes | Ints, known: Hashes | Ints) -> tuple[Ints, Mask]:
    """Where each value stands in the sorted `known`, and whether it is there at all."""
    if not len(known):
        return np.zeros(len(values), np.intp), np.zeros(len(values), bool)
    if len(values) <= _FEW_VALUES:
        place = known[:-1].searchsorted(values)
    else:
        order = values.argsort()
        place = np.empty(len(values), np.intp)
        place[order] = known[:-1].searchsorted(values[order])
    return place, known[place] == values


class Directory:
    """`locate` for a large table. A hash's high bits say where to look, which saves a search."""

    def __init__(self, known: Hashes) -> None:
        self._known = known
        self._bits = len(known).bit_length() + 1
        self._shift = np.uint64(_HASH_BITS - self._bits)

    @cached_property
    def _first(self) -> Ints:
        """For each value of the high bits, the first place at which a hash could have them."""
        high_bits = (self._known[:-1] >> self._shift).view(np.int64)
        return bounds_of(np.bincount(high_bits, minlength=2**self._bits), np.int32)

    def locate(self, values: Hashes) -> tuple[Ints, Mask]:
        if len(values) <= _FEW_VALUES or not len(self._known):
            return locate(values, self._known)
        place = self._first.take((values >> self._shift).view(np.int64))
        for _ in range(_STEPS_FROM_FIRST):
            place += self._known.take(place, mode="clip") < values
        found = self._known.take(place, mode="clip")
        further = (found < values).nonzero()[0]
        place[further] = self._known[:-1].searchsorted(values[further])
        found[further] = self._known[place[further]]
        return place, found == values


class Sieve:
    """The low bits of some hashes, which turn most others away before any search."""

    def __init__(self, wanted: Hashes) -> None:
        self._low_bits = np.uint64(2 ** (len(wanted).bit_length() + _SPARE_BITS) - 1)
        self._possible = np.zeros(int(self._low_bits) + 1, bool)
        self._possible[(wanted & self._low_bits).view(np.int64)] = True

    def passes(self, values: Hashes) -> Mask:
        return self._possible[(values & self._low_bits).view(np.int64)]


def among(values: Hashes, wanted: Hashes) -> Mask:
    """`np.isin` for hashes."""
    if len(values) <= _FEW_VALUES:
        return locate(values, np.sort(wanted))[1]
    found = Sieve(wanted).passes(values)
    found[found] = locate(values[found], np.sort(wanted))[1]
    return found


def summed_by_key(keys: Sequence[Hashes], counts: Sequence[Ints]) -> tuple[Hashes, Ints]:
    """The distinct keys of several tables in order, and each one's counts added up."""
    joined = np.concatenate(keys)
    order = joined.argsort()
    starts = changes(joined[order]).nonzero()[0]
    return joined[order[starts]], np.add.reduceat(np.concatenate(counts)[order], starts, dtype="u4")


def group_max(values: Floats, group: Ints, size: int) -> Floats:
    """The largest value in each of `size` groups, and at least 0."""
    largest = np.zeros(size, values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def ratio(numerator: NDArray[Any] | float, denominator: NDArray[Any] | float) -> Floats:
    """Division in which anything over 0 is 0."""
    return numerator / np.where(denominator == 0, np.inf, denominator)


def unit_rows(vectors: Floats) -> Floats:
    return ratio(vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None])


def log1p(values: NDArray[Any]) -> Floats:
    """In float32, and several times as fast as NumPy's own."""
    return np.log(values + np.float32(1), dtype=np.float32)


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
