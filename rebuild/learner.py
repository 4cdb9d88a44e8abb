"""Trains a tagger, and the encoder that makes each word's code from all that is known of it."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.util import get_lang_class, minibatch
from thinc.api import Adam
from tqdm import trange

from spacy_keygames.util.arrays import Floats, Ints, bounds_of, sigmoid
from spacy_keygames.util.network import build_network, in_context, in_steps
from spacy_keygames.words import lexicon, tags
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Tag
from spacy_keygames.words.resources import Resources
from spacy_keygames.words.scanner import Scanner

from . import marks
from .marks import Sentence

CODE_WIDTH, LOWER_WIDTH, UPPER_WIDTH, ENCODER_WIDTH = 14, 40, 32, 128
LARGEST_CODE = 1.95
STRETCH_LENGTH, WARMUP_STEPS = 32, 200
# The entries of last resort for an unlisted word, without a hyphen and with one.
UNLISTED = ("~", "~-")
CHANCES = ("inside", "joins", "name", "person")


def quantized(values: Floats) -> np.ndarray:
    """In steps of one byte each, as a lexicon holds them."""
    return np.clip(in_steps(values), -127, 127).astype(np.int8)


def bare_lexicon(words: Sequence[str] = (), **fields: Any) -> lexicon.Lexicon:
    """One that knows nothing of its words, with which to scan text before there is a better one."""
    names = [*UNLISTED, lexicon.MARK, lexicon.NAME, lexicon.NOISE, lexicon.NUMBER, *words]
    levels, codes = np.zeros((len(names), 2), np.uint8), np.zeros((len(names), 0), np.int8)
    return lexicon.Lexicon(names, levels, codes, codes, edit=levels[:, 0], **fields)


def scanner_with(lang: str, **files: bytes) -> Scanner:
    files.setdefault("lexicon", bare_lexicon().to_bytes())
    return Scanner(lang, frozenset(get_lang_class(lang).Defaults.stop_words), Resources(files))


class Examples(NamedTuple):
    """A row for each piece of some texts."""

    entry: Ints
    # The entry that it would have if it were unlisted, and how often it is shown as that.
    stand_in: Ints
    hidden_share: Floats
    shapes: Floats
    is_closing: np.ndarray
    # The tags that it may have, as bits, and a 1, 0 or UNKNOWN for each of `CHANCES`.
    tags: Ints
    chances: Ints


def examples_of(texts: Sequence[Sentence], scanner: Scanner, hidden_share: Floats) -> Examples:
    """Scans each text as a user's would be, and labels each piece by the words under it."""
    parts = []
    for batch in minibatch(texts, 200):
        words = scanner.scan(["".join(w.text + w.space for w in text) for text in batch])
        given = [word for text in batch for word in text]
        word_start = bounds_of([len(word.text) + len(word.space) for word in given])
        text_start = word_start[bounds_of(list(map(len, batch)))][words.doc]
        first, last = (
            np.clip(word_start.searchsorted(text_start + at, "right") - 1, 0, len(given) - 1)
            for at in (words.start_char, np.maximum(words.end_char - 1, words.start_char))
        )
        labels = np.array([(w.tags, w.inside, w.joins, w.name, w.person) for w in given], np.int16)
        allowed, chances = labels[last, 0], labels[last, 1:]
        # A piece of several words is in a phrase if either end is: "Windows 11", "COVID-19".
        by_first = (first != last) & (labels[first, 1] > chances[:, 0])
        allowed[by_first], chances[by_first] = (
            labels[first, 0][by_first],
            labels[first, 1:][by_first],
        )
        chances[by_first, 1] = 0
        is_compound = (first != last) & (chances[:, 1] == 1)
        allowed[is_compound] |= marks.NOUNS | 1 << Tag.ADJ | 1 << Tag.MODIFIER
        # An unmarked word may still be a noun ("year", "Friday"), but hardly if it can be a verb.
        is_vague = (chances[:, 0] == 0) & (np.bitwise_count(allowed) > 1)
        allowed[is_vague & ~words.has(Flag.DICTIONARY_VERB)] = marks.ANY_TAG
        parts.append(labelled(words, allowed, chances, hidden_share))
    return together(parts)


def labelled(words: Words, allowed: Ints, chances: Ints, hidden_share: Floats) -> Examples:
    """`hidden_share` has a value for each entry of the lexicon."""
    is_closing, entry = words.is_closing, words.facts["entry"]
    allowed[is_closing], chances[is_closing] = marks.ANY_TAG, marks.UNKNOWN
    entries, row = np.unique(entry, return_inverse=True)
    stand_in = np.array([words.lexicon.stand_in(words.lexicon.words[at]) for at in entries])[row]
    shapes = tags.shapes(words).T.astype(np.float16)
    return Examples(entry, stand_in, hidden_share[entry], shapes, is_closing, allowed, chances)


