"""Trains the boundary model on the texts in which every noun phrase is marked."""

import random
from collections.abc import Sequence

import numpy as np
from spacy.util import minibatch
from thinc.api import Adam, fix_random_seed

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import BoundaryModel, evidence
from spacy_keygames.candidates.phrases import PlausiblePhrases
from spacy_keygames.util.arrays import Floats, bounds_of, sigmoid
from spacy_keygames.util.features import Features, side_by_side
from spacy_keygames.util.network import build_network
from spacy_keygames.words.kinds import Flag
from spacy_keygames.words.scanner import Scanner

from . import marks

HIDDEN_WIDTH, STEPS, ROWS_A_STEP = 32, 10000, 256
LEARN_RATE, WEIGHT_DECAY, DROPOUT = 0.01, 0.05, 0.1
Examples = tuple[Features, Floats]


def targets(candidates: Candidates, marked: Sequence[str]) -> Floats:
    """(candidates, 2): whether each is whole, and the share of its uses that are well formed."""
    words, start, last = candidates.words, candidates.start, candidates.end - 1
    mark = np.zeros(len(words), np.intp)
    for doc, text in enumerate(marked):
        own = slice(words.bounds[doc], words.bounds[doc + 1])
        for first, end in marks.mark_offsets(text):
            mark[own][(words.end_char[own] > first) & (words.start_char[own] < end)] = (
                own.start + end
            )
    # The "#" of a hashtag is marked with it, and is no part of the phrase.
    mark[words.texts[words.form] == "#"] = mark[words.texts[words.form] == " #"] = 0
    within_one = (mark[start] > 0) & (mark[start] == mark[last])
    opens, closes = mark[start - 1] != mark[start], mark[last + 1] != mark[last]
    breaks = bounds_of(mark != np.roll(mark, -1))
    links = bounds_of((mark == 0) & words.has(Flag.LINK))
    with_of = (breaks[last] - breaks[start] == 2) & (links[last] - links[start] == 1) & closes
    has_sound_edges = (opens | words.is_content[start]) & (closes | words.is_content[last])
    is_whole = candidates.total(within_one & opens & closes) > 0
    well_formed = candidates.total((within_one | with_of) & has_sound_edges) / candidates.count
    return np.column_stack((is_whole, np.maximum(well_formed, is_whole))).astype(np.float32)


def examples_of(marked: Sequence[str], scanner: Scanner) -> Examples:
    values, wanted = [], []
    for batch in minibatch(marked, 100):
        candidates = PlausiblePhrases().proposed(
            scanner.scan(list(map(marks.without_marks, batch)))
        )
        names, own = side_by_side(*evidence(candidates))
        values.append(own)
        wanted.append(targets(candidates, batch))
    return Features(names, np.concatenate(values)), np.concatenate(wanted)


def with_uncased_copies(marked: Sequence[str]) -> list[str]:
    """In lower case, a name must be told by its recurring."""
    return [*marked, *(text.lower() for text in random.sample(marked, len(marked) // 3))]


def train_boundaries(parts: Sequence[Examples]) -> BoundaryModel:
    fix_random_seed(0)
    names = parts[0][0].names
    inputs = np.concatenate([features.values for features, _ in parts])
    wanted = np.concatenate([own for _, own in parts])
    network = build_network([len(names), HIDDEN_WIDTH, wanted.shape[1]]).initialize()
    network.attrs["dropout_rate"] = DROPOUT
    optimizer = Adam(L2=WEIGHT_DECAY, L2_is_weight_decay=True)
    for step in range(STEPS):
        optimizer.learn_rate = LEARN_RATE * (1 - step / STEPS)
        rows = np.random.randint(0, len(inputs), ROWS_A_STEP)
        logits, backprop = network.begin_update(inputs[rows])
        backprop((sigmoid(logits) - wanted[rows]) / ROWS_A_STEP)
        network.finish_update(optimizer)
    return BoundaryModel(names, network)


def whole_f1(model: BoundaryModel, examples: Examples) -> float:
    features, wanted = examples
    found, is_whole = model.network.predict(features.values)[:, 0] > 0, wanted[:, 0] > 0
    return float(2 * (found & is_whole).sum() / (found.sum() + is_whole.sum()))
