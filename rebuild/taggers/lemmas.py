"""Learns the lemma that each word has when it is a noun or an adjective.

A lemma is an edit of the word. The endings of a treebank's words suggest edits, and a small model
chooses among them by whether the lemma, and the other forms that it would have, are real words.
"""

import zlib
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache
from itertools import islice, takewhile
from math import inf, log
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from spacy_keygames.util.arrays import Floats

LONGEST_ENDING, LONGEST_FRONT = 6, 4
# An edit is regular once this many words have it.
FEWEST_WORDS = 3
CHOICES, FOLDS, FORMS_A_LEMMA = 8, 5, 12
MOST_EXAMPLES, MOST_ADDED = 6000, 2
OWN_WORD_LEAD, IRREGULAR_SHARE = 0.5, 0.002
AGREEMENT_ROUNDS, SPARE_VOTES = 4, 0.3
_SHIFT_REACH = 5
_SHORTEST_LEMMA, _LEAST_CHANCE, _WEIGHT_DECAY = 2, 1e-3, 0.3


class Edit(NamedTuple):
    front: str
    back: str
    ending: str
    # A letter near the end of the stem that changes, and its replacement: "äa" for "Räder".
    shift: str = ""

    def fits(self, word: str) -> bool:
        if not (word.startswith(self.front) and word.endswith(self.back)):
            return False
        stem = word[len(self.front) : len(word) - len(self.back)]
        is_long_enough = stem and len(stem) + len(self.ending) >= _SHORTEST_LEMMA
        return self == NO_EDIT or bool(is_long_enough and self.shift[:1] in stem[-_SHIFT_REACH:])

    def apply(self, word: str) -> str:
        return (
            _shifted(word[len(self.front) : len(word) - len(self.back)], self.shift) + self.ending
        )

    def undo(self, lemma: str) -> str:
        return self.front + _shifted(lemma.removesuffix(self.ending), self.shift[::-1]) + self.back


NO_EDIT = Edit("", "", "")


def _shifted(stem: str, shift: str) -> str:
    return shift[1].join(stem.rsplit(shift[0], 1)) if shift else stem


def edit_between(word: str, lemma: str, at_front: bool) -> Edit | None:
    """One with no shift. None where the lemma starts otherwise than the word."""
    start = 0
    if at_front:
        start, in_lemma, _ = SequenceMatcher(None, word, lemma).find_longest_match()
        start = max(start - in_lemma, 0)
    kept = _shared_start(word[start:], lemma)
    return Edit(word[:start], word[start + kept :], lemma[kept:]) if kept else None


def _general_edit(word: str, lemma: str, at_front: bool) -> Edit | None:
    """With a shift, if the two agree again after the first letter in which they differ."""
    edit = edit_between(word, lemma, at_front)
    if edit and (kept := _shared_start(edit.back[1:], edit.ending[1:])):
        shift = edit.back[0] + edit.ending[0]
        general = Edit(edit.front, edit.back[kept + 1 :], edit.ending[kept + 1 :], shift)
        if general.fits(word) and general.apply(word) == lemma:
            return general
    return edit


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _as_shares(odds: dict[str, float]) -> dict[str, float]:
    total = sum(odds.values())
    return {lemma: own / total for lemma, own in odds.items()}


