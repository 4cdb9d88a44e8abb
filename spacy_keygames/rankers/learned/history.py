"""How often each phrase, first word and last word was a keyphrase in the training documents."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...arrays import Floats, Hashes, Ints, locate, summed_by_key
from ...candidates.base import Candidates

WIDTH = 9
# What was never a keyphrase is remembered only if it was a candidate in this many documents.
FEWEST_SIGHTINGS = 3
_ROLES = np.array([[0], [1], [2]], np.uint64)


def history_keys(candidates: Candidates) -> Hashes:
    """(3, candidates): the phrase, its first word as a first word, and its last as a last."""
    word = candidates.words.key_facts["key"]
    return np.array((candidates.key, word[candidates.left], word[candidates.head])) + _ROLES


@dataclass(frozen=True)
class History:
    keys: Hashes
    # (keys, 2): the documents in which it was a candidate, and those in which it was gold.
    counts: Ints

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.uint64), np.zeros((0, 2), np.uint32))

    def plus(self, others: list["History"]) -> Self:
        parts: list[History] = [self, *others]
        keys, counts = summed_by_key([part.keys for part in parts], [part.counts for part in parts])
        kept = (counts[:, 0] >= FEWEST_SIGHTINGS) | (counts[:, 1] > 0)
        return type(self)(keys[kept], counts[kept])

    def of(self, keys: Hashes) -> Ints:
        """(candidates, 3, 2) for the keys of `history_keys`."""
        flat = keys.T.ravel()
        if not len(self.keys):
            return np.zeros((keys.shape[1], 3, 2), np.uint32)
        place, found = locate(flat, self.keys)
        return (self.counts.take(place, axis=0) * found[:, None]).reshape(-1, 3, 2)


def history_features(counts: Ints) -> Floats:
    seen, gold = counts.transpose(2, 0, 1).astype(np.float32, order="C")
    return np.concatenate(
        (np.log1p(gold), np.log1p(seen) / 2, 3 * np.sqrt(gold / (seen + 2))), axis=1
    )
