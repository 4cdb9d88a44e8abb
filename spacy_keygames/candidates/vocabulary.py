"""Finds a user's vocabulary in texts: plain phrases, or labels that each have synonyms."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_keygames.util.arrays import (
    Hashes,
    Ints,
    Mask,
    bounds_of,
    changes,
    expand,
    first_of_kind,
    group_max,
    pack_pairs,
)
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind, has, lacks
from spacy_keygames.words.scanner import Scanner

from .base import Candidates
from .lookup import PhraseIndex, scanned_list

# A longer word in capitals is only shouted.
LONGEST_ACRONYM = 5
# A word is a common one from about ten uses in a million words.
_COMMON_ZIPF = 4.0
# A mask has a bit for each of a phrase's first so many parts.
_MASK_BITS = 62
# Of the entries that share a key, a match is for those that fit it best.
_FIT_OF_ACRONYM, _FIT_OF_NUMBER, _FIT_WITHOUT_NOTE = 4, 2, 1
# In `Words.notes`: the label that each key stands for.
_LABELS = "labels"


class Matches(Candidates):
    """Candidates that are entries of a vocabulary. Their occurrences are all that there are."""


class LabelledMatches(Matches):
    """Each is a label, and its occurrences are those of any of its synonyms."""

    def keys(self, rows: slice | Ints = slice(None)) -> list[str]:
        return list(map(self.words.notes[_LABELS].__getitem__, self.key[rows].tolist()))

    def names(self, rows: slice | Ints = slice(None)) -> list[str]:
        return self.keys(rows)


class _Entries(NamedTuple):
    """The phrases of a vocabulary that have any words."""

    # Its place in the list.
    number: Ints
    first_part: Hashes
    n_parts: Ints
    key: Hashes
    is_plural: Mask
    # Masks of its parts: the acronyms, those that spell a common word, and a function word.
    acronyms: Ints
    common_acronyms: Ints
    function_acronyms: Ints
    # Whether it has a word too long for an acronym, and one such in capitals.
    has_long_word: Mask
    is_shouted: Mask


class Vocabulary:
    """A list of phrases, or a mapping from labels to synonyms, ready to be looked for."""

    def __init__(
        self, listed: Sequence[str] | Mapping[str, Sequence[str]], scanner: Scanner
    ) -> None:
        self._scanner = scanner
        self._labels: dict[int, str] | None = None
        if isinstance(listed, Mapping):
            phrases = [*listed, *(synonym for own in listed.values() for synonym in own)]
            entries = _entries(phrases, scanner)
            label_keys = _label_keys(list(listed), entries)
            self._labels = dict(zip(label_keys.tolist(), listed, strict=True))
            of_synonyms = label_keys.repeat([len(own) for own in listed.values()])
            meanings = np.concatenate((label_keys, of_synonyms))[entries.number]
            capitals = entries.acronyms
        else:
            phrases = list(listed)
            entries = _entries(phrases, scanner)
            meanings, capitals = entries.key, entries.common_acronyms
        if 2 * entries.is_shouted.sum() > entries.has_long_word.sum():
            # Where all is in capitals, they do not show what is an acronym.
            capitals = entries.function_acronyms
        has_note = np.array([" (" in phrase for phrase in phrases], bool)[entries.number]
        fit = _FIT_OF_ACRONYM * (capitals > 0) + _FIT_WITHOUT_NOTE * ~has_note

        order = entries.key.argsort(kind="stable")
        opens = changes(entries.key[order]).nonzero()[0]
        first = order[opens]
        self._index = PhraseIndex(
            entries.first_part[first], entries.n_parts[first], entries.key[first]
        )
        # Phrase i of the index is the entries bounds[i]:bounds[i + 1] of the arrays below.
        self._bounds = np.append(opens, len(order))
        self._meaning, self._capitals = meanings[order], capitals[order]
        self._fit, self._is_plural = fit[order], entries.is_plural[order]
        self._phrases, self._number = phrases, entries.number[order]

    def __call__(self, words: Words) -> Matches:
        start, end, phrase = self._index.find(words, per_document=False)
        entry, match = self._best_entries(words, start, end, phrase)
        start, end, meaning = _outermost(start[match], end[match], self._meaning[entry])
        if self._labels is None:
            return Matches.group(words, start, end)
        words.notes[_LABELS] = self._labels
        return LabelledMatches.group(words, start, end, meaning)

    def as_listed(self, texts: Sequence[str]) -> dict[str, str]:
        """The entry that each text is a form of. Of several, the one spelt alike, or the first."""
        asked = _entries(texts, self._scanner)
        firsts = self._bounds[self._index.key.searchsorted(asked.key, "left")]
        ends = self._bounds[self._index.key.searchsorted(asked.key, "right")]
        listed = {}
        for number, first, end in zip(asked.number, firsts, ends, strict=True):
            text, entries = texts[number], [self._phrases[at] for at in self._number[first:end]]
            alike = [entry for entry in entries if entry.casefold() == text.casefold()]
            if entries:
                listed[text] = text if text in alike else (alike or entries)[0]
        return listed

    def _best_entries(
        self, words: Words, start: Ints, end: Ints, phrase: Ints
    ) -> tuple[Ints, Ints]:
        """Pairs of an entry and a match. One spelling may stand for several labels, or none."""
        first = self._bounds[phrase]
        entry, match = expand(first, self._bounds[phrase + 1] - first)
        is_same_number = self._is_plural[entry] == words.has(Flag.PLURAL)[end[match] - 1]
        fit = 1 + self._fit[entry] + _FIT_OF_NUMBER * is_same_number
        cased = self._capitals[entry].nonzero()[0]
        written = _masks(words, start[match[cased]], end[match[cased]], _in_capitals(words))
        fit[cased] *= self._capitals[entry[cased]] & ~written == 0
        is_best = (fit > 0) & (fit == group_max(fit, match, len(start))[match])
        return entry[is_best], match[is_best]


def _entries(phrases: Sequence[str], scanner: Scanner) -> _Entries:
    columns = [_described(*scanned) for scanned in scanned_list(phrases, scanner)]
    return _Entries._make(map(np.concatenate, zip(*columns, strict=True)))


def _described(number: Ints, words: Words, left: Ints, right: Ints) -> _Entries:
    facts = words.facts
    # The flags of a word's own spelling, since a short entry would pass for a shout.
    is_upper = has(facts["flags"], Flag.UPPER) & lacks(facts["flags"], Flag.DIGIT | Flag.LETTER)
    is_long = (facts["length"] - facts["gap"] > LONGEST_ACRONYM) & lacks(
        facts["flags"], Flag.SYMBOL
    )
    is_acronym = is_upper & ~is_long & (facts["parts"] == 1)
    is_function_word = facts["kind"] == Kind.STOP
    is_common = (facts["zipf"] >= _COMMON_ZIPF) & ~words.lexicon.is_usually_capital[facts["entry"]]
    index = PhraseIndex.columns(words, left, right)
    return _Entries(
        number,
        *index,
        is_plural=words.has(Flag.PLURAL)[right - 1],
        acronyms=_masks(words, left, right, is_acronym),
        common_acronyms=_masks(words, left, right, is_acronym & (is_common | is_function_word)),
        function_acronyms=_masks(words, left, right, is_acronym & is_function_word)
        * (right - left == 1),
        has_long_word=_masks(words, left, right, is_long) > 0,
        is_shouted=_masks(words, left, right, is_long & is_upper) > 0,
    )


def _label_keys(labels: list[str], entries: _Entries) -> Hashes:
    """A label's own key, so that tables of phrases know it; or another, if that one is taken."""
    keys = np.fromiter(map(hash_string, map(ascii, labels)), np.uint64, len(labels))
    own = (entries.number < len(labels)).nonzero()[0]
    own = own[first_of_kind(entries.key[own]) == np.arange(len(own))]
    keys[entries.number[own]] = entries.key[own]
    return keys


