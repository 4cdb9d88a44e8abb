"""How often each phrase, first word and last word was a keyphrase in the training documents."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Directory, Hashes, Ints, Mask, log1p, summed_by_key
from spacy_keygames.util.features import Features
from spacy_keygames.words.former_keys import former_keys

GROUP = "history"
ROLES = ("phrase", "first_word", "last_word")
# Authors' keywords are so many that they would drown the other labels, so they are counted apart.
# A user's labels go with the others.
CHANNELS = ("", "authors_")
NAMES = tuple(
    f"{channel}{role}_{value}"
    for value in ("log_gold", "log_seen", "rate")
    for role in ROLES
    for channel in CHANNELS
)
# What was never a keyphrase is remembered only if it was a candidate in this many documents.
FEWEST_SIGHTINGS = 3
# Added to a key, so that one word has a separate count in each role.
_ROLE_OFFSETS = np.arange(len(ROLES), dtype=np.uint64)[:, None]
_SEEN, _GOLD = 0, 1


def history_keys(candidates: Candidates, as_formerly: bool) -> Hashes:
    """(roles, candidates): the phrase, its first word as a first word, and its last as a last."""
    word, phrase = candidates.words.key_facts["key"], candidates.key
    if as_formerly:
        word, span_key = former_keys(candidates.words)
        phrase = span_key(candidates.left, candidates.right)
    return np.array((phrase, word[candidates.left], word[candidates.head])) + _ROLE_OFFSETS


@dataclass(frozen=True)
class History:
    keys: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    # (keys, channels, 2): in how many documents it was a candidate, and in how many gold.
    counts: Ints = field(default_factory=lambda: np.zeros((0, len(CHANNELS), 2), np.uint32))

    @classmethod
    def of_document(cls, keys: Hashes, is_gold: Mask, channel: int) -> Self:
        distinct, origin = np.unique(keys, return_inverse=True)
        gold = np.bincount(origin.ravel(), np.tile(is_gold, len(ROLES)), len(distinct)) > 0
        counts = np.zeros((len(distinct), len(CHANNELS), 2), np.uint32)
        counts[:, channel, _SEEN], counts[:, channel, _GOLD] = 1, gold
        return cls(distinct, counts)

    def plus(self, others: list["History"]) -> Self:
        parts: list[History] = [self, *others]
        keys, counts = summed_by_key([part.keys for part in parts], [part.counts for part in parts])
        counts[~_is_remembered(counts)] = 0
        kept = counts.any(axis=(1, 2))
        return type(self)(keys[kept], counts[kept])

    def of(self, keys: Hashes) -> Ints:
        """(candidates, roles, channels, 2) for the keys of `history_keys`."""
        shape = (keys.shape[1], len(ROLES), len(CHANNELS), 2)
        if not len(self.keys):
            return np.zeros(shape, np.uint32)
        place, found = self._directory.locate(keys.T.ravel())
        return self._counts_then_zeros.take(np.where(found, place, -1), axis=0).reshape(shape)

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self.keys)

    @cached_property
    def _counts_then_zeros(self) -> Ints:
        return np.concatenate((self.counts, np.zeros_like(self.counts[:1])))

    def of_others(self, keys: Hashes, own: "History") -> Ints:
        """The same, as it would be if the document whose history is `own` had not been counted."""
        counts = np.maximum(self.of(keys).astype(np.intp) - own.of(keys), 0)
        counts[~_is_remembered(counts)] = 0
        return counts


def _is_remembered(counts: Ints) -> Mask:
    return (counts[..., _SEEN] >= FEWEST_SIGHTINGS) | (counts[..., _GOLD] > 0)


def history_features(counts: Ints) -> Features:
    seen, gold = counts.reshape(len(counts), -1, 2).T.astype(np.float32, order="C")
    rate = 3 * np.sqrt(gold / (seen + 2))
    return Features(NAMES, np.concatenate((log1p(gold), log1p(seen) / 2, rate)).T)
