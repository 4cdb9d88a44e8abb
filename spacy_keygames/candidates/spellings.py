"""Merges the candidates that differ only in their spaces: "Wi-Fi" and "WiFi", or a hashtag."""

import re
from collections import defaultdict

import numpy as np

from spacy_keygames.util.arrays import Ints, bounds_of, expand, first_of_kind, pack_pairs, slices
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag

from .base import Candidates

# Spaces and dots keep numbers apart, so "1 5" is not "15". Nor is ".NET" a net.
IGNORED_MARKS = re.compile(r"[ .'_](?:(?<=\D.)|(?<=\d.)(?!\d))")


def merge_spellings(candidates: Candidates) -> Candidates:
    words = candidates.words
    letters_before = np.zeros(len(words) + 1, np.uint64)
    np.add.accumulate(words.key_facts["letters"], out=letters_before[1:])
    letters = letters_before[candidates.right] - letters_before[candidates.left]
    first = first_of_kind(within_document(letters, candidates.doc))
    later = (first != np.arange(len(first))).nonzero()[0]
    if not len(later):
        return candidates

    alike = np.union1d(later, first[later])
    spellings = defaultdict(list)
    for index, kind, spelling in zip(
        alike.tolist(), first[alike].tolist(), _spelt(candidates, alike), strict=True
    ):
        spellings[kind, IGNORED_MARKS.sub("", spelling)].append(index)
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
    order = pack_pairs(candidates.start, candidates.end).argsort(kind="stable")
    return Candidates.group(
        words, candidates.start[order], candidates.end[order], key[candidates.owner[order]]
    )


def _spelt(candidates: Candidates, rows: Ints) -> list[str]:
    """The keys of each one's words, with spaces between."""
    words, left = candidates.words, candidates.left[rows]
    sizes = candidates.right[rows] - left
    parts = words.keys[words.key_form[expand(left, sizes)[0]]].tolist()
    return [" ".join(parts[own]) for own in slices(bounds_of(sizes))]
