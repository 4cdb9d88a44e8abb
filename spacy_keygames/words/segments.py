"""Finds the words that spaces do not separate: in Chinese and Japanese, and Korean's particles."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

import regex
from spacy.tokens import Doc

from .characters import INVISIBLE, PADDING, UNSPACED
from .dictionaries import MOST_ZIPF, UNLISTED_ZIPF, zipf_values
from .languages import rules_for
from .lexicon import Lexicon
from .resources import Resources

# Takes a text's pieces, and its Doc if it has one.
Segmenter = Callable[[list[str], Doc | None], list[str]]

_RUN = regex.compile(rf"[\s{PADDING}]*+([{UNSPACED}])")
_CHARACTER = regex.compile(rf"[^{INVISIBLE}][\p{{M}}ﾞﾟ]*+")
# A loan word that no list has is one word, and so is a run of a script that has no list.
_UNLISTED_WORD = regex.compile(r"[\p{Katakana}ー]{2,}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{2,}")
_LONGEST_ENTRY = 6
# Rarer than any word of wordfreq's large lists.
_UNLISTED_CHARACTER = 0.5
_SHORTEST_UNLISTED_STEM = 2
_REMEMBERED_WORDS = 50_000


def segmenter_for(lang: str, resources: Resources) -> Segmenter | None:
    rules = rules_for(lang)
    if rules.particles:
        return _ParticleCutter(lang)
    if rules.needs_segmenting:
        return _RunCutter(lang, resources.load("lexicon", Lexicon.from_bytes))
    return None


class _RunCutter:
    """Cuts each run of an unspaced script at the Doc's tokens, or else by word frequencies."""

    def __init__(self, lang: str, lexicon: Lexicon) -> None:
        self._zipf = zipf_values(lang, "large")
        self._lexicon = lexicon
        # By its last two characters, how long a listed word can be. Most pairs end none.
        by_length = sorted((word for word in self._zipf if len(word) <= _LONGEST_ENTRY), key=len)
        self._longest_ending_in = {word[-2:]: len(word) for word in by_length}

    def __call__(self, pieces: list[str], doc: Doc | None) -> list[str]:
        token_starts = _word_starts(doc) if doc is not None else set()
        result = []
        offset = 0
        for piece in pieces:
            match = _RUN.match(piece)
            if match is None:
                result.append(piece)
            else:
                first = match.start(1)
                if token_starts:
                    cuts = [
                        at for at in range(first + 1, len(piece)) if offset + at in token_starts
                    ]
                else:
                    cuts = sorted(self._likeliest_cuts(piece, first))
                result += [piece[start:end] for start, end in pairwise([0, *cuts, len(piece)])]
            offset += len(piece)
        return result

    def _likeliest_cuts(self, piece: str, first: int) -> Iterator[int]:
        """The cuts that make the words likeliest, each word taken on its own."""
        places, run = _characters(piece, first)
        (run,) = self._lexicon.as_listed([run])
        unlisted_sizes = {word.end(): len(word[0]) for word in _UNLISTED_WORD.finditer(run)}
        zipf, longest_ending_in = self._zipf, self._longest_ending_in
        # For each length of the run's start: its best log probability, and its last word's size.
        best = [0.0]
        sizes = [0]
        for end in range(1, len(run) + 1):
            size = unlisted_sizes.get(end, 1)
            unlisted = UNLISTED_ZIPF if size > 1 else _UNLISTED_CHARACTER
            score = best[end - size] + unlisted
            longest = longest_ending_in.get(run[end - 2 : end], 1)
            for other in range(1, (longest if longest < end else end) + 1):
                frequency = zipf.get(run[end - other : end])
                if frequency and best[end - other] + frequency > score:
                    score, size = best[end - other] + frequency, other
            best.append(score - MOST_ZIPF)
            sizes.append(size)
        end = len(run) - sizes[-1]
        while end > 0:
            yield places[end]
            end -= sizes[end]


def _characters(piece: str, first: int) -> tuple[Sequence[int], str]:
    """Where each character starts, and the run with each character and its marks as one."""
    run = piece[first:]
    if run.isalpha() and unicodedata.is_normalized("NFKC", run):
        return range(first, len(piece)), run
    found = list(_CHARACTER.finditer(piece, first))
    composed = (unicodedata.normalize("NFKC", character[0])[0] for character in found)
    return [character.start() for character in found], "".join(composed)


def _word_starts(doc: Doc) -> set[int]:
    """Where the tokens begin; or nowhere, if the tokenizer cuts at every character or at none."""
    in_script = [token for token in doc if _RUN.match(token.text)]
    cuts_runs = any(left.idx + len(left) == right.idx for left, right in pairwise(in_script))
    keeps_words = any(len(token) > 1 for token in in_script)
    return {token.idx for token in doc} if cuts_runs and keeps_words else set()


class _ParticleCutter(dict[str, tuple[str, ...]]):
    """Cuts the particle from the end of a word. wordfreq lists words without their particles.

    It is its own cache, since `lru_cache` costs more for each new word than the cut does.
    """

    def __init__(self, lang: str) -> None:
        self._zipf = zipf_values(lang)
        self._by_last_letter: dict[str, list[str]] = {}
        for particle in sorted(rules_for(lang).particles, key=len, reverse=True):
            self._by_last_letter.setdefault(particle[-1], []).append(particle)

    def __call__(self, pieces: list[str], doc: Doc | None) -> list[str]:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        return list(chain.from_iterable(map(self.__getitem__, pieces)))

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
