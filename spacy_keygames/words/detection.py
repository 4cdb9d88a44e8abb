"""Tells the language of a text. py3langid decides, unless function words show it to be English."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, takewhile
from typing import Any

from .dictionaries import UNLISTED_ZIPF, folder_for, zipf_values
from .function_words import function_words
from .languages import ENGLISH, named_language, standard_code

# A long text is judged by so many stretches of so many characters, spread evenly over it.
GLANCE, CLOSER_LOOK = (3, 45), (8, 120)
# English has a function word of its own in at least so many words.
WORDS_A_VOTE = 12
# A text this short may well have none, and one of a few words is too short to tell.
SHORT_TEXT, TOO_SHORT = 11, 3
# Failing that, it is English if this share of its words are common in English.
LEAST_ENGLISH_SHARE = 0.75
# Text in Latin letters has hardly more bytes than characters in UTF-8.
MOST_BYTES_A_CHARACTER = 1.3
# The detector's first looks, each with the chance that settles the matter.
LOOKS = ((3, 30, 0.8), (4, 60, 0.7))
# Under this chance after a closer look, a text is unclear.
CLEAR = 0.25
# It must also rate another language this many times as high as English.
LEAD_OVER_ENGLISH = 5
# A short text is in one of the detector's first guesses if its words are on average so many powers
# of ten commoner there than in English.
GUESSES, LEAD_OF_WORDS = 2, 1.5
# The Zipf value at which wordfreq's large lists end.
_RAREST_ZIPF = 1.0
_ONE_GLANCE = GLANCE[0] * GLANCE[1]
_TEXTS_TO_JUDGE_BY = 200

# Dialects, Bosnian, and the label for no language. They would draw texts away from the languages
# near them.
_IGNORED = frozenset(
    "ace an ary arz bcl bs crh ext fuv gcf gcr gom grc gug guw hbo kab kik lij ltg pcm sdh uzs vec "
    "vo wa wuu yue zxx".split()
)
_MARKUP = re.compile(
    r"(?s)<(?i:(script|style)\b(?:(?!<\1).)*?</\1>|/?[a-z!][^<>]*+>)"
    r"|```(?>(?!```).)*+```|`[^`\n]++`|://[!-~]++"
)
_MOST_MARKUP = 2_000_000
_WORD = re.compile(r"[^\W\d_]{2,}")
_READ_AS = {"no": "nb"}


def detect_language(text: str) -> str:
    """The code of a text's language. One word, or an unclear text, is taken to be English.

    Args:
        text: Any string. Only some stretches of a long one are read.

    Example:
        assert detect_language("Die Stadt will den Familien Lastenräder leihen.") == "de"
    """
    # A glance takes in the whole of a short text.
    glance = text
    if len(text) > _ONE_GLANCE or "<" in text:
        glance = _sample(text, *GLANCE)
        if _may_mislead(text, glance):
            text = _prose(text)
            glance = _sample(text, *GLANCE)
    glance = unicodedata.normalize("NFC", glance)
    words = glance.lower().split()
    votes = _votes(words)
    is_english = _looks_english(glance, len(words), votes)
    if is_english is None:
        is_english = _has_english_words(_sample(text, *CLOSER_LOOK))
    lang = ENGLISH if is_english else _by_detector(text)
    if lang != ENGLISH:
        return _code_of(lang)
    return _by_word_lists(text) if votes <= 0 and len(text) <= _ONE_GLANCE else ENGLISH


def _code_of(label: str) -> str:
    return standard_code(_READ_AS.get(label, label))


def _by_detector(text: str) -> str:
    """Its time grows with what it reads, so it reads more only while it is unsure."""
    for stretches, length, sure in LOOKS:
        lang, chance = _detector().classify(_sample(text, stretches, length))
        if chance >= sure:
            return str(lang)
    ranked = _detector().rank(_sample(text, *CLOSER_LOOK))
    lang, chance = ranked[0]
    is_clear = chance >= max(CLEAR, LEAD_OVER_ENGLISH * dict(ranked)[ENGLISH])
    return str(lang) if is_clear else ENGLISH


def _by_word_lists(text: str) -> str:
    """A few words are too little for the detector alone, so word lists must bear out its guess."""
    text, english = unicodedata.normalize("NFC", text), zipf_values(ENGLISH)
    words = _WORD.findall(text)
    if len(words) < 2 or 2 * sum(map(english.__contains__, map(str.lower, words))) >= len(words):
        return ENGLISH
    if all(word[0].isupper() for word in words):
        # It may be a name.
        return ENGLISH
    labels = (label for label, _ in _detector().rank(text)[:GUESSES])
    guesses = map(_code_of, takewhile(ENGLISH.__ne__, labels))
    lead, lang = max(((_lead(words, lang), lang) for lang in guesses), default=(0, ENGLISH))
    return lang if lead >= LEAD_OF_WORDS else ENGLISH


def _lead(words: list[str], lang: str) -> float:
    """How much commoner the words are in a language than in English; 0 if any is rarer."""
    # Imported here, as English seldom needs more than its own copy of the small list.
    from wordfreq import zipf_frequency

    zipf, fold = zipf_values(lang), folder_for(lang)
    leads = [
        zipf.get(fold(word), UNLISTED_ZIPF) - zipf_frequency(word, ENGLISH, minimum=_RAREST_ZIPF)
        for word in words
    ]
    return sum(leads) / len(leads) if min(leads) >= 0 else 0


def _may_mislead(text: str, glance: str) -> bool:
    """Whether the glance may have fallen on markup, code or white space."""
    if "`" in text or ("<" in text and "</" in text) or (">" in text and "/>" in text):
        return True
    if "<" in glance or "&#" in glance or 2 * glance.count(" ") > len(glance):
        return True
    # An address may hide a text's function words, but it adds none.
    if "/" in text and "://" in text:
        words = glance.lower().split()
        return _votes(words) <= len(words) // WORDS_A_VOTE
    return False


def common_language(lang: str | None, texts: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The language that is named, or else that of most of the first texts; and the texts again."""
    rest = iter(texts)
    if named := named_language(lang):
        return named, rest
    first = list(islice(rest, _TEXTS_TO_JUDGE_BY))
    counts = Counter(map(detect_language, first))
    return max(counts, key=counts.__getitem__, default=ENGLISH), chain(first, rest)