def together(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


class Learner:
    """The tagger, with an encoder that makes each word's code from its vector and its counts.

    Once trained, the encoder's results are stored in the lexicon, and it is not needed again.
    """

    def __init__(self, words: Floats, n_chances: int = len(CHANCES)) -> None:
        """`words` has what the encoder is told of each entry."""
        self.words = words
        width = CODE_WIDTH + tags.SHAPE_WIDTH
        lower = [(2 * tags.LOWER_REACH + 1) * width, LOWER_WIDTH]
        upper = [(2 * tags.UPPER_REACH + 1) * LOWER_WIDTH, UPPER_WIDTH, Tag.COUNT + n_chances]
        self.encoder = build_network([self.words.shape[1], ENCODER_WIDTH, CODE_WIDTH]).initialize()
        self.tagger = tags.Tagger(*(build_network(sizes).initialize() for sizes in (lower, upper)))

    def codes(self, words: Floats) -> Floats:
        return np.clip(self.encoder.predict(words), -LARGEST_CODE, LARGEST_CODE)

    def copy(self) -> "Learner":
        twin = copy.copy(self)
        twin.encoder = self.encoder.copy()
        twin.tagger = tags.Tagger(*(network.copy() for network in self.tagger))
        return twin

    def update(self, batch: Examples, optimizer: Adam) -> None:
        entries, row = np.unique(batch.entry, return_inverse=True)
        raw_codes, to_encoder = self.encoder.begin_update(self.words[entries].astype(np.float32))
        codes = np.clip(raw_codes, -LARGEST_CODE, LARGEST_CODE)
        inputs = np.concatenate((codes[row], batch.shapes), axis=1, dtype=np.float32)
        hidden, to_lower = self.tagger.lower.begin_update(in_context(inputs, tags.LOWER_REACH))
        is_active = (hidden > 0) & ~batch.is_closing[:, None]
        logits, to_upper = self.tagger.upper.begin_update(
            in_context(hidden * is_active, tags.UPPER_REACH)
        )
        d_hidden = _out_of_context(to_upper(_gradient(logits, batch)), tags.UPPER_REACH) * is_active
        d_inputs = _out_of_context(to_lower(d_hidden), tags.LOWER_REACH)
        order = row.argsort()
        d_codes = np.add.reduceat(d_inputs[order, :CODE_WIDTH], bounds_of(np.bincount(row))[:-1])
        to_encoder(d_codes * ((raw_codes == codes) | (d_codes * codes > 0)))
        for network in (self.encoder, *self.tagger):
            network.finish_update(optimizer)


def _gradient(logits: Floats, batch: Examples) -> Floats:
    """Of the log loss: of any allowed tag being chosen, and of each chance that is known."""
    shares = tags.softmax(np.ascontiguousarray(logits[:, : Tag.COUNT].T)) + 1e-12
    allowed = shares * (batch.tags >> np.arange(Tag.COUNT)[:, None] & 1)
    d_tags = shares - allowed / allowed.sum(axis=0)
    d_chances = (sigmoid(logits[:, Tag.COUNT :]) - batch.chances) * (batch.chances != marks.UNKNOWN)
    return np.concatenate((d_tags.T * 0.7, d_chances), axis=1, dtype=np.float32) / len(logits)


def _out_of_context(gradient: Floats, reach: int) -> Floats:
    """The reverse of `in_context`: each piece gets what flows to it from every window."""
    by_place = gradient.reshape(len(gradient), 2 * reach + 1, -1)
    total = np.zeros((len(gradient) + 2 * reach, by_place.shape[2]), np.float32)
    for place in range(2 * reach + 1):
        total[place : place + len(gradient)] += by_place[:, place]
    return total[reach:-reach]


def _stretches(examples: Examples, how_many: int) -> Examples:
    """Random stretches. The pieces at their ends lack their true neighbours, and teach nothing."""
    starts = np.random.randint(0, len(examples.entry) - STRETCH_LENGTH, how_many)
    rows = (starts[:, None] + np.arange(STRETCH_LENGTH)).ravel()
    drawn = Examples(*(column[rows] for column in examples))
    place = np.arange(len(rows)) % STRETCH_LENGTH
    at_end = np.minimum(place, STRETCH_LENGTH - 1 - place) < tags.LOWER_REACH
    drawn.tags[at_end], drawn.chances[at_end] = marks.ANY_TAG, marks.UNKNOWN
    return drawn


def train(
    learner: Learner, sources: list[tuple[Examples, int]], steps: int, rate: float
) -> Learner:
    """Each step draws so many stretches from each source."""
    optimizer = Adam()
    for step in trange(steps, desc="Training the tagger", disable=None):
        optimizer.learn_rate = rate * min(1 - step / steps, (step + 1) / WARMUP_STEPS)
        batch = together([_stretches(*source) for source in sources])
        is_hidden = np.random.random(len(batch.entry)) < batch.hidden_share
        batch.entry[is_hidden] = batch.stand_in[is_hidden]
        learner.update(batch, optimizer)
    return learner
