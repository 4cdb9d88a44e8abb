"""A word's dictionary form, found without context so that keys agree across documents."""

from collections.abc import Callable
from functools import cache

import Stemmer

from .dictionaries import irregular_forms, spacy_lookup, words_by_class, zipf_values
from .languages import rules_for

Lemmatizer = Callable[[str], str]

_NOT_PLURAL = frozenset(
    """news series species aids physics mechanics means lens data media graphics statistics
    politics ethics windows ios gas bias canvas atlas chaos diabetes has was does its as is us
    mars texas christmas gps sms dns tls aws css js https""".split()
)
_PLURAL_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""))
_SIBILANT_PLURALS = ("sses", "xes", "ches", "shes", "zzes")
_IRREGULAR = {"bases": "base", "people": "people", "women": "woman", "axes": "axis"}
_SHORTEST_STEM = 4


@cache
def lemmatizer_for(lang: str) -> Lemmatizer:
    """Maps a lower-case word to its lower-case lemma."""
    if lang == "en":
        return _english_singular
    lemmas = _listed_lemmas(lang)
    if lemmas:
        return _LookupLemmatizer(lang, lemmas)
    try:
        Stemmer.Stemmer(lang)
    except KeyError:
        return str
    # A stem makes a poor key, but one entry for each inflected form is worse.
    # A stemmer is not thread-safe, and is cheap to make.
    return lambda word: str(Stemmer.Stemmer(lang, 0).stemWord(word)) or word


def _english_singular(word: str) -> str:
    if word in _NOT_PLURAL:
        return word
    nouns = words_by_class("en")["noun"]
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    irregular = irregular_forms("en")["noun"].get(word)
    if irregular and (word[-1] == "s" or word not in nouns or word in ("men", "teeth")):
        return irregular[0]
    if word[-1] != "s" or len(word) < 4 or word.endswith("ss") or not word.isalpha():
        return word
    if word.endswith(_SIBILANT_PLURALS) and word[:-2] in nouns:
        return word[:-2]
    for ending, singular in _PLURAL_ENDINGS:
        stem = word.removesuffix(ending) + singular
        if word.endswith(ending) and len(stem) > 2 and stem in nouns:
            return stem
    return _unlisted_singular(word, nouns)


def _unlisted_singular(word: str, nouns: frozenset[str]) -> str:
    if len(word) == 4 and word.endswith(("pus", "pis", "uis")) and word != "opus":
        return word[:-1]
    if word in nouns or word.endswith(("us", "is", "ics")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(_SIBILANT_PLURALS) else word[:-1]


def _listed_lemmas(lang: str) -> dict[str, str]:
    return {
        form.lower(): (lemma if isinstance(lemma, str) else lemma[0]).lower()
        for form, lemma in spacy_lookup(lang, "lemma_lookup").items()
        if lemma
    }


class _LookupLemmatizer:
    def __init__(self, lang: str, lemmas: dict[str, str]) -> None:
        self._lemmas = lemmas
        self._rules = rules_for(lang)
        self._nouns = words_by_class(lang)["noun"]
        self._zipf = zipf_values(lang)

    def __call__(self, word: str) -> str:
        # The lists prefer verbs: "redes" is listed under "redar", though it is a plural of "red".
        for stem in (word, *self._stems(word)):
            if stem in self._nouns and not self._is_plural(stem):
                return stem
        lemma = self._lemmas.get(word) or self._unlisted(word)
        return self._lemmas.get(lemma, lemma)

    def _stems(self, word: str) -> list[str]:
        endings = self._rules.inflections
        return [word[: -len(end)] for end in endings if word.endswith(end) and len(word) > 3]

    def _is_plural(self, noun: str) -> bool:
        return self._lemmas.get(noun, noun) in self._stems(noun)

    def _unlisted(self, word: str) -> str:
        if self._rules.capitalises_nouns:
            # A compound inflects as its last part does.
            for cut in range(3, len(word) - _SHORTEST_STEM + 1):
                if word[cut:] in self._lemmas:
                    return word[:cut] + self._lemmas[word[cut:]]
        stems = [stem for stem in self._stems(word) if len(stem) >= _SHORTEST_STEM]
        known = [stem for stem in stems if stem in self._zipf or stem in self._lemmas]
        return min(known, key=len, default=word)
