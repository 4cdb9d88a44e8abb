"""Tells the language of a text. py3langid decides, unless function words show it to be English."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, repeat
from typing import Any

from .function_words import function_words
from .languages import AUTO, ENGLISH, standard_code

# A long text is judged by stretches of so many characters, which are spread evenly over it.
GLANCE, CLOSER_LOOK = (3, 70), (8, 120)
# English has a function word of its own in at least so many words.
WORDS_A_VOTE = 12
# A text this short may well have none, and so may a list of terms.
SHORT_TEXT = 20
# English has hardly more bytes than characters in UTF-8.
MOST_BYTES_A_CHARACTER = 1.06
# The detector's chances: one that needs no closer look, and one under which a text is unclear.
SURE, CLEAR = 0.85, 0.25
# It must also rate another language this many times as high as English.
LEAD_OVER_ENGLISH = 5
_TEXTS_TO_JUDGE_BY = 200

# Dialects and the like. They would draw texts away from the languages that they are close to.
_IGNORED = frozenset(
    "ace an ary arz bcl crh ext fuv gcf gcr gom grc gug guw hbo kab kik lij ltg pcm sdh uzs vec vo "
    "wa wuu yue".split()
)
_NO_LANGUAGE = "zxx"
_READ_AS = {"bs": "hr", "no": "nb"}


def detect_language(text: str) -> str:
    """The code of a text's language. A short or unclear text is taken to be English.

    Args:
        text: Any string. Only some stretches of a long one are read.

    Example:
        assert detect_language("Die Stadt will den Familien Lastenräder leihen.") == "de"
    """
    glance = _sample(text, *GLANCE)
    if _looks_english(glance):
        return ENGLISH
    lang, chance = _detector().classify(glance)
    if chance < SURE or lang == _NO_LANGUAGE:
        closer = _sample(text, *CLOSER_LOOK)
        if _looks_english(closer):
            return ENGLISH
        ranked = [pair for pair in _detector().rank(closer) if pair[0] != _NO_LANGUAGE]
        lang, chance = ranked[0]
        if chance < max(CLEAR, LEAD_OVER_ENGLISH * dict(ranked)[ENGLISH]):
            return ENGLISH
    return standard_code(_READ_AS.get(lang, lang))


def common_language(lang: str | None, texts: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The language that is named, or else that of most of the first texts; and the texts again."""
    rest = iter(texts)
    if lang and lang != AUTO:
        return standard_code(lang), rest
    first = list(islice(rest, _TEXTS_TO_JUDGE_BY))
    counts = Counter(map(detect_language, first))
    return max(counts, key=counts.__getitem__, default=ENGLISH), chain(first, rest)


def _sample(text: str, stretches: int, length: int) -> str:
    if len(text) <= stretches * length:
        return text
    step = len(text) // stretches
    starts = range((step - length) // 2, step * stretches, step)
    return " ".join([text[start : start + length] for start in starts])


def _looks_english(sample: str) -> bool:
    words = sample.lower().split()
    votes = sum(map(function_words().votes.get, words, repeat(0)))
    if sample.isascii():
        return votes >= (len(words) // WORDS_A_VOTE if len(words) > SHORT_TEXT else 0)
    is_plain = len(sample.encode(errors="replace")) <= MOST_BYTES_A_CHARACTER * len(sample)
    return is_plain and votes > len(words) // WORDS_A_VOTE


@cache
def _detector() -> Any:
    # Imported here, as it takes most of a second to load and English seldom needs it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages(set(detector.labels) - _IGNORED)
    return detector