def _prose(text: str) -> str:
    """Markup and code are in English, whatever the language of the text around them."""
    return " ".join(html.unescape(_MARKUP.sub(" ", text[:_MOST_MARKUP])).split())


def _sample(text: str, stretches: int, length: int) -> str:
    if len(text) <= stretches * length:
        return text
    step = len(text) // stretches
    starts = range((step - length) // 2, step * stretches, step)
    return " ".join([text[start : start + length] for start in starts])


def _looks_english(sample: str, length: int, votes: int) -> bool | None:
    """By its letters, its length in words and their votes; or None where those leave it open."""
    is_ascii = sample.isascii()
    if not is_ascii and len(sample.encode(errors="replace")) > MOST_BYTES_A_CHARACTER * len(sample):
        return not _WORD.search(sample)
    enough = length // WORDS_A_VOTE
    if votes > enough or length <= TOO_SHORT:
        return True
    if length <= SHORT_TEXT:
        return (is_ascii and votes >= 0) or None
    return False if votes < -enough - 1 else None


def _votes(words: list[str]) -> int:
    """English function words, less those of other languages."""
    return sum(filter(None, map(function_words().votes.get, words)))


def _has_english_words(sample: str) -> bool:
    words = _WORD.findall(unicodedata.normalize("NFC", sample).lower())
    return sum(map(zipf_values(ENGLISH).__contains__, words)) >= LEAST_ENGLISH_SHARE * len(words)


@cache
def _detector() -> Any:
    # Imported here, as it takes most of a second to load and English seldom needs it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages(set(detector.labels) - _IGNORED)
    # Its table has half precision, which NumPy would convert anew for each text.
    detector.nb_ptc = detector.nb_ptc.astype("float32", order="C")
    return detector
