"""Keys: the normal form of a phrase as a string, and as a hash that adds up over its words.

A key is a sequence of parts. Hyphens and spaces both separate parts, so "real-time" and
"real time" have one key, and each character of an unspaced script is a part of its own.
"""

from collections.abc import Sequence

import numpy as np
import regex
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_keygames.util.arrays import Hashes, Ints

from .characters import UNSPACED

MOST_PARTS = 255
_MODULUS = 2**64
# Odd, so that its powers have inverses. Stored tables hold these hashes: never change it.
_BASE = 0x9E3779B97F4A7C15
_POWERS = [pow(_BASE, exponent, _MODULUS) for exponent in range(MOST_PARTS + 1)]
_POWER_ARRAY = np.array(_POWERS, np.uint64)
_INVERSE_POWERS = np.array([pow(power, -1, _MODULUS) for power in _POWERS], np.uint64)
_DOCUMENT_SALT = np.array(0xD6E8FEB86659FD93, np.uint64)
_LETTER_VALUES = np.random.default_rng(0).integers(0, _MODULUS, 256, np.uint64)
_LETTER_VALUES[list(b" .'_\n")] = 0

_PART = regex.compile(rf"[{UNSPACED}]\p{{M}}*|[^\s\-{UNSPACED}]+")
_NO_SPACE = regex.compile(rf"(?<=[{UNSPACED}]\p{{M}}*) (?=[{UNSPACED}])")
_FINAL_SIGMA = regex.compile(r"(?<=\w)σ\b")


def split_parts(word: str) -> list[str]:
    if word.isascii():
        return word.replace("-", " ").split() or [word]
    return _PART.findall(word) or [word]


def hash_parts(parts: Sequence[str]) -> int:
    """h(part 0) + h(part 1) B + h(part 2) B^2 + ... modulo 2^64, where B is `_BASE`."""
    if len(parts) == 1:
        return int(hash_string(parts[0]))
    return sum(hash_string(part) * _POWERS[at] for at, part in enumerate(parts)) % _MODULUS


def hash_each(parts: list[str]) -> Hashes:
    return np.fromiter(map(hash_string, parts), np.uint64, len(parts))


def hash_letters(keys: list[str]) -> Hashes:
    """Hashes that add up over the words of a phrase. They ignore order, so equals need a check."""
    # No key holds a line break, so one can open each.
    encoded = np.frombuffer("\n".join(["", *keys]).encode(errors="replace"), np.uint8)
    return np.add.reduceat(_LETTER_VALUES.take(encoded), (encoded == ord("\n")).nonzero()[0])


def spell_key(parts: str) -> str:
    """A key as users see it, from its parts with spaces between."""
    key = parts.replace("s 's", "s'").replace(" 's", "'s")
    if key.isascii():
        return key
    # Case folding has undone the form that a Greek sigma takes at the end of a word.
    return _FINAL_SIGMA.sub("ς", _NO_SPACE.sub("", key))


def within_document(hashes: Hashes, doc: Ints) -> Hashes:
    """Hashes that are equal only inside one document."""
    return hashes + doc.view(np.uint64) * _DOCUMENT_SALT


class SpanHasher:
    """The `hash_parts` of any span of pieces, in constant time.

    Let piece i have the hash H[i], and let P[i] parts come before it in the batch. In a span
    that starts at piece s, the parts of piece i stand P[i] - P[s] places later than they do on
    their own, and each place multiplies a hash by B. So, summing over s <= i < e,

        hash(s, e) = sum of H[i] B^(P[i] - P[s])
                   = (prefix[e] - prefix[s]) B^-P[s],

    where prefix[n] is the sum of H[i] B^P[i] over i < n. All of this is modulo 2^64, which
    uint64 gives by overflowing, and in which an odd B has an exact inverse.
    """

    def __init__(self, hashes: Hashes, parts: Ints) -> None:
        # B^P[i] and B^-P[i] are running products over the pieces before i.
        self._unscale = _products_before(_INVERSE_POWERS, parts)
        terms = _products_before(_POWER_ARRAY, parts)
        terms[:-1] *= hashes
        self._prefix = np.zeros(len(hashes) + 1, np.uint64)
        np.add.accumulate(terms[:-1], out=self._prefix[1:])

    def __call__(self, start: Ints, end: Ints) -> Hashes:
        return (self._prefix[end] - self._prefix[start]) * self._unscale[start]


def _products_before(powers: Hashes, exponents: Ints) -> Hashes:
    """(n + 1,): the product of the powers before each place, worked out in place."""
    products = np.ones(len(exponents) + 1, np.uint64)
    products[1:] = powers.take(exponents)
    return np.multiply.accumulate(products, out=products)
