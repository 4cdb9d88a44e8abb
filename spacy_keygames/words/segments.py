"""Finds the words that spaces do not separate: those of Chinese, Japanese and Thai."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from itertools import chain, pairwise

import numpy as np
import regex
from spacy import attrs
from spacy.tokens import Doc

from spacy_keygames.util.arrays import Ints, bounds_of, expand, slices

from .characters import INVISIBLE, PADDING, UNSPACED
from .dictionaries import zipf_values
from .languages import rules_for
from .lexicon import Lexicon
from .likeliest_words import SEPARATOR, LikeliestWords
from .particles import ParticleCutter
from .resources import Resources

# Takes each text's pieces, and the Docs if there are any.
Segmenter = Callable[[list[list[str]], Sequence[Doc]], list[list[str]]]

_RUN = regex.compile(rf"[\s{PADDING}]*+([{UNSPACED}])")
# Thai's marks are vowels and tones, which its words are listed with.
_THAI = regex.compile(r"\p{Thai}++")
# Unicode's NFKC writes the vowel "am" in two characters, and word lists in one.
_PARTED_AM, _AM = "\u0e4d\u0e32", "\u0e33"
_THAI_SPACE = re.compile("[ก-๎] {1,2}(?=[ก-๎])")
_CHARACTER = regex.compile(rf"{_PARTED_AM}|\p{{Thai}}|[^{INVISIBLE}][\p{{M}}ﾞﾟ]*+")


def segmenter_for(lang: str, resources: Resources) -> Segmenter | None:
    rules = rules_for(lang)
    if rules.particles:
        return ParticleCutter(lang)
    if rules.needs_segmenting:
        return _RunCutter(lang, resources.load("lexicon", Lexicon.from_bytes))
    return None


class _RunCutter:
    """Cuts each run of an unspaced script at the Doc's tokens, or else by word frequencies."""

    def __init__(self, lang: str, lexicon: Lexicon) -> None:
        self._likeliest = LikeliestWords(zipf_values(lang, "large"), rules_for(lang).longest_word)
        self._lexicon = lexicon

    def __call__(self, cut_texts: list[list[str]], docs: Sequence[Doc]) -> list[list[str]]:
        # All places are those of characters, in the texts laid end to end.
        pieces = list(chain.from_iterable(cut_texts))
        text, edges = "".join(pieces), bounds_of(list(map(len, pieces)))
        text_edges = edges[bounds_of(list(map(len, cut_texts)))]
        run_start, run_end = _runs(pieces, edges)

        has_words = np.zeros(len(cut_texts), bool)
        has_words[: len(docs)] = list(map(_finds_words, docs))
        is_uncut = ~has_words[text_edges.searchsorted(run_start, "right") - 1]
        word_starts = self._likeliest_starts(text, run_start[is_uncut], run_end[is_uncut])
        for index in has_words.nonzero()[0].tolist():
            word_starts.append(text_edges[index] + docs[index].to_array(attrs.IDX).astype(np.intp))

        is_cut, is_inside_a_run = np.zeros((2, len(text) + 1), bool)
        is_inside_a_run[expand(run_start + 1, run_end - run_start - 1)[0]] = True
        for own in word_starts:
            is_cut[own] = is_inside_a_run[own]
        is_cut[edges] = True
        # In Thai a space ends a clause, so it becomes a piece of its own, as a comma is.
        is_cut[np.intersect1d(run_start, _after_thai_spaces(text, text_edges))] = True
        cuts = is_cut.nonzero()[0]
        # Equal words share one string, or a long text would be in memory twice over.
        shared: dict[str, str] = {}
        words = [shared.setdefault(word := text[at:end], word) for at, end in pairwise(cuts.data)]
        return [words[own] for own in slices(cuts.searchsorted(text_edges))]

    def _likeliest_starts(self, text: str, starts: Ints, ends: Ints) -> list[Ints]:
        places = array("i")
        spelt: list[str] = []
        for start, end in zip(starts.data, ends.data, strict=True):
            own_places, characters = _characters(text, start, end)
            places.extend(own_places)
            places.append(end)
            spelt += (characters, SEPARATOR)
        (listed,) = self._lexicon.as_listed(["".join(spelt)])
        return [np.asarray(places)[block] for block in self._likeliest.starts(listed)]


def _runs(pieces: list[str], edges: Ints) -> tuple[Ints, Ints]:
    """The start and end of each piece that is in an unspaced script, without its gap."""
    gaps = np.array([run.start(1) if run else -1 for run in map(_RUN.match, pieces)], np.intp)
    is_run = gaps >= 0
    return (edges[:-1] + gaps)[is_run], edges[1:][is_run]


def _after_thai_spaces(text: str, text_edges: Ints) -> Ints:
    spaces = (_THAI_SPACE.finditer(text, *own) for own in pairwise(text_edges.tolist()))
    return np.fromiter((space.end() for space in chain.from_iterable(spaces)), np.intp)


def _characters(text: str, start: int, end: int) -> tuple[Sequence[int], str]:
    """Where each character starts, and the run with each character and its marks as one."""
    run = text[start:end]
    is_plain = run.isalpha() and unicodedata.is_normalized("NFKC", run)
    if is_plain or (_THAI.fullmatch(run) and _PARTED_AM not in run):
        return range(start, end), run
    found = list(_CHARACTER.finditer(text, start, end))
    composed = (_composed(character[0]) for character in found)
    return [character.start() for character in found], "".join(composed)


def _composed(character: str) -> str:
    if _THAI.match(character):
        return character.replace(_PARTED_AM, _AM)
    return unicodedata.normalize("NFKC", character)[0]


def _finds_words(doc: Doc) -> bool:
    """Whether its tokenizer does more than cut at every character, or at none."""
    longer = (doc.to_array(attrs.LENGTH) > 1).nonzero()[0].tolist()
    if not any(_RUN.match(doc[index].text) for index in longer):
        return False
    in_script = (token for token in doc if _RUN.match(token.text))
    return any(left.idx + len(left) == right.idx for left, right in pairwise(in_script))
