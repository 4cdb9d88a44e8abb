"""Decides a piece's kind: a content word, a stop word, a number, noise or a mark."""

import re

from .characters import LINE_BREAKS
from .kinds import Kind
from .languages import LanguageRules
from .pieces import noise_pattern

LONGEST_WORD = 80

_SENTENCE_MARKS = ".!?。।؟" + LINE_BREAKS
_BLOCK_MARKUP = re.compile(r"(?i)</?(?:p|br|div|h\d|li|tr|title|ul|ol|table|hr)\b|```|~~~")
_HOST = r"[a-z0-9.-]+\.(?:com|org|net|edu|gov|info|[a-z]{2,3}\.[a-z]{2}|de|fr|uk|ru|cn|eu)"
_HEX_ID = r"(?i:(?=.*\d.*\d.*\d)(?:0x)?[0-9a-f-]{7,})"
_BASE64 = r"(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{24,}"
_HOST_OR_ID = re.compile(f"{_HOST}|{_HEX_ID}|{_BASE64}")
_LEADING_NUMBER = re.compile(r"[\d.,:-]+")
# The "2020b" of a citation.
_LETTERED_YEAR = re.compile(r"(?:19|20)\d\d[a-h]")
_REPEATED_LETTER = re.compile(r"(.)\1\1+")
_LETTER = re.compile(r"[^\W\d_]")


class KindClassifier:
    def __init__(self, rules: LanguageRules, stop_listed: set[str]) -> None:
        self._rules = rules
        self._noise = noise_pattern(rules)
        # Some stop lists hold punctuation, which must still end a sentence.
        spelt = {word for word in stop_listed if any(map(str.isalnum, word))}
        self._stop_words = (spelt - rules.content_words) | rules.more_stop_words | rules.links
        self._stop_words |= rules.particles
        # Any other word of letters alone is a content word.
        self.listed_words = self._stop_words | rules.citation_marks | rules.units

    def kind_of(self, text: str, word: str) -> int:
        """`text` is the piece without its gap, and `word` is that text made plain."""
        rules = self._rules
        if word in rules.citation_marks:
            return Kind.NOISE
        if word in self._stop_words and word[0] != "'":
            return Kind.STOP
        if word.isalpha():
            if text in rules.units or (rules.draws_out_stop_words and self._is_drawn_out(word)):
                return Kind.STOP
            is_stray = len(word) > LONGEST_WORD or (len(word) == 1 and text.islower())
            return Kind.NOISE if is_stray else Kind.WORD
        if word[:1] == "'" and word[1:].isalpha():
            return Kind.CLITIC
        if word[-1:] == "." and (
            word[:-1] in rules.citation_marks or word[:-1] in rules.more_stop_words
        ):
            return Kind.NOISE
        if not word.replace("-", "").isalnum() and self._noise.match(text):
            return Kind.NOISE
        if word[:1].isalnum() or (word[:1] == "." and word[1:2].isalpha()):
            return self._kind_of_term(text, word)
        ends_sentence = not text or text[0] in _SENTENCE_MARKS or _BLOCK_MARKUP.match(text)
        return Kind.END if ends_sentence else Kind.PAUSE

    def _is_drawn_out(self, word: str) -> bool:
        """Such as "sooo", which is a stop word once its letters stop repeating."""
        return word[-1] * 3 == word[-3:] and _REPEATED_LETTER.sub(r"\1", word) in self._stop_words

    def _kind_of_term(self, text: str, word: str) -> int:
        if len(word) > LONGEST_WORD:
            return Kind.NOISE
        if not _LETTER.search(word) or self._is_quantity(text):
            return Kind.NUMBER
        if _HOST_OR_ID.fullmatch(text):
            return Kind.NOISE
        is_contraction = "'" in word and word[1:].endswith(self._rules.contraction_endings)
        return Kind.STOP if is_contraction else Kind.WORD

    def _is_quantity(self, text: str) -> bool:
        number = _LEADING_NUMBER.match(text)
        if number is None:
            return False
        ending = text[number.end() :]
        return ending in self._rules.number_endings or bool(_LETTERED_YEAR.fullmatch(text))
