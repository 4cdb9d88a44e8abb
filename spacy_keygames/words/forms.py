"""Describes each form: a distinct piece, which is worked out once however often it occurs.

Each step takes a whole list, since a call of a Python function for each form and step would cost
more than all the rest of the extraction.
"""

import re
from itertools import repeat
from operator import ne
from typing import NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints
from spacy_keygames.util.cache import Columns

from .dictionaries import UNLISTED_ZIPF, zipf_values
from .facts import FACT_TYPES
from .keys import hash_each, hash_letters, hash_parts, split_parts
from .kinds import Flag, Kind, has, lacks
from .languages import rules_for
from .lemmas import lemmatizer_for
from .lexicon import Lexicon
from .resources import Resources
from .surfaces import SurfaceReader, Surfaces
from .word_classes import WordClasses

# A new compound ends in a known noun of at least this length: "autoencoder".
_SHORTEST_TAIL = 5
_ACRONYM_PLURAL = re.compile(r" ?[A-Z0-9]{2,}s")
_DOTTED_ACRONYM = re.compile(r" ?(?:\w\.){2,}")
_LONGEST_ACRONYM = 4
_COLUMNS = FACT_TYPES | dict.fromkeys(("texts", "keys", "spellings"), object)


class _Parts(NamedTuple):
    """The words, and after them the parts of those that have several."""

    spelt: list[str]
    # For each such word, where its parts stand among `spelt`.
    of_word: dict[int, slice]
    # For each word, where its last part stands.
    last: Ints


