"""Carries what the English labels say of words over to other languages, by their vectors."""

from functools import cache

import numpy as np

from rebuild.learner import scanner_with
from spacy_keygames.rankers.learned.history import ROLES
from spacy_keygames.rankers.learned.model import ConfidenceModel
from spacy_keygames.util.arrays import Floats
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.lexicon import STEPS
from spacy_keygames.words.resources import shipped_resources

from . import subwords

FEWEST_SIGHTINGS, FULL_SIGHTINGS = 5, 60
# Coarse steps compress well, and a ranker needs no finer.
STEP = 0.375


@cache
def _weights() -> Floats:
    resources = shipped_resources(ENGLISH)
    history = resources.load("ranker", ConfidenceModel.from_bytes).history
    scanner = scanner_with(ENGLISH, **resources.contents())
    lexicon = scanner.scan([""]).lexicon
    listed = [at for at, word in enumerate(lexicon.words) if word.isalpha()]
    words = scanner.scan([lexicon.words[at] for at in listed])
    keys = words.facts["key"][words.bounds[:-1]] + np.arange(len(ROLES), dtype=np.uint64)[:, None]
    seen, gold = history.of(keys).sum(axis=2).T
    alone, _, as_last = np.sqrt(gold / (seen + 2))
    wanted = np.column_stack((alone, as_last, lexicon.scholarly[listed] / STEPS))
    trust = np.sqrt(np.minimum(seen[0], FULL_SIGHTINGS) * (seen[0] >= FEWEST_SIGHTINGS))[:, None]
    wanted -= np.average(wanted, axis=0, weights=trust[:, 0] ** 2)
    parts = subwords.parts_of([lexicon.words[at] for at in listed])
    vectors = subwords.word_vectors(parts, subwords.FOR_MEANING).mean
    weights, *_ = np.linalg.lstsq(vectors * trust, wanted * trust)
    return weights / (vectors @ weights).std(axis=0)


def keyness(words: list[list[int]]) -> Floats:
    """(words, 3): how often words like each are key alone, are key as a head, and are scholarly."""
    return (subwords.word_vectors(words, subwords.FOR_MEANING).mean @ _weights() / 2).astype("f")


def rounded(values: Floats) -> Floats:
    return np.rint(np.clip(values, -3 * STEP, 3 * STEP) / STEP) * STEP
