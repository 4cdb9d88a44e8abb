"""Describes each form: a distinct piece, which is worked out once however often it occurs."""

import re
import unicodedata
from typing import Any

import numpy as np

from spacy_keygames.util.cache import Columns

from .characters import INVISIBLE, JOINING_DASH, LINE_BREAKS, PADDING, plain
from .classifier import LONGEST_WORD, KindClassifier
from .dictionaries import UNLISTED_ZIPF, original_stop_words, zipf_values
from .facts import FACT_TYPES, Facts
from .keys import hash_letters, hash_parts, split_parts
from .kinds import Flag, Kind, counts_as_word, has, lacks
from .languages import LanguageRules, rules_for
from .lemmas import lemmatizer_for
from .lexicon import NOISE, Lexicon
from .resources import Resources
from .shapes import shape_flags
from .word_classes import WordClasses

_DROP_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_GAP = re.compile(rf"(?:\s{{1,2}}(?!\s))?[{INVISIBLE}]*")
# A new compound ends in a known noun of at least this length: "autoencoder".
_SHORTEST_TAIL = 5
_ACRONYM_PLURAL = re.compile(r"[A-Z0-9]{2,}s")

# A piece's facts; its text, led by a space if it had one; its key; and its key as it
# would be with no inflection undone.
Description = tuple[Facts, str, str, str]
_COLUMNS = FACT_TYPES | dict.fromkeys(("texts", "keys", "spellings"), object)


class FormDescriber:
    """Describes the pieces of one language, given a pipeline's stop words."""

    def __init__(self, lang: str, stop_words: frozenset[str], resources: Resources) -> None:
        rules = self._rules = rules_for(lang)
        stop_listed = {plain(word) for word in stop_words}
        self._classifier = KindClassifier(rules, stop_listed)
        self._listed_flags = _listed_flags(rules, stop_listed, original_stop_words(lang))
        self._lemma = lemmatizer_for(lang)
        self._zipf = zipf_values(lang)
        self._classes = WordClasses(lang)
        self._lexicon = (
            resources.load("lexicon", Lexicon.from_bytes) if "lexicon" in resources else None
        )

    def __call__(self, pieces: list[str]) -> Columns:
        # One flat list, since a record kept for each piece would set the garbage collector off.
        flat: list[Any] = []
        for piece in pieces:
            facts, *strings = self._describe(piece)
            flat += facts
            flat += strings
        columns = {
            name: np.array(flat[place :: len(_COLUMNS)], dtype)
            for place, (name, dtype) in enumerate(_COLUMNS.items())
        }
        return columns | {"letters": hash_letters(columns["keys"].tolist())}

    def is_known_word(self, word: str) -> bool:
        return (
            word in self._zipf
            or (self._lexicon is not None and self._lexicon.is_well_attested(word))
            or self._classes.is_listed(word, self._lemma(word))
        )

    def _describe(self, piece: str) -> Description:
        gap, text = _separate_gap(piece)
        word = plain(text)
        if word == "'" and not gap and self._rules.possessive_s:
            # The mark in "farmers' market" is the "'s" of "farmer's market".
            word = "'s"
        kind = self._classifier.kind_of(text, word)
        flags = self._listed_flags.get(word, 0) | shape_flags(text, kind)
        is_spaced = gap > 0 and piece[0] not in INVISIBLE
        if is_spaced:
            flags |= Flag.SPACED
        zipf = self._zipf.get(word, UNLISTED_ZIPF)
        if kind == Kind.WORD:
            spelt = split_parts(word)
            parts = self._lemmas(text, spelt)
            flags |= self._classes.flags(spelt[-1], parts[-1])
            if parts[-1] != spelt[-1]:
                flags |= Flag.PLURAL
                if self._lexicon and self._is_false_plural(text, spelt[-1], parts[-1], flags):
                    flags |= Flag.FALSE_PLURAL
            if len(spelt) > 1 and lacks(flags, Flag.UNSPACED_SCRIPT):
                zipf = min([self._zipf.get(part, UNLISTED_ZIPF) for part in spelt])
        else:
            word = _stand_in(word, kind, flags)
            parts = spelt = split_parts(word)
            # No text keeps a line break, so that one can separate texts.
            text = text if counts_as_word(kind) else " ".join(text.split()) or " "
        if self._lexicon:
            entry = self._lexicon.entry(word, kind, flags)
            if has(flags, Flag.CAPITAL) and self._lexicon.is_usually_capital[entry]:
                flags |= Flag.USUALLY_CAPITAL
        else:
            entry = self._classes.likely_tag(word, parts[-1], flags)
        key = hash_parts(parts)
        facts = Facts(
            key=key,
            first_part=key if len(parts) == 1 else hash_parts(parts[:1]),
            letters=0,
            length=len(piece),
            gap=gap,
            flags=flags,
            entry=entry,
            zipf=zipf,
            kind=kind,
            parts=len(parts),
            size=word.count(" ") + 1,
        )
        spelt_key = " ".join(parts)
        is_inflected = spelt != parts and word[-1] != "."
        spelling = " ".join(spelt).casefold() if is_inflected else spelt_key
        return facts, " " + text if is_spaced else text, spelt_key, spelling

    def _is_false_plural(self, text: str, word: str, singular: str, flags: int) -> bool:
        assert self._lexicon is not None
        if word in self._lexicon.false_plurals:
            return True
        # A capitalised word that no list has, in either number, is most likely a name.
        is_listed = has(flags, Flag.DICTIONARY_NOUN) or singular in self._lexicon.rows
        return text.istitle() and not is_listed and not self._ends_in_noun(singular)

    def _ends_in_noun(self, word: str) -> bool:
        tails = (word[cut:] for cut in range(len(word) - _SHORTEST_TAIL + 1))
        return any(has(self._classes.flags(tail, tail), Flag.DICTIONARY_NOUN) for tail in tails)

    def _lemmas(self, text: str, parts: list[str]) -> list[str]:
        if text[-1] == "s" and len(parts) == 1 and _ACRONYM_PLURAL.fullmatch(text):
            return [parts[0][:-1]]
        if text[-1] == "." and len(parts) == 1 and _is_dotted_acronym(text):
            return [parts[0].replace(".", "")]
        lemmas = []
        for part in parts:
            lemma = self._lemma(part).casefold()
            # A listed lemma may have several parts, and would not hash as its key is spelt.
            lemmas.append(lemma if lemma.isalpha() else part)
        return lemmas


def _listed_flags(
    rules: LanguageRules, stop_listed: set[str], original: frozenset[str]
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
    if text[:1].isalnum():
        text = " ".join(text.replace(JOINING_DASH, "–").split())
    return gap, text


def _is_dotted_acronym(text: str) -> bool:
    """Such as "U.S.", but not the initial "U."."""
    every_second = text[1::2]
    return every_second != "." and every_second == "." * len(every_second)


def _stand_in(word: str, kind: int, flags: int) -> str:
    """What a piece that is no content word is called, in keys and in the lexicon."""
    if kind in (Kind.NOISE, Kind.END) and lacks(flags, Flag.LETTER):
        return "." if kind == Kind.END else NOISE
    return word[:LONGEST_WORD].encode(errors="replace").decode() or "|"