class FormDescriber:
    """Describes the pieces of one language, given a pipeline's stop words."""

    def __init__(self, lang: str, stop_words: frozenset[str], resources: Resources) -> None:
        self._rules = rules_for(lang)
        self._read = SurfaceReader(lang, stop_words)
        self._zipf = zipf_values(lang)
        self._lexicon = resources.load("lexicon", Lexicon.from_bytes)
        self._lemma = None if self._lexicon.has_lemmas else lemmatizer_for(lang)
        self._classes = WordClasses(lang) if self._rules.has_word_classes else None

    def __call__(self, pieces: list[str]) -> Columns:
        """Each of the `Facts`; the texts; the keys; and those with no inflection undone."""
        if not pieces:
            return {name: np.zeros(0, dtype) for name, dtype in _COLUMNS.items()}
        surfaces = self._read(pieces)
        gap, kind, flags, shown, words, odd = surfaces
        parts = _split(surfaces)
        rows = self._lexicon.look_up(parts.spelt)
        lemmas = self._lemmas(surfaces, parts, rows)
        flags |= self._lemma_flags(surfaces, parts, lemmas)
        zipf = self._rarest(surfaces, parts)
        entry = self._lexicon.entries(words, rows[: len(words)], kind, flags, zipf)
        is_usually_capital = self._lexicon.is_usually_capital[entry]
        flags[has(flags, Flag.CAPITAL) & is_usually_capital] |= Flag.USUALLY_CAPITAL

        hashes = hash_each(lemmas)
        keys, spellings = lemmas[: len(words)], words.copy()
        key, first_part = hashes[: len(words)].copy(), hashes[: len(words)].copy()
        n_parts, size = np.ones(len(words), np.uint8), np.ones(len(words), np.uint16)
        for at, own in parts.of_word.items():
            keys[at], spellings[at] = " ".join(lemmas[own]), " ".join(parts.spelt[own])
            key[at], first_part[at] = hash_parts(lemmas[own]), hashes[own.start]
            n_parts[at], size[at] = own.stop - own.start, words[at].count(" ") + 1
        for at in odd:
            if words[at][-1] == ".":
                spellings[at] = keys[at]
        return {
            "key": key,
            "first_part": first_part,
            "letters": hash_letters(keys),
            "length": np.fromiter(map(len, pieces), np.int32),
            "gap": gap,
            "flags": flags,
            "entry": entry,
            "zipf": zipf,
            "kind": kind,
            "parts": n_parts,
            "size": size,
            "texts": np.fromiter(shown, object),
            "keys": np.fromiter(keys, object),
            "spellings": np.fromiter(spellings, object),
        }

    def is_known_word(self, word: str) -> bool:
        if word in self._zipf or self._lexicon.is_well_attested(word):
            return True
        return bool(
            self._classes and self._lemma and self._classes.is_listed(word, self._lemma(word))
        )

    def is_name(self, word: str) -> bool:
        """Whether a capital on it says nothing, as it is unknown or usually has one."""
        row = self._lexicon.rows.get(word.lower())
        return row is None or bool(self._lexicon.is_usually_capital[row])

    def _lemmas(self, surfaces: Surfaces, parts: _Parts, rows: Ints) -> list[str]:
        """For each of `parts.spelt`. Only content words have lemmas."""
        spelt = parts.spelt
        lemmas = list(map(self._lemma, spelt)) if self._lemma else self._lexicon.lemmas(spelt, rows)
        for at in (surfaces.kind != Kind.WORD).nonzero()[0].tolist():
            own = parts.of_word.get(at, slice(at, at + 1))
            lemmas[own] = spelt[own]
        may_be_acronym = has(surfaces.flags, Flag.ABBREVIATED | Flag.SYMBOL | Flag.DIGIT)
        for at in (may_be_acronym & (surfaces.kind == Kind.WORD)).nonzero()[0].tolist():
            if acronym := acronym_lemma(surfaces.shown[at], spelt[at]):
                lemmas[at] = acronym
            elif self._lemma is None and has(surfaces.flags[at], Flag.UPPER):
                # A short word in capitals is an acronym, whose last letter is no ending.
                lemmas[at] = spelt[at] if len(spelt[at]) <= _LONGEST_ACRONYM else lemmas[at]
        return lemmas

    def _lemma_flags(self, surfaces: Surfaces, parts: _Parts, lemmas: list[str]) -> Ints:
        """What each content word's last part is, by the dictionaries."""
        is_inflected = np.fromiter(map(ne, parts.spelt, lemmas), bool)[parts.last]
        flags = is_inflected * np.int32(Flag.PLURAL)
        if self._classes:
            flags |= self._classes.flags(parts.spelt, lemmas)[parts.last]
            for at in is_inflected.nonzero()[0].tolist():
                last = parts.last[at]
                if self._is_false_plural(surfaces.shown[at], parts.spelt[last], lemmas[last]):
                    flags[at] |= Flag.FALSE_PLURAL
        return flags * (surfaces.kind == Kind.WORD)

    def _is_false_plural(self, text: str, word: str, singular: str) -> bool:
        assert self._classes is not None
        if word in self._lexicon.false_plurals:
            return True
        # A capitalised word that no list has, in either number, is most likely a name.
        if not text.istitle() or singular in self._lexicon.rows:
            return False
        tails = (singular[cut:] for cut in range(max(len(singular) - _SHORTEST_TAIL, 0) + 1))
        return self._classes.nouns.isdisjoint(tails)

    def _rarest(self, surfaces: Surfaces, parts: _Parts) -> Floats:
        """The Zipf value of each word; or, where it is hyphenated, that of its rarest part."""
        spelt = self._lexicon.as_listed(parts.spelt)
        zipf = np.fromiter(map(self._zipf.get, spelt, repeat(UNLISTED_ZIPF)), np.float32)
        is_hyphenated = (surfaces.kind == Kind.WORD) & lacks(surfaces.flags, Flag.UNSPACED_SCRIPT)
        for at, own in parts.of_word.items():
            if is_hyphenated[at]:
                zipf[at] = min(zipf[own].tolist())
        return zipf[: len(surfaces.words)]


def acronym_lemma(text: str, word: str) -> str | None:
    """That of "GPUs" or of "U.S.", given as it is shown and as it is folded."""
    if _ACRONYM_PLURAL.fullmatch(text):
        return word[:-1]
    return word.replace(".", "") if _DOTTED_ACRONYM.fullmatch(text) else None


def _split(surfaces: Surfaces) -> _Parts:
    words = surfaces.words
    spelt, of_word, last = words.copy(), {}, np.arange(len(words))
    for at in surfaces.odd:
        own = split_parts(words[at])
        if own[0] != words[at]:
            of_word[at] = slice(len(spelt), len(spelt) + len(own))
            spelt += own
            last[at] = len(spelt) - 1
    return _Parts(spelt, of_word, last)