def _in_capitals(words: Words) -> Mask:
    """In a shouted passage, any word but a function word may be an acronym."""
    is_spelt_so = has(words.facts["flags"], Flag.ABBREVIATED)
    return words.has(Flag.ABBREVIATED) | (is_spelt_so & words.is_content)


def _masks(words: Words, start: Ints, end: Ints, is_marked: Mask) -> Ints:
    """For each span, a bit for each of its parts that lies in a marked piece."""
    piece, span = expand(start, end - start)
    piece, span = piece[is_marked[piece]], span[is_marked[piece]]
    parts_before = bounds_of(words.facts["parts"])
    first, past = (
        np.minimum(parts_before[edge] - parts_before[start[span]], _MASK_BITS)
        for edge in (piece, piece + 1)
    )
    masks = np.zeros(len(start), np.int64)
    np.add.at(masks, span, (1 << past) - (1 << first))
    return masks


def _outermost(start: Ints, end: Ints, meaning: Hashes) -> tuple[Ints, Ints, Hashes]:
    """A label counts once where its synonyms nest, as "carbon" does in "carbon dioxide"."""
    label = first_of_kind(meaning)
    order = np.lexsort((-end, start, label))
    reach = pack_pairs(label[order], end[order])
    is_outermost = np.empty(len(start), bool)
    is_outermost[order] = changes(cast(Ints, np.maximum.accumulate(reach)))
    return start[is_outermost], end[is_outermost], meaning[is_outermost]
