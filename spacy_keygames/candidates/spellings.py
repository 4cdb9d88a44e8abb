"""Merges the candidates that differ only in their spaces: "Wi-Fi" and "WiFi", or a hashtag."""

import re
from collections import defaultdict

import numpy as np

from spacy_keygames.util.arrays import Ints, bounds_of, expand, first_of_kind, pack_pairs, slices
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag, has, lacks

from .base import Candidates

# Spaces and dots keep numbers apart, so "1 5" is not "15". Nor is ".NET" a net.
IGNORED_MARKS = re.compile(r"[ .'_](?:(?<=\D.)|(?<=\d.)(?!\d))")


def merge_spellings(candidates: Candidates) -> Candidates:
    words = candidates.words
    letters_before = np.zeros(len(words) + 1, np.uint64)
    np.add.accumulate(words.key_facts["letters"], out=letters_before[1:])
    # No later step needs them, and a long text needs the memory.
    del words.key_facts["letters"]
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
    groups = [
        group
        for own in spellings.values()
        if len(own) > 1 and len(group := _without_descriptions(candidates, own)) > 1
    ]
    if not groups:
        return candidates

    def preference(index: int) -> tuple[bool, int]:
        """The commonest spelling names the phrase, but a hashtag is no way to spell."""
        return not _is_hashtag(words, candidates.left[index]), candidates.count[index]

    key = candidates.key.copy()
    for group in groups:
        key[group] = key[max(group, key=preference)]
    order = pack_pairs(candidates.start, candidates.end).argsort(kind="stable")
    return Candidates.group(
        words, candidates.start[order], candidates.end[order], key[candidates.owner[order]]
    )


def _is_hashtag(words: Words, at: int) -> bool:
    return words.texts[words.form[at - 1]].endswith("#") and not words.flags[at] & Flag.SPACED


def _without_descriptions(candidates: Candidates, group: list[int]) -> list[int]:
    """An adjective and its noun do not spell a compound: "a black bird" is no "blackbird"."""
    words, heads = candidates.words, candidates.head[group].tolist()
    compounds = {
        words.keys[words.key_form[at]]
        for at in heads
        if has(words.flags[at], Flag.DICTIONARY_NOUN)
        and lacks(words.flags[at], Flag.INNER_CAPITAL)
        and not _is_hashtag(words, at)
    }
    return [
        index
        for index, at in zip(group, heads, strict=True)
        if words.keys[words.key_form[at - 1]] + words.keys[words.key_form[at]] not in compounds
        or not _is_description(candidates, index)
    ]


def _is_description(candidates: Candidates, index: int) -> bool:
    """It ends in an adjective and a noun that are no known term, and it can be counted."""
    words, end = candidates.words, candidates.right[[index]]
    starts = candidates.start[candidates.occurrences_of(slice(index, index + 1))]
    is_plural = has(words.flags[end[0] - 1], Flag.PLURAL)
    return bool(
        words.lexicon.is_usually_adjective(words.facts["entry"][end[0] - 2])
        and (is_plural or has(words.flags[starts - 1], Flag.ARTICLE).any())
        and not words.lexicon.term_directory.locate(words.span_key(end - 2, end))[1][0]
    )


def _spelt(candidates: Candidates, rows: Ints) -> list[str]:
    """The keys of each one's words, with spaces between."""
    words, left = candidates.words, candidates.left[rows]
    sizes = candidates.right[rows] - left
    parts = words.keys[words.key_form[expand(left, sizes)[0]]].tolist()
    return [" ".join(parts[own]) for own in slices(bounds_of(sizes))]
