"""A language's shipped lexicon: what the tagger has learned of each word, and its lemma."""

import re
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import compress, repeat
from operator import add, getitem
from typing import Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Directory, Floats, Hashes, Ints, Mask
from spacy_keygames.util.network import ACTIVATION_STEPS

from .kinds import Flag, Kind, counts_as_word, has, is_content_or_stop, lacks

# Entries that stand for a class of words, as the stored lexicon spells them.
NOISE = "<debris>"
NUMBER = "<number>"
MARK = "<mark>"
NAME = "<name>"
# In an entry for unlisted words, this stands for their middle: "~ing".
ANY_LETTERS = "~"
# A stored value of 1 is this many steps of a signed byte.
STEPS = ACTIVATION_STEPS
# The columns of `meanings` outside English.
KEYNESS = ("key_alone", "key_as_head", "scholarly")
_CAPITALISED, _MOSTLY = -2, 160
_ADJECTIVE = 3
_ATTESTED, _SEVERAL_USES = -1, 35
_UNLISTED = -1
# Unlisted words that are not simply known by their ending.
_ODD, _ODD_IN_ENGLISH = re.compile("[ -]"), re.compile(r"[ -]|s\Z")
_SHORTEST_LEMMA = 2
# How many letters of a word's front and back an entry for unlisted words shows, most telling first.
Outlines = tuple[tuple[int, int], ...]
ENGLISH_OUTLINES = ((0, 4), (0, 3), (0, 2), (0, 1))
# A lexicon for any language knows a word only by its kind, its Zipf value and its length.
ZIPF_STEPS, LENGTH_STEPS = np.array([2.5, 4, 5, 5.5, 6]), np.array([3, 4, 5, 7, 10])


def stand_ins(word: str, outlines: Outlines = ENGLISH_OUTLINES) -> tuple[str, ...]:
    """The entries that may stand in for an unlisted word, from the most telling to the least."""
    _, hyphen, tail = word.rpartition("-")
    middle = ANY_LETTERS + hyphen
    by_outline = (*_outlined([tail], middle, outlines), middle)
    return (f"{middle}{tail}!", *by_outline) if hyphen else by_outline


def _outlined(words: list[str], middle: str, outlines: Outlines) -> list[str]:
    return [f"{word[:front]}{middle}{word[-back:]}" for front, back in outlines for word in words]


def _row_or_stand_in(found: Ints) -> Ints:
    """The rows in what `Lexicon.look_up` gave."""
    return np.maximum(found, ~found)


def profiles(words: list[str], kind: Ints, zipf: Floats) -> list[str]:
    """The entries of words in a lexicon for any language."""
    lengths = LENGTH_STEPS.searchsorted(list(map(len, words)), "right").tolist()
    frequencies = ZIPF_STEPS.searchsorted(zipf, "right").tolist()
    return list(map("<{} {} {}>".format, kind.tolist(), frequencies, lengths))


