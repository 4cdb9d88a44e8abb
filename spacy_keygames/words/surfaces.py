"""Reads what shows on the surface of a piece: its gap, its text, its kind and its shape."""

import re
import unicodedata
from itertools import compress, repeat
from operator import ne, not_
from typing import NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Ints

from .characters import INVISIBLE, JOINING_DASH, LINE_BREAKS, PADDING, with_plain_marks
from .classifier import LONGEST_WORD, KindClassifier
from .dictionaries import folder_for, original_stop_words
from .foreign import foreign_weights
from .kinds import Flag, Kind, counts_as_word, lacks
from .languages import LanguageRules, rules_for
from .lexicon import NOISE
from .shapes import case_flags, shape_flags

_DROP_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_GAP = re.compile(rf"(?:\s{{1,2}}(?!\s))?[{INVISIBLE}]*")


class Surfaces(NamedTuple):
    """A row for each piece."""

    gap: Ints
    kind: Ints
    flags: Ints
    # As it is shown, led by a space if it had one.
    shown: list[str]
    # As word lists spell it; or, for noise and the like, what stands in for it.
    words: list[str]
    # The places of those that are anything but plain content words.
    odd: list[int]


class SurfaceReader:
    def __init__(self, lang: str, stop_words: frozenset[str]) -> None:
        rules = self._rules = rules_for(lang)
        self._fold = folder_for(lang)
        stop_listed = {self._fold(with_plain_marks(word)) for word in stop_words}
        original = set(map(self._fold, original_stop_words(lang)))
        self._classifier = KindClassifier(rules, stop_listed)
        self._listed_flags = _listed_flags(rules, stop_listed, original)
        for word in foreign_weights(lang).keys() - stop_listed:
            self._listed_flags[word] = self._listed_flags.get(word, 0) | Flag.FOREIGN
        self._listed = self._listed_flags.keys() | self._classifier.listed_words
        # A word that ends in one letter three times may be a drawn-out stop word.
        letter = f"[{rules.letters}]"
        plain_word = rf" ?{letter}{{1,{LONGEST_WORD - 1}}}({letter})(?<!\1\1\1)"
        self._is_plain = re.compile(plain_word).fullmatch

    def __call__(self, pieces: list[str]) -> Surfaces:
        """Most new pieces are plain words on no list, and all those are read in one go."""
        places = range(len(pieces))
        plain = list(map(self._is_plain, pieces))
        texts = list(map(str.lstrip, pieces, repeat(" ")))
        unplain = list(compress(places, map(not_, plain)))
        for at in unplain:
            texts[at] = ""
        words = self._fold("\n".join(texts)).split("\n") if pieces else []
        gap = np.fromiter(map(ne, pieces, texts), np.int32)
        kind = np.full(len(pieces), Kind.WORD, np.uint8)
        flags = gap * Flag.SPACED
        is_cased = np.fromiter(map(ne, texts, words), bool)
        flags[is_cased] |= np.fromiter(
            map(case_flags, compress(texts, is_cased.tolist())), np.int32
        )

        shown = pieces.copy()
        odd = [*unplain, *compress(places, map(self._listed.__contains__, words))]
        if odd:
            rows = [self.read(pieces[at]) for at in odd]
            gap[odd], kind[odd], flags[odd], *_ = zip(*rows, strict=True)
            for at, (*_, text, word) in zip(odd, rows, strict=True):
                shown[at], words[at] = text, word
        return Surfaces(gap, kind, flags, shown, words, odd)

    def read(self, piece: str) -> tuple[int, int, int, str, str]:
        """Any one piece, in the order of `Surfaces`."""
        gap, text = _separate_gap(piece)
        word = self._fold(with_plain_marks(text)) or text
        if word == "'" and not gap and self._rules.possessive_s:
            # The mark in "farmers' market" is the "'s" of "farmer's market".
            word = "'s"
        kind = self._classifier.kind_of(text, word)
        flags = self._listed_flags.get(word, 0) | shape_flags(text, kind)
        if kind != Kind.WORD:
            word = _stand_in(word, kind, flags)
            # No text keeps a line break, so that one can separate texts.
            text = text if counts_as_word(kind) else " ".join(text.split()) or " "
        if gap and piece[0] not in INVISIBLE:
            return gap, kind, flags | Flag.SPACED, " " + text, word
        return gap, kind, flags, text, word


def _listed_flags(
    rules: LanguageRules, stop_listed: set[str], original: set[str]
) -> dict[str, int]:
    """The flags that each word gets from the lists that it is on."""
    flags: dict[str, int] = {}
    for words, flag in (
        (stop_listed, Flag.STOP_LISTED),
        (stop_listed - original - rules.content_words - rules.links, Flag.BARRED),
        (rules.links | {"&"}, Flag.LINK),
        (rules.articles, Flag.ARTICLE),
        (rules.generic, Flag.GENERIC),
        (rules.calendar, Flag.CALENDAR),
        (rules.references, Flag.REFERENCE),
        (rules.classifiers, Flag.CLASSIFIER),
        (rules.negations, Flag.NEGATION),
        (('"', "'", "«", "»", "*", "_"), Flag.QUOTATION_MARK),
        (rules.acronyms_too, Flag.ACRONYM_TOO),
        (("al",), Flag.AL),
        (("(", "["), Flag.OPENS_BRACKET),
    ):
        for word in words:
            flags[word] = flags.get(word, 0) | flag
    return flags


def _separate_gap(piece: str) -> tuple[int, str]:
    """The length of the gap that leads a piece, and the rest of it with ligatures undone."""
    text = piece.removeprefix(" ").lstrip(PADDING)
    if text.isascii() and text.replace("-", "").isalnum():
        return len(piece) - len(text), text
    if piece.isspace():
        return 0, "\n" if any(mark in piece for mark in LINE_BREAKS) else "|"
    match = _GAP.match(piece)
    gap = match.end() if match else 0
    text = unicodedata.normalize("NFKC", piece[gap:].translate(_DROP_INVISIBLE))
    # That form parts the vowel "am" of Thai and Lao, which nobody types in two.
    text = text.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    if text[:1].isalnum():
        text = " ".join(text.replace(JOINING_DASH, "–").split())
    return gap, text


def _stand_in(word: str, kind: int, flags: int) -> str:
    """What a piece that is no content word is called, in keys and in the lexicon."""
    if kind in (Kind.NOISE, Kind.END) and lacks(flags, Flag.LETTER):
        return "." if kind == Kind.END else NOISE
    return word[:LONGEST_WORD].replace("\n", " ").encode(errors="replace").decode() or "|"
