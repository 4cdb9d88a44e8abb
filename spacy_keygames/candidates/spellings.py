"""Merges the candidates that differ only in their spaces: "Wi-Fi" and "WiFi", or a hashtag."""

import re
from collections import defaultdict

import numpy as np

from spacy_keygames.util.arrays import first_of_kind, pack_pairs
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag

from .base import Candidates

# Spaces and dots keep numbers apart, so "1 5" is not "15". Nor is ".NET" a net.
IGNORED_MARKS = re.compile(r"(?<=\D)[ .'_]|(?<=\d)[ .'_](?!\d)")


def merge_spellings(candidates: Candidates) -> Candidates:
    words = candidates.words
    letters_before = np.zeros(len(words) + 1, np.uint64)
    np.add.accumulate(words.key_facts["letters"], out=letters_before[1:])
    letters = letters_before[candidates.right] - letters_before[candidates.left]
    first = first_of_kind(within_document(letters, candidates.doc))
    later = (first != np.arange(len(first))).nonzero()[0]
    if not len(later):
        return candidates

    spellings = defaultdict(list)
    for index in np.union1d(later, first[later]).tolist():
        parts = words.keys[words.key_form[candidates.left[index] : candidates.right[index]]]
        spellings[first[index], IGNORED_MARKS.sub("", " ".join(parts))].append(index)
    groups = [group for group in spellings.values() if len(group) > 1]
    if not groups:
        return candidates

    def preference(index: int) -> tuple[bool, int]:
        """The commonest spelling names the phrase, but a hashtag is no way to spell."""
        left = candidates.left[index]
        is_hashtag = (
            words.texts[words.form[left - 1]].endswith("#") and not words.flags[left] & Flag.SPACED
        )
        return not is_hashtag, candidates.count[index]

    key = candidates.key.copy()
    for group in groups:
        key[group] = key[max(group, key=preference)]
    order = pack_pairs(candidates.start, candidates.end).argsort()
    return Candidates.group(
        words, candidates.start[order], candidates.end[order], key[candidates.owner[order]]
    )
