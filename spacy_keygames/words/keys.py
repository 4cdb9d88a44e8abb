"""Keys: the normal form of a phrase as a string, and as a hash that adds up over its words.

A key is a sequence of parts. Hyphens and spaces both separate parts, so "real-time" and
"real time" have one key, and each character of an unspaced script is a part of its own.
"""

from collections.abc import Sequence

import numpy as np
import regex
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_keygames.util.arrays import Hashes, Ints

from .pieces import UNSPACED

MOST_PARTS = 255
_MODULUS = 2**64
_BASE = 0x9E3779B97F4A7C15
_POWERS = [pow(_BASE, exponent, _MODULUS) for exponent in range(MOST_PARTS + 1)]
_SHIFTS = np.array(_POWERS, np.uint64)
_UNSHIFTS = np.array([pow(power, -1, _MODULUS) for power in _POWERS], np.uint64)
_DOCUMENT_SALT = np.array(0xD6E8FEB86659FD93, np.uint64)

_PART = regex.compile(rf"[{UNSPACED}]\p{{M}}*|[^\s\-{UNSPACED}]+")
_NO_SPACE = regex.compile(rf"(?<=[{UNSPACED}]\p{{M}}*) (?=[{UNSPACED}])")


def split_parts(word: str) -> list[str]:
    if word.isascii():
        return word.replace("-", " ").split() or [word]
    return _PART.findall(word) or [word]


def hash_parts(parts: Sequence[str]) -> int:
    if len(parts) == 1:
        return int(hash_string(parts[0]))
    return sum(hash_string(part) * _POWERS[at] for at, part in enumerate(parts)) % _MODULUS


def spell_key(parts: str) -> str:
    """A key as users see it, from its parts with spaces between."""
    key = parts.replace(" 's", "'s")
    return key if key.isascii() else _NO_SPACE.sub("", key)


def within_document(hashes: Hashes, doc: Ints) -> Hashes:
    """Hashes that are equal only inside one document."""
    return hashes + doc.view(np.uint64) * _DOCUMENT_SALT


class SpanHasher:
    """The key hash of any span of words in constant time, from prefix sums modulo 2 ** 64."""

    def __init__(self, hashes: Hashes, parts: Ints) -> None:
        shift, unshift = _SHIFTS.take(parts), _UNSHIFTS.take(parts)
        self._unscale = np.multiply.accumulate(unshift) * shift
        self._prefix = np.zeros(len(hashes) + 1, np.uint64)
        np.add.accumulate(hashes * np.multiply.accumulate(shift) * unshift, out=self._prefix[1:])

    def __call__(self, start: Ints, end: Ints) -> Hashes:
        return (self._prefix[end] - self._prefix[start]) * self._unscale[start]
