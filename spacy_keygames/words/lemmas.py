"""A word's dictionary form in a language whose lexicon has none. It never depends on context."""

from collections.abc import Callable
from functools import cache

import regex
import Stemmer

from .dictionaries import spacy_lookup, words_by_class, zipf_values
from .languages import rules_for
from .plurals import Plurals

Lemmatizer = Callable[[str], str]

_SHORTEST_INFLECTED = 4
_SHORTEST_COMPOUND_START = 3
_SHORTEST_STEM = 4
_ONE_WORD = regex.compile(r"[\p{L}\p{M}]+")


@cache
def lemmatizer_for(lang: str) -> Lemmatizer:
    """Maps a case-folded word to its lemma."""
    if rules_for(lang).keys_are_singulars:
        return Plurals(lang).singular
    lemma_of = by_list_or_stem(lang)

    def one_word(word: str) -> str:
        # A listed lemma may have several parts, and would not hash as its key is spelt.
        lemma = lemma_of(word).casefold()
        return lemma if _ONE_WORD.fullmatch(lemma) else word

    return one_word


def by_list_or_stem(lang: str, inflections: tuple[str, ...] = ()) -> Lemmatizer:
    """`inflections` are endings to try removing from a word that spacy-lookups-data lacks."""
    lemmas = _listed_lemmas(lang)
    if lemmas:
        return _LookupLemmatizer(lang, lemmas, inflections)
    try:
        Stemmer.Stemmer(lang)
    except KeyError:
        return str
    # A stem makes a poor key, but one entry for each inflected form is worse.
    # A stemmer is not thread-safe, and is cheap to make.
    return lambda word: str(Stemmer.Stemmer(lang, 0).stemWord(word)) or word


def _listed_lemmas(lang: str) -> dict[str, str]:
    return {
        form.lower(): (lemma if isinstance(lemma, str) else lemma[0]).lower()
        for form, lemma in spacy_lookup(lang, "lemma_lookup").items()
        if lemma
    }


class _LookupLemmatizer:
    def __init__(self, lang: str, lemmas: dict[str, str], inflections: tuple[str, ...]) -> None:
        self._inflections = inflections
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
        endings = self._inflections if len(word) >= _SHORTEST_INFLECTED else ()
        return [word[: -len(end)] for end in endings if word.endswith(end)]

    def _is_plural(self, noun: str) -> bool:
        return self._lemmas.get(noun, noun) in self._stems(noun)

    def _unlisted(self, word: str) -> str:
        if self._rules.capitalises_nouns:
            # A compound inflects as its last part does.
            for cut in range(_SHORTEST_COMPOUND_START, len(word) - _SHORTEST_STEM + 1):
                if word[cut:] in self._lemmas:
                    return word[:cut] + self._lemmas[word[cut:]]
        stems = [stem for stem in self._stems(word) if len(stem) >= _SHORTEST_STEM]
        known = [stem for stem in stems if stem in self._zipf or stem in self._lemmas]
        return min(known, key=len, default=word)
