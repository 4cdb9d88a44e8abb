"""Other extractors, each with its usual settings and its top 10.

Install them with: pip install yake yake-rust rapid-textrank textacy pytextrank keybert
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from spacy.tokens import Doc, Span

from spacy_keygames.words.dictionaries import original_stop_words

from .common import pipeline

OnText = Callable[[str], list[str]]
OnDoc = Callable[[Doc], list[str]]
_YAKE_LANGUAGES = (
    "ar bg da de el en es et fa fi fr hi hr hu id it ja lt lv nl pl pt ro ru sk sl sv tr uk zh"
).split()


def yake_rust(lang: str = "en", words: int = 3) -> OnText:
    """Where it has no stop list for a language, it is given spaCy's."""
    import yake_rust

    if lang in _YAKE_LANGUAGES:
        extractor = yake_rust.Yake(language=lang, ngrams=words)
    else:
        extractor = yake_rust.Yake(stopwords=set(original_stop_words(lang)), ngrams=words)
    return lambda text: [phrase for phrase, _ in extractor.get_n_best(text, n=10)]


def yake(words: int = 3, **settings: object) -> OnText:
    import yake

    extractor = yake.KeywordExtractor(n=words, top=10, **settings)
    return lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def rapid_textrank(words: int = 4) -> OnText:
    from rapid_textrank import BaseTextRank, TextRankConfig

    extractor = BaseTextRank(config=TextRankConfig(top_n=10, max_phrase_length=words))
    return lambda text: [phrase.text for phrase in extractor.extract_keywords(text).phrases]


def textacy(method: str, **settings: object) -> OnDoc:
    from textacy.extract import keyterms

    return lambda doc: [phrase for phrase, _ in getattr(keyterms, method)(doc, topn=10, **settings)]


def pytextrank(method: str = "textrank", **attributes: object) -> OnDoc:
    import pytextrank  # noqa: F401

    component = pipeline("sm").create_pipe(method)
    vars(component).update(attributes)
    return lambda doc: [phrase.text for phrase in component(doc)._.phrases[:10]]


def without_determiners(phrase: Span) -> str:
    """A scrubber for pytextrank, whose phrases otherwise miss the gold by a leading "the"."""
    while len(phrase) > 1 and phrase[0].tag_ in ("DT", "PRP$"):
        phrase = phrase[1:]
    return phrase.text


def parsed(on_doc: OnDoc) -> OnText:
    """The parse is by en_core_web_sm, less its recognizer."""
    return lambda text: on_doc(pipeline("sm")(text))


def keybert(words: int = 2) -> OnText:
    model = _keybert_model()
    return lambda text: [
        phrase
        for phrase, _ in model.extract_keywords(text, keyphrase_ngram_range=(1, words), top_n=10)
    ]


@cache
def _keybert_model() -> Any:
    from keybert import KeyBERT

    return KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