@dataclass(frozen=True)
class Lexicon:
    words: list[str]
    # (words, traits) in 255ths. The last two are the share capitalised, and how well attested the
    # word is. English has a share for each fine tag before those.
    levels: np.ndarray
    # (words, width) in `STEPS`: what the tagger has learned of each word.
    codes: np.ndarray
    # (words, width) in `STEPS`. In English, its word vector, cut down to the main components.
    # Elsewhere, how often the English words that are near to it in meaning are key.
    meanings: np.ndarray
    # (words,) in `STEPS`: how much commoner it is in research papers than in other text.
    # Only English has this and the next three.
    scholarly: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int8))
    # The sorted keys of the established terms and names of several words, and of those among
    # them that are always in the plural: "United States".
    terms: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    plural_terms: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    false_plurals: frozenset[str] = frozenset()
    # With none, it is a lexicon for any language.
    outlines: Outlines = ENGLISH_OUTLINES
    # The ways to a lemma: how many letters to cut from the front and the back, and what to add.
    edits: tuple[tuple[int, int, str], ...] = ()
    # (words,): which of those each word takes.
    edit: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))
    # Characters that its words do not use, such as traditional Chinese ones, and those they do.
    variants: tuple[str, str] = ("", "")

    @property
    def has_lemmas(self) -> bool:
        return bool(self.edits)

    @property
    def knows_words(self) -> bool:
        """The lexicon for any language knows only their profiles."""
        return bool(self.outlines)

    @property
    def has_traits(self) -> bool:
        return self.levels.shape[1] > -_CAPITALISED

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def term_directory(self) -> Directory:
        return Directory(self.terms)

    @cached_property
    def is_usually_capital(self) -> Mask:
        return self.levels[:, _CAPITALISED] > _MOSTLY

    @cached_property
    def _translation(self) -> dict[int, int]:
        return str.maketrans(*self.variants)

    def is_well_attested(self, word: str) -> bool:
        """Met too often to be a slip, as "longterm" is."""
        return word in self.rows and bool(self.levels[self.rows[word], _ATTESTED] >= _SEVERAL_USES)

    def is_usually_adjective(self, row: int) -> bool:
        return self.has_traits and bool(self.levels[row, _ADJECTIVE] > _MOSTLY)

    def as_listed(self, words: list[str]) -> list[str]:
        return [word.translate(self._translation) for word in words] if self.variants[0] else words

    def look_up(self, words: list[str]) -> Ints:
        """Each word's row; or, where it is unlisted, -1 less the row that stands in for it."""
        words = self.as_listed(words)
        rows = self._rows_of(words)
        unlisted = waiting = (rows == _UNLISTED).nonzero()[0]
        for outline in self.outlines:
            if len(waiting):
                own = [words[at] for at in waiting.tolist()]
                rows[waiting] = self._rows_of(_outlined(own, ANY_LETTERS, (outline,)))
                waiting = waiting[rows[waiting] == _UNLISTED]
        rows[waiting] = self.rows[ANY_LETTERS]
        rows[unlisted] = ~rows[unlisted]
        return rows

    def _rows_of(self, words: list[str]) -> Ints:
        return np.fromiter(map(self.rows.get, words, repeat(_UNLISTED)), np.int32, len(words))

    def lemmas(self, words: list[str], found: Ints) -> list[str]:
        """`found` is what `look_up` gave for these words."""
        kept, endings, growth = self._edit_columns
        edit = self.edit[_row_or_stand_in(found)]
        edit[np.fromiter(map(len, words), np.intp) + growth[edit] < _SHORTEST_LEMMA] = 0
        return list(map(add, map(getitem, words, kept[edit].tolist()), endings[edit].tolist()))

    @cached_property
    def _edit_columns(self) -> tuple[np.ndarray, np.ndarray, Ints]:
        """For each edit, the part of a word that it keeps, what it adds, and the gain in length."""
        rows = [
            (slice(front, -back or None), ending, len(ending) - front - back)
            for front, back, ending in self.edits
        ]
        kept, endings, growth = np.array(rows, object).T
        return kept, endings, growth.astype(np.intp)

    def entries(self, words: list[str], found: Ints, kind: Ints, flags: Ints, zipf: Floats) -> Ints:
        """The row by which the tagger knows each piece."""
        entry, unlisted = _row_or_stand_in(found), found < 0
        if not self.knows_words:
            entry = np.where(unlisted, self._rows_of(profiles(words, kind, zipf)), entry)
            entry[entry == _UNLISTED] = self.rows[ANY_LETTERS]
        else:
            places = (unlisted & is_content_or_stop(kind)).nonzero()[0].tolist()
            is_odd = _ODD_IN_ENGLISH if self.has_traits else _ODD
            for at in compress(places, map(is_odd.search, map(words.__getitem__, places))):
                entry[at] = self._odd_entry(words[at], flags[at])
        entry[unlisted & ~counts_as_word(kind)] = self.rows[MARK]
        entry[kind == Kind.NUMBER] = self.rows[NUMBER]
        # The pipeline that tagged the training text cuts up terms such as ".NET" and "C#".
        for at in ((kind == Kind.WORD) & has(flags, Flag.SYMBOL)).nonzero()[0].tolist():
            if has(flags[at], Flag.CASE) or words[at][-1] in "+#)":
                entry[at] = self.rows[NAME]
        return entry

    def _odd_entry(self, word: str, flags: int) -> int:
        word = word.partition(" ")[0]
        if word in self.rows:
            return self.rows[word]
        # English verbs are nearly a closed class: "Kubernetes" only ends as "deletes" does.
        is_like_a_plural = self.has_traits and word[-1] == "s" and "-" not in word
        if is_like_a_plural and lacks(flags, Flag.DICTIONARY_VERB):
            return self.rows["~s"]
        return self.stand_in(word)

    def stand_in(self, word: str) -> int:
        return self.rows[next(filter(self.rows.__contains__, stand_ins(word, self.outlines)))]

    def to_bytes(self) -> bytes:
        content = {each.name: getattr(self, each.name) for each in fields(self)}
        lists = {"words": self.words, "false_plurals": sorted(self.false_plurals)}
        # Where many words share a code, each code is stored once.
        palette, choice = np.unique(self.codes, axis=0, return_inverse=True)
        if 2 * len(palette) < len(self.codes):
            content |= {
                "codes": palette,
                "choice": choice.astype(np.min_scalar_type(len(palette) - 1)),
            }
        content |= {name: "\n".join(lists[name]) for name in lists}
        # To inflate English's would slow every start, and a wheel is compressed anyway.
        return storage.pack("lexicon", content, compress=not self.has_traits)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        content = storage.unpack("lexicon", data, "The lexicon")
        content["words"] = content["words"].split("\n")
        content["false_plurals"] = frozenset(content["false_plurals"].split())
        if "choice" in content:
            content["codes"] = content["codes"][content.pop("choice")]
        return cls(**content)
