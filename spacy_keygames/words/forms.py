"""Everything that a piece's own spelling says, worked out once for each distinct piece."""


import re
import unicodedata
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from spacy.strings import hash_string

from . import lexicon, pieces
from .dictionaries import UNLISTED_ZIPF, irregular_forms, words_by_class, zipf_table
from .keys import hash_parts, split_parts
from .kinds import Flag, Kind, Tag
from .languages import CITATION_MARKS, rules_for
from .lemmas import lemmatizer_for

LONGEST_WORD = 80
FACTS = np.dtype(
    [
        ("key", np.uint64),
        ("first_part", np.uint64),
        ("length", np.int32),
        ("gap", np.int32),
        ("flags", np.int32),
        ("entry", np.int32),
        ("zipf", np.float32),
        ("kind", np.uint8),
        ("parts", np.uint8),
        ("size", np.uint8),
        ("tag", np.uint8),
    ]
)

_INVISIBLE = dict.fromkeys(map(ord, pieces.INVISIBLE))
_PLAIN_MARKS = str.maketrans("’‘“”‐‑", "''\"\"--")
_GAP = re.compile(rf"(?:\s{{1,2}}(?!\s)|&nbsp;)?[{pieces.INVISIBLE}]*")
_ADDRESS = regex.compile(pieces.DEBRIS, regex.VERBOSE | regex.V1)
_UNSPACED = regex.compile(rf"[{pieces.UNSPACED}]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|br|div|h\d|li|tr|title|ul|ol|table|hr)\b|```")
_HOST_OR_ID = re.compile(
    r"[a-z0-9.-]+\.(?:com|org|net|edu|gov|info|[a-z]{2,3}\.[a-z]{2}|de|fr|uk|ru|cn|eu)"
    r"|(?i:(?=.*\d.*\d.*\d)(?:0x)?[0-9a-f-]{7,})"
)
_QUANTITY = re.compile(
    r"[\d.,:-]+(?:st|nd|rd|th|s|[ap]m|[kmcnμ]?[ml]|[kmμ]g|[kmgt]b|[kmg]?hz|ms|h|min|bn|k|x"
    r"|e|er|º|ª)"
)
_VERSION = re.compile(r"\d{1,5}(?:\.\d{1,2}){0,2}[a-z]?")
_CONTRACTION = re.compile(r".+(?:n't|'ll|'re|'ve|'m|'d)")
_ACRONYM_PLURAL = re.compile(r"[A-Z0-9]{2,}s")
_ACRONYMS_TOO = frozenset(("us", "it", "who", "imo", "pls"))


class Form(NamedTuple):
    """A piece as it is shown, led by a space if it had one, and its key."""

    text: str
    key: str


