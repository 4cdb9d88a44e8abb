"""How often each phrase, first word and last word was a keyphrase in the training documents."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Hashes, Ints, Mask, locate, summed_by_key

from .features import Features

GROUP = "history"
ROLES = ("phrase", "first_word", "last_word")
NAMES = tuple(f"{role}_{value}" for value in ("log_gold", "log_seen", "rate") for role in ROLES)
# What was never a keyphrase is remembered only if it was a candidate in this many documents.
FEWEST_SIGHTINGS = 3
# Added to a key, so that one word has a separate count in each role.
_ROLE_OFFSETS = np.arange(len(ROLES), dtype=np.uint64)[:, None]
_SEEN, _GOLD = 0, 1


def history_keys(candidates: Candidates) -> Hashes:
    """(roles, candidates): the phrase, its first word as a first word, and its last as a last."""
    word = candidates.words.key_facts["key"]
    return np.array((candidates.key, word[candidates.left], word[candidates.head])) + _ROLE_OFFSETS


@dataclass(frozen=True)
class History:
    keys: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    # (keys, 2): the documents in which it was a candidate, and those in which it was gold.
    counts: Ints = field(default_factory=lambda: np.zeros((0, 2), np.uint32))

    @classmethod
    def of_document(cls, keys: Hashes, is_gold: Mask) -> Self:
        distinct, origin = np.unique(keys, return_inverse=True)
        gold = np.bincount(origin.ravel(), np.tile(is_gold, len(ROLES)), len(distinct)) > 0
        return cls(distinct, np.stack((np.ones(len(distinct)), gold), axis=1).astype(np.uint32))

    def plus(self, others: list["History"]) -> Self:
        parts: list[History] = [self, *others]
        keys, counts = summed_by_key([part.keys for part in parts], [part.counts for part in parts])
        kept = _is_remembered(counts)
        return type(self)(keys[kept], counts[kept])

    def of(self, keys: Hashes) -> Ints:
        """(candidates, roles, 2) for the keys of `history_keys`."""
        if not len(self.keys):
            return np.zeros((keys.shape[1], len(ROLES), 2), np.uint32)
        place, found = locate(keys.T.ravel(), self.keys)
        return (self.counts.take(place, axis=0) * found[:, None]).reshape(-1, len(ROLES), 2)

    def of_others(self, keys: Hashes, own: "History") -> Ints:
        """The same, as it would be if the document whose history is `own` had not been counted."""
        counts = np.maximum(self.of(keys).astype(np.intp) - own.of(keys), 0)
        counts[~_is_remembered(counts)] = 0
        return counts


def _is_remembered(counts: Ints) -> Mask:
    return (counts[..., _SEEN] >= FEWEST_SIGHTINGS) | (counts[..., _GOLD] > 0)


def history_features(counts: Ints) -> Features:
    seen, gold = counts.transpose(2, 0, 1).astype(np.float32, order="C")
    rate = 3 * np.sqrt(gold / (seen + 2))
    return Features(NAMES, np.concatenate((np.log1p(gold), np.log1p(seen) / 2, rate), axis=1))
