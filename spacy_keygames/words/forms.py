"""Everything that a piece's own spelling says, worked out once for each distinct piece."""

import re
import unicodedata
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from . import lexicon, pieces
from .dictionaries import UNLISTED_ZIPF, irregular_forms, words_by_class, zipf_values
from .keys import hash_parts, split_parts
from .kinds import Flag, Kind, Tag
from .languages import CITATION_MARKS, UNITS, rules_for
from .lemmas import lemmatizer_for
from .resources import Resources

LONGEST_WORD = 80
FACTS = np.dtype(
    [
        # The hash of its key, and of that key's first part.
        ("key", np.uint64),
        ("first_part", np.uint64),
        # In characters: the whole piece, and the gap that leads it.
        ("length", np.int32),
        ("gap", np.int32),
        ("flags", np.int32),
        # Its row in the English lexicon; in another language, its likely tag.
        ("entry", np.int32),
        ("zipf", np.float32),
        ("kind", np.uint8),
        # How many parts its key has, and how many words it is: "vitamin D" is two.
        ("parts", np.uint8),
        ("size", np.uint16),
    ]
)

_INVISIBLE = dict.fromkeys(map(ord, pieces.INVISIBLE))
_PLAIN_MARKS = str.maketrans("’‘“”‐‑–", "''\"\"---")
_GAP = re.compile(rf"(?:\s{{1,2}}(?!\s))?[{pieces.INVISIBLE}]*")
_ADDRESS = regex.compile(pieces.DEBRIS, regex.VERBOSE | regex.V1)
_UNSPACED = regex.compile(rf"[{pieces.UNSPACED}]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|br|div|h\d|li|tr|title|ul|ol|table|hr)\b|```|~~~")
_HOST_OR_ID = re.compile(
    r"[a-z0-9.-]+\.(?:com|org|net|edu|gov|info|[a-z]{2,3}\.[a-z]{2}|de|fr|uk|ru|cn|eu)"
    r"|(?i:(?=.*\d.*\d.*\d)(?:0x)?[0-9a-f-]{7,})"
)
_QUANTITY = re.compile(
    r"[\d.,:-]+(?:st|nd|rd|th|s|[ap]m|[kmcnμ]?[ml]|[kmμ]g|[kmgt]b|[kmg]?hz|ms|h|min|bn|k|x"
    r"|e|er|º|ª)|(?:19|20)\d\d[a-h]"
)
_VERSION = re.compile(r"[A-Z]\d{1,2}|\d{1,5}(?:\.\d{1,2}){0,2}[a-z]?|\d[\d.]*(?:\(\w\))+")
_CONTRACTION = re.compile(r".+(?:n't|'ll|'re|'ve|'m|'d)")
_DRAWN_OUT = re.compile(r"(.)\1\1+")
_ACRONYM_PLURAL = re.compile(r"[A-Z0-9]{2,}s")
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")
_SYMBOL = re.compile(r"[+#.&/(_]")
_ACRONYMS_TOO = frozenset(("us", "it", "who", "imo", "pls"))

# A piece's facts; its text, led by a space if it had one; and its key.
Description = tuple[tuple[Any, ...], str, str]