class FormReader:
    """Describes the pieces of one language, given a pipeline's stop words."""

    def __init__(self, lang: str, stop_words: frozenset[str]) -> None:
        rules = self._rules = rules_for(lang)
        self._lang = lang
        self._lemma = lemmatizer_for(lang)
        self._zipf = zipf_table(lang)
        self._classes = words_by_class(lang)
        self._lexicon = lexicon.shipped_lexicon() if lang == "en" else None
        listed = {plain(word) for word in stop_words}
        # Some stop lists hold punctuation, which must still end a sentence.
        spelt = {word for word in listed if any(map(str.isalnum, word))}
        self._stop_words = (spelt - rules.content_words) | rules.more_stop_words | rules.links
        self._listed_flags: dict[str, int] = {}
        for words, flag in (
            (listed, Flag.STOP_LISTED),
            (rules.links, Flag.LINK),
            (rules.articles, Flag.ARTICLE),
            (rules.generic, Flag.GENERIC),
            (rules.calendar, Flag.CALENDAR),
            (rules.references, Flag.REFERENCE),
            (rules.classifiers, Flag.CLASSIFIER),
            (_ACRONYMS_TOO if lang == "en" else (), Flag.ACRONYM_TOO),
            (("al",), Flag.LABEL),
            (("(", "["), Flag.OPENS_BRACKET),
        ):
            for word in words:
                self._listed_flags[word] = self._listed_flags.get(word, 0) | flag

    def __call__(self, batch: list[str]) -> tuple[NDArray[Any], list[Form]]:
        described = [self._describe(piece) for piece in batch]
        return np.array([facts for facts, _ in described], FACTS), [form for _, form in described]

    def is_known_word(self, word: str) -> bool:
        lemma = self._lemma(word)
        return (
            word in self._zipf
            or (self._lexicon is not None and word in self._lexicon.rows)
            or any(lemma in listed for listed in self._classes.values())
            or (self._lang == "en" and self._is_inflected_verb(word))
        )

    def _describe(self, piece: str) -> tuple[tuple[Any, ...], Form]:
        gap, text = _separate_gap(piece)
        word = plain(text)
        kind = self._kind(text, word)
        flags = self._listed_flags.get(word, 0) | _shape(text, kind)
        if gap and piece[0] not in pieces.INVISIBLE:
            flags |= Flag.SPACED
        tag = Tag.OTHER
        zipf = self._zipf.get(word, UNLISTED_ZIPF)
        if kind == Kind.WORD:
            spelt = split_parts(word)
            parts = self._lemmas(text, spelt)
            flags |= Flag.PLURAL * (parts[-1] != spelt[-1])
            flags |= self._dictionary_flags(spelt[-1], parts[-1])
            tag = self._likely_tag(word, parts[-1], flags)
            if "-" in word or " " in word:
                zipf = min(self._zipf.get(part, UNLISTED_ZIPF) for part in spelt)
        elif kind in (Kind.DEBRIS, Kind.END) and not flags & Flag.LETTER:
            word = "." if kind == Kind.END else lexicon.DEBRIS
            parts = [word]
        else:
            word = word[:LONGEST_WORD].encode(errors="replace").decode() or "|"
            parts = split_parts(word)
        key = hash_parts(parts)
        facts = (
            key,
            key if len(parts) == 1 else hash_string(parts[0]),
            len(piece),
            gap,
            flags,
            self._lexicon.entry(word, kind) if self._lexicon else 0,
            zipf,
            kind,
            len(parts),
            word.count(" ") + 1,
            tag,
        )
        return facts, Form(" " + text if flags & Flag.SPACED else text, " ".join(parts))

    def _kind(self, text: str, word: str) -> int:
        if word in CITATION_MARKS or word.removesuffix(".") in CITATION_MARKS:
            return Kind.DEBRIS
        if word[:1] == "'" and word[1:].isalpha():
            return Kind.CLITIC
        if word in self._stop_words or (word[-1:] == "." and word[:-1] in self._rules.more_stop_words):
            return Kind.STOP
        if len(word) > LONGEST_WORD and word[0].isalnum():
            return Kind.DEBRIS
        if word.isalpha():
            return Kind.DEBRIS if len(word) == 1 and text.islower() else Kind.WORD
        if _ADDRESS.match(text):
            return Kind.DEBRIS
        if word[:1].isalnum() or (word[:1] == "." and word[1:2].isalpha()):
            return self._term_kind(text, word)
        ends = not text or text[0] in ".!?。।؟" + pieces.LINE_BREAKS or _BLOCK_TAG.match(text)
        return Kind.END if ends else Kind.PAUSE

    def _term_kind(self, text: str, word: str) -> int:
        if not any(map(str.isalpha, word)) or _QUANTITY.fullmatch(text):
            return Kind.NUMBER
        if len(word) > LONGEST_WORD or _HOST_OR_ID.fullmatch(text):
            return Kind.DEBRIS
        elided = self._rules.elided and word[-1] == "'"
        contracted = self._lang == "en" and _CONTRACTION.fullmatch(word)
        return Kind.STOP if elided or contracted else Kind.WORD

    def _lemmas(self, text: str, parts: list[str]) -> list[str]:
        if text[-1] == "s" and len(parts) == 1 and _ACRONYM_PLURAL.fullmatch(text):
            return [parts[0][:-1]]
        lemmas = [self._lemma(part).casefold() for part in parts]
        # A table may give a lemma of several parts, which would not hash as its key is spelt.
        return [new if new.isalpha() else old for old, new in zip(parts, lemmas, strict=True)]

    def _dictionary_flags(self, word: str, lemma: str) -> int:
        classes = self._classes
        return (
            Flag.DICTIONARY_NOUN * (lemma in classes["noun"])
            | Flag.DICTIONARY_VERB * (lemma in classes["verb"])
            | Flag.DICTIONARY_ADJECTIVE * (word in classes["adj"] or lemma in classes["adj"])
            | Flag.INFLECTED_VERB * (self._lang == "en" and self._is_inflected_verb(word))
        )

    def _is_inflected_verb(self, word: str) -> bool:
        if word in irregular_forms("en")["verb"]:
            return True
        stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
        verbs = self._classes["verb"]
        return stem != word and (stem in verbs or stem + "e" in verbs)

    def _likely_tag(self, word: str, lemma: str, flags: int) -> int:
        """A guess from endings and dictionaries, for languages with no shipped tagger."""
        rules = self._rules
        if flags & Flag.DICTIONARY_NOUN:
            return Tag.NOUN
        if word.endswith(rules.adverb_endings) or word in self._classes["adv"]:
            return Tag.ADV
        if flags & Flag.DICTIONARY_ADJECTIVE or lemma.endswith(rules.adjective_endings):
            return Tag.ADJ
        unlisted = self._classes["verb"] and not flags & Flag.DICTIONARY_VERB
        return Tag.VERB if lemma.endswith(rules.verb_endings) and not unlisted else Tag.NOUN


def plain(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_PLAIN_MARKS).lower()


def _separate_gap(piece: str) -> tuple[int, str]:
    """The length of the gap that leads a piece, and the rest of it with ligatures undone."""
    text = piece.removeprefix(" ")
    if text.isascii() and text.isalnum():
        return len(piece) - len(text), text
    if piece.isspace():
        return 0, "\n" if any(mark in piece for mark in pieces.LINE_BREAKS) else "|"
    match = _GAP.match(piece)
    gap = match.end() if match else 0
    text = unicodedata.normalize("NFKC", piece[gap:].translate(_INVISIBLE))
    if text[:1].isalnum():
        text = " ".join(text.replace("&amp;", "&").replace("&nbsp;", " ").split())
    return gap, text


def _shape(text: str, kind: int) -> int:
    if kind > Kind.NUMBER and not (len(text) == 1 and text.isalpha()):
        return 0
    flags = 0
    if not text.islower():
        if text.isupper() and len(text) > 1:
            flags = Flag.UPPER
        elif text[0].isupper():
            flags = Flag.CAPITAL
        if not flags & Flag.UPPER and any(map(str.isupper, text.partition("-")[0][1:])):
            flags |= Flag.INNER_CAPITAL
    if not text.isascii() and _UNSPACED.match(text):
        return flags | Flag.UNSPACED_SCRIPT | Flag.LETTER * (len(text) == 1)
    if len(text) == 1 and text.upper() != text.lower():
        return flags | Flag.LETTER | Flag.LABEL
    if not text.isalpha():
        flags |= Flag.DIGIT * any(map(str.isdigit, text)) | Flag.HYPHEN * ("-" in text)
        flags |= Flag.LABEL * bool(_VERSION.fullmatch(text))
        flags |= Flag.SYMBOL * any(mark in text for mark in "+#.&/(_")
    return flags
