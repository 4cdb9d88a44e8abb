"""Other extractors, each with its usual settings and its top 10.

Install them with: pip install yake yake-rust rapid-textrank textacy pytextrank keybert
"""

from collections.abc import Callable
from importlib.util import find_spec

from spacy.tokens import Doc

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


def yake(**settings: object) -> OnText:
    import yake

    extractor = yake.KeywordExtractor(n=3, top=10, **settings)
    return lambda text: [phrase for phrase, _ in extractor.extract_keywords(text)]


def rapid_textrank() -> OnText:
    from rapid_textrank import BaseTextRank

    extractor = BaseTextRank(top_n=10, language="en")
    return lambda text: [phrase.text for phrase in extractor.extract_keywords(text).phrases]


def textacy(method: str, **settings: object) -> OnDoc:
    from textacy.extract import keyterms

    return lambda doc: [phrase for phrase, _ in getattr(keyterms, method)(doc, topn=10, **settings)]


def pytextrank(method: str = "textrank") -> OnDoc:
    import pytextrank  # noqa: F401

    component = pipeline("sm").create_pipe(method)
    return lambda doc: [phrase.text for phrase in component(doc)._.phrases[:10]]


def keybert() -> OnText:
    from keybert import KeyBERT

    model = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    return lambda text: [
        phrase for phrase, _ in model.extract_keywords(text, keyphrase_ngram_range=(1, 2), top_n=10)
    ]


def installed() -> dict[str, OnText]:
    """From raw text. Those that need a parse get it from en_core_web_sm, less its recognizer."""

    def parsed(on_doc: OnDoc) -> OnText:
        return lambda text: on_doc(pipeline("sm")(text))

    makers = {
        "yake-rust": ("yake_rust", yake_rust),
        "rapid-textrank": ("rapid_textrank", rapid_textrank),
        "yake package": ("yake", yake),
        "textacy TextRank": ("textacy", lambda: parsed(textacy("textrank"))),
        "pytextrank": ("pytextrank", lambda: parsed(pytextrank())),
        "KeyBERT": ("keybert", keybert),
    }
    return {name: make() for name, (module, make) in makers.items() if find_spec(module)}