def _agree(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


class _Endings:
    """The chance of each edit given a word's letters, with Witten-Bell smoothing."""

    def __init__(self, examples: list[tuple[str, Edit]], at_front: bool) -> None:
        self._at_front = at_front
        self._counts: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for word, edit in examples:
            for outline in self._outlines(word):
                self._counts[outline][edit] += 1
        self._chances = cache(self._smoothed)

    def _outlines(self, word: str) -> list[tuple[str, str]]:
        """Each shows one letter more than the one before."""
        if self._at_front:
            sizes = [((size + 1) // 2, size // 2) for size in range(2 * LONGEST_FRONT)]
        else:
            sizes = [(0, size) for size in range(LONGEST_ENDING + 1)]
        return [(word[:a], word[len(word) - b :]) for a, b in sizes if a + b <= len(word)]

    def _smoothed(self, outlines: tuple[tuple[str, str], ...]) -> dict[Edit, float]:
        counts = self._counts[outlines[-1]]
        trust = counts.total() / (counts.total() + len(counts)) if len(outlines) > 1 else 1
        shorter = self._chances(outlines[:-1]) if len(outlines) > 1 else {}
        front, back = outlines[-1]
        chances = Counter(
            {
                edit: (1 - trust) * chance
                for edit, chance in shorter.items()
                if _agree(edit.front, front) and _agree(edit.back[::-1], back[::-1])
            }
        )
        chances.update({edit: trust * uses / counts.total() for edit, uses in counts.items()})
        return dict(chances.most_common(3 * CHOICES))

    def likeliest(self, word: str) -> dict[Edit, float]:
        seen = tuple(filter(self._counts.__contains__, self._outlines(word)))
        fitting = (pair for pair in self._chances(seen).items() if pair[0].fits(word))
        return {NO_EDIT: 0.0} | dict(islice(fitting, CHOICES - 1))


class Lemmatizer:
    def __init__(self, lemmas: dict[str, str], zipf: dict[str, float], at_front: bool) -> None:
        """`lemmas` has each of the treebank's nouns and adjectives."""
        self._zipf, self._at_front = zipf, at_front
        edits = {word: _general_edit(word, lemma, at_front) for word, lemma in lemmas.items()}
        self._examples = len(edits)
        uses = self._uses = Counter(edits.values())
        examples = [
            (word, edit) for word, edit in edits.items() if edit and uses[edit] >= FEWEST_WORDS
        ]
        self._known = dict.fromkeys(lemmas.values(), NO_EDIT) | {
            word: edit
            for word, edit in edits.items()
            # Some treebanks spell out abbreviations.
            if edit and len(edit.ending) <= len(edit.back) + MOST_ADDED
        }
        self._paradigms: dict[str, Counter[Edit]] = defaultdict(Counter)
        for word, edit in examples:
            for size in (1, 2, 3):
                self._paradigms[lemmas[word][-size:]][edit] += edit != NO_EDIT
        self._paradigm = cache(self._usual_forms)
        self._support = cache(self._share_attested)
        self._endings = _Endings(examples, at_front)
        self._weights = self._fitted(examples)

    def edits(self, words: list[str]) -> list[Edit]:
        """The forms of a word must agree, so each leans toward the lemmas that others choose."""
        own_chances = {word: self._chances(word) for word in words}
        chances = own_chances
        for _ in range(AGREEMENT_ROUNDS):
            votes: dict[str, float] = defaultdict(float)
            for own in chances.values():
                for lemma, chance in own.items():
                    votes[lemma] += chance
            chances = {
                word: _as_shares(
                    {
                        lemma: chance * (SPARE_VOTES + votes[lemma] - chances[word][lemma])
                        for lemma, chance in own.items()
                    }
                )
                for word, own in own_chances.items()
            }
        chosen = {word: max(own, key=own.__getitem__) for word, own in chances.items()}
        # A guess that has a lemma of its own goes on to that.
        lemmas = (
            lemma if word in self._known else chosen.get(lemma, lemma)
            for word, lemma in chosen.items()
        )
        return [
            edit_between(word, lemma, self._at_front) or NO_EDIT
            for word, lemma in zip(words, lemmas, strict=True)
        ]

    def _stands_apart(self, word: str, edit: Edit) -> bool:
        """An irregular form that is far commoner than its lemma is a word itself, as "data" is."""
        lead = self._zipf.get(word, 0) - self._zipf.get(edit.apply(word), inf)
        is_irregular = self._uses[edit] < IRREGULAR_SHARE * self._examples
        return lead >= OWN_WORD_LEAD and is_irregular and bool(edit.ending)

    def _chances(self, word: str) -> dict[str, float]:
        """Of each lemma that the word may have."""
        if word in self._known:
            edits, odds = [self._known[word]], [1.0]
        else:
            edits, evidence = self._evidence(word, self._endings)
            odds = np.exp(np.array(evidence) @ self._weights).tolist()
        by_lemma: dict[str, float] = defaultdict(float)
        for edit, own in zip(edits, odds, strict=True):
            by_lemma[word if self._stands_apart(word, edit) else edit.apply(word)] += own
        return _as_shares(by_lemma)

    def _fitted(self, examples: list[tuple[str, Edit]]) -> Floats:
        """Each example is judged by the endings of the words of other lemmas."""
        folds = [zlib.crc32(edit.apply(word).encode()) % FOLDS for word, edit in examples]
        rows, answers = [], []
        for fold in range(FOLDS):
            endings = _Endings(
                [e for e, own in zip(examples, folds, strict=True) if own != fold], self._at_front
            )
            unseen = [e for e, own in zip(examples, folds, strict=True) if own == fold]
            for word, edit in unseen[:: len(examples) // MOST_EXAMPLES + 1]:
                edits, evidence = self._evidence(word, endings)
                if edit in edits:
                    rows.append(evidence + [[np.nan] * len(evidence[0])] * (CHOICES - len(edits)))
                    answers.append(edits.index(edit))
        table = np.array(rows)
        is_choice, table = ~np.isnan(table[..., 0]), np.nan_to_num(table)
        chosen = table[np.arange(len(table)), answers].sum(axis=0)

        def loss(weights: Floats) -> tuple[float, Floats]:
            scores = np.where(is_choice, table @ weights, -np.inf)
            total = logsumexp(scores, axis=1)
            expected = np.einsum("ij,ijk->k", np.exp(scores - total[:, None]), table)
            value = total.sum() - chosen @ weights + _WEIGHT_DECAY * weights @ weights
            return value, expected - chosen + 2 * _WEIGHT_DECAY * weights

        return minimize(loss, np.zeros(table.shape[-1]), jac=True, method="L-BFGS-B").x

    def _evidence(self, word: str, endings: _Endings) -> tuple[list[Edit], list[list[float]]]:
        chances, own_zipf = endings.likeliest(word), self._zipf.get(word, 0)
        total, rows = sum(chances.values()) + _LEAST_CHANCE, []
        for edit, chance in chances.items():
            lemma, is_edited = edit.apply(word), edit != NO_EDIT
            zipf, support = self._zipf.get(lemma, 0), self._support(lemma)
            lead = zipf - own_zipf if zipf and own_zipf else 0
            rows.append(
                [
                    log(chance / total + _LEAST_CHANCE),
                    chance / total,
                    is_edited,
                    is_edited * own_zipf / 3,
                    is_edited * (zipf > 0),
                    is_edited * (zipf == 0) * own_zipf,
                    min(lead, 0),
                    min(max(lead, 0), 1),
                    max(lead - 1.5, 0),
                    support,
                    log(support + 0.05),
                    is_edited * support,
                    len(lemma) < 4,
                    bool(edit.shift),
                    bool(edit.shift) * (zipf > 0),
                    bool(edit.shift) * min(lead, 0),
                ]
            )
        return list(chances), rows

    def _share_attested(self, lemma: str) -> float:
        """Of the forms that lemmas with its ending have, each weighed by how usual it is."""
        forms = self._paradigm(lemma[-3:])
        return sum(share for edit, share in forms if edit.undo(lemma) in self._zipf)

    def _usual_forms(self, ending: str) -> list[tuple[Edit, float]]:
        paradigms = (self._paradigms[ending[-size:]] for size in (3, 2, 1))
        paradigm = next((own for own in paradigms if own.total() >= FORMS_A_LEMMA), Counter())
        forms = [
            (edit, uses)
            for edit, uses in paradigm.most_common(FORMS_A_LEMMA)
            if ending.endswith(edit.ending[-3:])
        ]
        total = sum(uses for _, uses in forms) + 1
        return [(edit, uses / total) for edit, uses in forms]