class FormReader:
    """Describes the pieces of one language, given a pipeline's stop words."""

    def __init__(self, lang: str, stop_words: frozenset[str], resources: Resources) -> None:
        rules = self._rules = rules_for(lang)
        self._lang = lang
        self._lemma = lemmatizer_for(lang)
        self._zipf = zipf_values(lang)
        self._classes = words_by_class(lang)
        self._lexicon = (
            resources.load("lexicon", lexicon.Lexicon.from_bytes)
            if "lexicon" in resources
            else None
        )
        self._irregular_verbs = irregular_forms(lang)["verb"] if lang == "en" else {}
        listed = {plain(word) for word in stop_words}
        # Some stop lists hold punctuation, which must still end a sentence.
        spelt = {word for word in listed if any(map(str.isalnum, word))}
        self._stop_words = (spelt - rules.content_words) | rules.more_stop_words | rules.links
        self._listed_flags: dict[str, int] = {}
        for words, flag in (
            (listed, Flag.STOP_LISTED),
            (rules.links | {"&"}, Flag.LINK),
            (rules.articles, Flag.ARTICLE),
            (rules.generic, Flag.GENERIC),
            (rules.calendar, Flag.CALENDAR),
            (rules.references, Flag.REFERENCE),
            (rules.classifiers, Flag.CLASSIFIER),
            (rules.eponym_heads, Flag.EPONYM_HEAD),
            (_ACRONYMS_TOO if lang == "en" else (), Flag.ACRONYM_TOO),
            (("al",), Flag.DESIGNATOR),
            (("(", "["), Flag.OPENS_BRACKET),
        ):
            for word in words:
                self._listed_flags[word] = self._listed_flags.get(word, 0) | flag

    def __call__(self, batch: list[str]) -> dict[str, NDArray[Any]]:
        facts, texts, keys = (
            zip(*map(self._describe, batch), strict=True) if batch else ((), (), ())
        )
        return {
            "facts": np.array(list(facts), FACTS),
            "texts": np.array(texts, object),
            "keys": np.array(keys, object),
        }

    def is_known_word(self, word: str) -> bool:
        return (
            word in self._zipf
            or (self._lexicon is not None and word in self._lexicon.rows)
            or word in self._classes["adv"]
            or bool(self._dictionary_flags(word, self._lemma(word)))
        )

    def _describe(self, piece: str) -> Description:
        gap, text = _separate_gap(piece)
        word = plain(text)
        if "'" in word and self._lexicon:
            if (
                word.endswith(("'s", "s'"))
                and piece.rstrip("sS\xad")[-1] in "'’"
                and word[0] != "'"
            ):
                return self._describe_possessive(piece)
            # The mark in "farmers' market" is the "'s" of "farmer's market".
            word = "'s" if word == "'" and not gap else word
        kind = self._kind(text, word)
        flags = self._listed_flags.get(word, 0) | _shape(text, kind)
        if gap and piece[0] not in pieces.INVISIBLE:
            flags |= Flag.SPACED
        zipf = self._zipf.get(word, UNLISTED_ZIPF)
        if kind == Kind.WORD:
            spelt = split_parts(word)
            parts = self._lemmas(text, spelt)
            flags |= self._dictionary_flags(spelt[-1], parts[-1])
            if parts[-1] != spelt[-1]:
                flags |= Flag.PLURAL
            if len(spelt) > 1 and not flags & Flag.UNSPACED_SCRIPT:
                zipf = min([self._zipf.get(part, UNLISTED_ZIPF) for part in spelt])
        elif kind in (Kind.NOISE, Kind.END) and not flags & Flag.LETTER:
            word = "." if kind == Kind.END else lexicon.NOISE
            parts = [word]
        else:
            word = word[:LONGEST_WORD].encode(errors="replace").decode() or "|"
            parts = split_parts(word)
        key = hash_parts(parts)
        facts = (
            key,
            key if len(parts) == 1 else hash_parts(parts[:1]),
            len(piece),
            gap,
            flags,
            self._lexicon.entry(word, kind, flags)
            if self._lexicon
            else self._likely_tag(word, parts[-1], flags),
            zipf,
            kind,
            len(parts),
            word.count(" ") + 1,
        )
        # No text keeps a line break, so that one can separate texts.
        text = text if kind <= Kind.NUMBER else " ".join(text.split()) or " "
        return facts, " " + text if flags & Flag.SPACED else text, " ".join(parts)

    def _describe_possessive(self, piece: str) -> Description:
        """A name joined with its "'s" is that name, with one more part."""
        cut = max(piece.rfind("'"), piece.rfind("’"))
        (_, first_part, _, gap, flags, *rest, parts, size), text, key = self._describe(piece[:cut])
        key += " 's"
        facts = (
            hash_parts(key.split()),
            first_part,
            len(piece),
            gap,
            flags | Flag.POSSESSIVE,
            *rest,
        )
        return (*facts, parts + 1, size), text + piece[cut:].translate(_INVISIBLE), key

    def _kind(self, text: str, word: str) -> int:
        if word in CITATION_MARKS:
            return Kind.NOISE
        if word in self._stop_words and word[0] != "'":
            return Kind.STOP
        if word.isalpha():
            if text in UNITS or (self._lexicon and self._is_drawn_out(word)):
                return Kind.STOP
            is_stray = len(word) > LONGEST_WORD or (len(word) == 1 and text.islower())
            return Kind.NOISE if is_stray else Kind.WORD
        if word[:1] == "'" and word[1:].isalpha():
            return Kind.CLITIC
        if word[-1:] == "." and (
            word[:-1] in CITATION_MARKS or word[:-1] in self._rules.more_stop_words
        ):
            return Kind.NOISE
        if not word.replace("-", "").isalnum() and _ADDRESS.match(text):
            return Kind.NOISE
        if word[:1].isalnum() or (word[:1] == "." and word[1:2].isalpha()):
            return self._term_kind(text, word)
        ends = not text or text[0] in ".!?。।؟" + pieces.LINE_BREAKS or _BLOCK_TAG.match(text)
        return Kind.END if ends else Kind.PAUSE

    def _is_drawn_out(self, word: str) -> bool:
        """Such as "sooo", which is a stop word once its letters stop repeating."""
        return word[-1] * 3 == word[-3:] and _DRAWN_OUT.sub(r"\1", word) in self._stop_words

    def _term_kind(self, text: str, word: str) -> int:
        if len(word) > LONGEST_WORD:
            return Kind.NOISE
        if not _LETTER.search(word) or _QUANTITY.fullmatch(text):
            return Kind.NUMBER
        if _HOST_OR_ID.fullmatch(text):
            return Kind.NOISE
        if "'" not in word:
            return Kind.WORD
        is_contracted = _CONTRACTION.fullmatch(word) if self._lexicon else word[-1] == "'"
        return Kind.STOP if is_contracted else Kind.WORD

    def _lemmas(self, text: str, parts: list[str]) -> list[str]:
        if text[-1] == "s" and len(parts) == 1 and _ACRONYM_PLURAL.fullmatch(text):
            return [parts[0][:-1]]
        if text[-1] == "." and len(parts) == 1 and text[1::2] == "." * (len(text) // 2) != ".":
            return [parts[0].replace(".", "")]
        lemmas = []
        for part in parts:
            lemma = self._lemma(part).casefold()
            # A table may give a lemma of several parts, which would not hash as its key is spelt.
            lemmas.append(lemma if lemma.isalpha() else part)
        return lemmas

    def _dictionary_flags(self, word: str, lemma: str) -> int:
        classes, verbs = self._classes, self._classes["verb"]
        flags = Flag.DICTIONARY_NOUN if lemma in classes["noun"] else 0
        if lemma in verbs:
            flags |= Flag.DICTIONARY_VERB
        if word in classes["adj"] or lemma in classes["adj"]:
            flags |= Flag.DICTIONARY_ADJECTIVE
        if word in self._irregular_verbs:
            flags |= Flag.INFLECTED_VERB
        elif self._lexicon and word.endswith(("ed", "ing")):
            stem = word[:-2] if word[-1] == "d" else word[:-3]
            flags |= Flag.INFLECTED_VERB if stem in verbs or stem + "e" in verbs else 0
        return flags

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
        is_verb = lemma.endswith(rules.verb_endings) or word.endswith(rules.verb_forms)
        return Tag.VERB if is_verb and not unlisted else Tag.NOUN


def plain(text: str) -> str:
    """In lower case, with straight quotes and plain hyphens."""
    return text.lower() if text.isascii() else text.translate(_PLAIN_MARKS).lower()


def _separate_gap(piece: str) -> tuple[int, str]:
    """The length of the gap that leads a piece, and the rest of it with ligatures undone."""
    text = piece.removeprefix(" ").lstrip(pieces.PADDING)
    if text.isascii() and text.replace("-", "").isalnum():
        return len(piece) - len(text), text
    if piece.isspace():
        return 0, "\n" if any(mark in piece for mark in pieces.LINE_BREAKS) else "|"
    match = _GAP.match(piece)
    gap = match.end() if match else 0
    text = unicodedata.normalize("NFKC", piece[gap:].translate(_INVISIBLE))
    if text[:1].isalnum():
        text = " ".join(text.replace(pieces.JOINING_DASH, "–").split())
    return gap, text


def _shape(text: str, kind: int) -> int:
    if kind > Kind.NUMBER and not (len(text) == 1 and text.isalpha()):
        return 0
    flags = 0
    if text.isupper() and len(text) > 1:
        flags = Flag.UPPER
    elif not text.islower():
        flags = Flag.CAPITAL if text[0].isupper() else 0
        rest = text.partition("-")[0][1:]
        flags |= Flag.INNER_CAPITAL if rest != rest.lower() else 0
    if not text.isascii() and _UNSPACED.match(text):
        return flags | Flag.UNSPACED_SCRIPT | Flag.LETTER * (len(text) == 1)
    if len(text) == 1 and text.upper() != text.lower():
        is_a_word = kind == Kind.STOP and not flags
        return flags | Flag.LETTER | Flag.DESIGNATOR * (not is_a_word)
    if text.isalpha():
        return flags
    if len(text) == 2 and text[1] == ".":
        return Flag.CAPITAL | Flag.LETTER
    if _DIGIT.search(text):
        flags |= Flag.DIGIT | Flag.DESIGNATOR * bool(_VERSION.fullmatch(text))
    return flags | Flag.HYPHEN * ("-" in text) | Flag.SYMBOL * bool(_SYMBOL.search(text))
