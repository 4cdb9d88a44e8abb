"""Cuts the particles that Korean writes onto the ends of its words."""

import unicodedata
from collections.abc import Sequence
from itertools import chain

from spacy.tokens import Doc

from .characters import PADDING
from .dictionaries import zipf_values
from .languages import rules_for

_SHORTEST_UNLISTED_STEM = 2
_REMEMBERED_WORDS = 50_000


class ParticleCutter(dict[str, tuple[str, ...]]):
    """Cuts the particle from the end of a word. wordfreq lists words without their particles.

    It is its own cache, since `lru_cache` costs more for each new word than the cut does.
    """

    def __init__(self, lang: str) -> None:
        self._zipf = zipf_values(lang)
        self._by_last_letter: dict[str, list[str]] = {}
        for particle in sorted(rules_for(lang).particles, key=len, reverse=True):
            self._by_last_letter.setdefault(particle[-1], []).append(particle)

    def __call__(self, cut_texts: list[list[str]], docs: Sequence[Doc]) -> list[list[str]]:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        return [list(chain.from_iterable(map(self.__getitem__, own))) for own in cut_texts]

    def __missing__(self, piece: str) -> tuple[str, ...]:
        particle = self._particle(unicodedata.normalize("NFC", piece.lstrip().lstrip(PADDING)))
        if not piece.endswith(particle):
            particle = unicodedata.normalize("NFD", particle)
        is_cut = particle and piece.endswith(particle)
        cut = self[piece] = (piece.removesuffix(particle), particle) if is_cut else (piece,)
        return cut

    def _particle(self, word: str) -> str:
        """The longest that leaves a listed word; or else the longest that leaves enough."""
        particles = self._by_last_letter.get(word[-1:])
        if not particles or word in self._zipf or not word.isalnum():
            return ""
        unlisted = ""
        for particle in filter(word.endswith, particles):
            stem = word.removesuffix(particle)
            if stem in self._zipf:
                return particle
            if not unlisted and len(stem) >= _SHORTEST_UNLISTED_STEM:
                unlisted = particle
        return unlisted
