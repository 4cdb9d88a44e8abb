"""Trains one tagger on all the treebanks, and then tunes a copy of it for each language."""

from concurrent.futures import Executor
from dataclasses import replace
from itertools import repeat

import numpy as np
from scipy.cluster.vq import vq
from thinc.api import fix_random_seed

from rebuild.learner import Learner, quantized, together, train
from spacy_keygames.util.arrays import Floats, bounds_of
from spacy_keygames.words.languages import ANY_LANGUAGE
from spacy_keygames.words.lexicon import Lexicon

from .any_language import profile_examples, profile_lexicon
from .boundaries import train_shared_boundaries
from .lessons import CHANCES, USES_COLUMN, Lessons, phrased_splits
from .places import path_of
from .treebanks import LANGUAGES

JOINT_STEPS, JOINT_RATE = 12000, 0.006
OWN_STEPS, OWN_RATE = 900, 0.004
ANY_LANGUAGE_STEPS = 2500
TREEBANK_STRETCHES, MARKED_STRETCHES = 36, 12
# A language's words share so many codes, which keeps its lexicon small.
SHARED_CODES, CLUSTERING_ROUNDS = 512, 6


def joint_learner(lessons: dict[str, Lessons]) -> Learner:
    fix_random_seed(0)
    first_rows = bounds_of([len(own.words) for own in lessons.values()])
    treebanks, marked = (
        together(
            [
                examples._replace(entry=examples.entry + first, stand_in=examples.stand_in + first)
                for examples, first in zip(kind, first_rows, strict=False)
            ]
        )
        for kind in zip(*((own.treebank, own.marked) for own in lessons.values()), strict=True)
    )
    learner = Learner(np.concatenate([own.words for own in lessons.values()]), len(CHANCES))
    sources = [(treebanks, TREEBANK_STRETCHES), (marked, MARKED_STRETCHES)]
    train(learner, sources, JOINT_STEPS, JOINT_RATE)
    # Each language brings its own.
    learner.words = learner.words[:0].copy()
    return learner


def ship_own_tagger(lang: str, joint: Learner, lessons: Lessons) -> None:
    fix_random_seed(0)
    learner = joint.copy()
    learner.words = lessons.words
    sources = [(lessons.treebank, TREEBANK_STRETCHES), (lessons.marked, MARKED_STRETCHES)]
    train(learner, sources, OWN_STEPS, OWN_RATE)
    codes = learner.codes(lessons.of_entries.astype(np.float32))
    ship(lang, learner, lessons.lexicon, shared(codes, weights_of(lessons)))


def weights_of(lessons: Lessons) -> Floats:
    """About the root of how often each entry will be met."""
    log_uses, zipf = lessons.of_entries[:, [USES_COLUMN, USES_COLUMN + 1]].astype(np.float32).T
    return np.exp(1.5 * log_uses) + 10**zipf


def shared(codes: Floats, weights: Floats) -> Floats:
    """Each code as the centre of its cluster, by weighted k-means from the weightiest codes."""
    centres = codes[np.argsort(-weights, kind="stable")[:SHARED_CODES]]
    for _ in range(CLUSTERING_ROUNDS):
        cluster, _ = vq(codes, centres)
        sums = np.zeros_like(centres)
        np.add.at(sums, cluster, codes * weights[:, None])
        totals = np.bincount(cluster, weights, len(centres))
        centres[totals > 0] = (sums / np.maximum(totals, 1e-9)[:, None])[totals > 0]
    return centres[vq(codes, centres)[0]]


def ship_tagger_for_any_language(mirror: str) -> None:
    fix_random_seed(0)
    training = ((lang, phrased_splits(lang, mirror)["train"]) for lang in LANGUAGES)
    lexicon = profile_lexicon()
    examples = together([profile_examples(lang, own, lexicon) for lang, own in training])
    learner = Learner(np.eye(len(lexicon.words), dtype=np.float32), len(CHANCES))
    train(learner, [(examples, TREEBANK_STRETCHES)], ANY_LANGUAGE_STEPS, JOINT_RATE)
    ship(ANY_LANGUAGE, learner, lexicon, learner.codes(learner.words))


def ship(lang: str, learner: Learner, lexicon: Lexicon, codes: Floats) -> None:
    path_of(lang, "lexicon").parent.mkdir(parents=True, exist_ok=True)
    path_of(lang, "lexicon").write_bytes(replace(lexicon, codes=quantized(codes)).to_bytes())
    path_of(lang, "tagger").write_bytes(learner.tagger.to_bytes())


def ship_all(lessons: dict[str, Lessons], pool: Executor, mirror: str) -> None:
    for_any_language = pool.submit(ship_tagger_for_any_language, mirror)
    joint = joint_learner(lessons)
    list(pool.map(ship_own_tagger, lessons, repeat(joint), lessons.values()))
    for_any_language.result()
    model = train_shared_boundaries({lang: phrased_splits(lang, mirror)["dev"] for lang in lessons})
    path_of(ANY_LANGUAGE, "boundaries").write_bytes(model.to_bytes())
