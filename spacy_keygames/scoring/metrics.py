"""Precision, recall and F1 of ranked keyphrases, by exact match after stemming."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
import Stemmer

from spacy_keygames.util.fuzzy import fuzzy_match
from spacy_keygames.words.characters import INVISIBLE, UNSPACED

from .labelled import LabelledText

OVERLAP_THRESHOLD = 75
# Combining marks are part of a word, as the vowel signs of Hindi are.
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}_]+")
_STEMMERS = {"en": "porter", "nb": "no", "nn": "no"}
_CACHED_STEMS = 200_000
_DROP_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_UNSPACED_CHARACTER = regex.compile(rf"[{UNSPACED}]\p{{M}}*")


def _words(text: str) -> list[str]:
    """In lower case, and in the Unicode form in which extracted phrases are spelt."""
    if not text.isascii():
        # Symbols go first, or "™" would turn into letters of the word before it.
        words = _WORD.findall(text.translate(_DROP_INVISIBLE))
        text = unicodedata.normalize("NFKC", " ".join(words))
    return _WORD.findall(text.lower())


def _delimited(form: str) -> str:
    """With a space wherever a phrase may begin or end. In Chinese, that is at every character."""
    units = _UNSPACED_CHARACTER.sub(r" \g<0> ", form).split()
    return f" {' '.join(units)} "


class Normaliser:
    """Lower case, runs of word characters, and Porter stems; Snowball's outside English."""

    def __init__(self, lang: str = "en") -> None:
        try:
            self._stem = Stemmer.Stemmer(_STEMMERS.get(lang, lang), _CACHED_STEMS).stemWords
        except KeyError:
            self._stem = list

    def __call__(self, phrase: str, stemmed: bool = False) -> str:
        words = _words(phrase)
        return " ".join(words if stemmed else self._stem(words))

    def gold(self, document: LabelledText) -> list[frozenset[str]]:
        """The distinct gold keyphrases, each as its accepted normal forms."""
        forms = (
            frozenset(self(form, document.stemmed) for form in keyphrase) - {""}
            for keyphrase in document.keyphrases
        )
        return [accepted for accepted in dict.fromkeys(forms) if accepted]

    def present(self, document: LabelledText) -> list[frozenset[str]]:
        """Those of the gold keyphrases that stand in the text."""
        text = _delimited(self(document.text))
        return [
            forms
            for forms in self.gold(document)
            if any(_delimited(form) in text for form in forms)
        ]


normaliser_for = lru_cache(maxsize=None)(Normaliser)


class PRF(NamedTuple):
    precision: float
    recall: float
    f1: float


def _prf(correct: np.ndarray, predicted: np.ndarray, gold: np.ndarray) -> np.ndarray:
    parts = [(correct, predicted), (correct, gold), (2 * correct, predicted + gold)]
    return np.array([part / np.maximum(whole, 1) for part, whole in parts])


@dataclass(frozen=True)
class Matches:
    """For each document, which of its distinct predictions are correct, and its gold count."""

    hits: list[list[bool]]
    n_gold: list[int]

    @classmethod
    def of(
        cls,
        predictions: Iterable[Sequence[str]],
        golds: Sequence[list[frozenset[str]]],
        normalise: Normaliser,
    ) -> "Matches":
        hits = []
        for phrases, gold in zip(predictions, golds, strict=True):
            owner = {form: index for index, forms in enumerate(gold) for form in forms}
            found = [owner.get(form) for form in dict.fromkeys(map(normalise, phrases)) if form]
            # Two forms of one gold keyphrase are two predictions, and only the first is correct.
            hits.append(
                [index is not None and found.index(index) == at for at, index in enumerate(found)]
            )
        return cls(hits, [len(gold) for gold in golds])

    def micro(self, k: int | None, padded: bool = False) -> PRF:
        """Over all the predictions together. A `k` of None takes whole lists: F1@M."""
        return PRF(*_prf(*self._counts(k, padded).sum(axis=1)).tolist())

    def by_document(self, k: int | None, padded: bool = False) -> np.ndarray:
        """(3, documents): each one's precision, recall and F1."""
        return _prf(*self._counts(k, padded))

    def macro(self, k: int | None, padded: bool = False) -> PRF:
        return PRF(*self.by_document(k, padded).mean(axis=1).tolist())

    def _counts(self, k: int | None, padded: bool) -> np.ndarray:
        """(3, documents): each one's correct, predicted and gold phrases."""
        correct = [sum(hits[:k]) for hits in self.hits]
        predicted = [k if padded and k else len(hits[:k]) for hits in self.hits]
        return np.array([correct, predicted, self.n_gold])


def match(
    predictions: Iterable[Sequence[str]], documents: Sequence[LabelledText], lang: str = "en"
) -> Matches:
    normalise = normaliser_for(lang)
    return Matches.of(predictions, [normalise.gold(document) for document in documents], normalise)


def over_generation(lists: Iterable[Sequence[str]]) -> float:
    """KeyGames' equation 7: the share of phrases that are over 75% like another in their list."""
    repeated = total = 0
    for phrases in filter(None, lists):
        alike = fuzzy_match(list(phrases)).round() > OVERLAP_THRESHOLD
        np.fill_diagonal(alike, False)
        repeated += int(alike.any(axis=1).sum())
        total += len(phrases)
    return repeated / max(total, 1)
