"""Rebuilds the English lexicon, tagger and boundary model. The argument is WordNet's folder."""

import copy
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.util import minibatch
from thinc.api import Adam, fix_random_seed
from tqdm import trange

from spacy_keygames.cli.values import unquoted
from spacy_keygames.util.arrays import Floats, Ints, bounds_of, sigmoid
from spacy_keygames.util.network import build_network, in_context
from spacy_keygames.words import tags
from spacy_keygames.words.kinds import Flag, Tag
from spacy_keygames.words.lexicon import Lexicon
from spacy_keygames.words.resources import Resources, shipped_path
from spacy_keygames.words.scanner import Scanner

from . import boundaries, marks, restyling
from .lexicon import FULL_LOG_USES, count_lexicon, in_steps
from .marks import Sentence
from .texts import GENERAL, SCHOLARLY, documents, taught

CODE_WIDTH, LOWER_WIDTH, UPPER_WIDTH, ENCODER_WIDTH = 14, 40, 32, 128
LARGEST_CODE = 1.95
STRETCHES, STRETCH_LENGTH = 48, 32
TAUGHT_STEPS, TAUGHT_RATE = 9000, 0.006
MARKED_STEPS, MARKED_RATE, MARKED_STRETCHES = 5000, 0.003, 26
WARMUP_STEPS, FOLDS = 200, 2
# The share of even the commonest words that are shown as only their ending.
HIDDEN_SHARE, ALWAYS_KNOWN_USES = 0.02, 5000
# The share of the teacher's sentences of which each restyled copy is made.
RESTYLED = {
    restyling.lower_case: 0.06,
    restyling.speech: 0.12,
    restyling.upper_case: 0.02,
    restyling.without_articles: 0.06,
    restyling.headline: 0.3,
    lambda sentence: restyling.title_case(restyling.headline(sentence)): 0.15,
}
SENTENCES_A_TEXT = 8
CHANCES = ("inside", "joins", "name", "person")


class Examples(NamedTuple):
    """A row for each piece of some texts."""

    entry: Ints
    shapes: Floats
    is_closing: np.ndarray
    # The tags that it may have, as bits, and a 1, 0 or UNKNOWN for each of `CHANCES`.
    tags: Ints
    chances: Ints


def examples_of(texts: Sequence[Sentence], scanner: Scanner) -> Examples:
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
        is_closing = words.facts["length"] == 0
        allowed[is_closing], chances[is_closing] = marks.ANY_TAG, marks.UNKNOWN
        shapes = tags.shapes(words).T.astype(np.float16)
        parts.append(Examples(words.facts["entry"], shapes, is_closing, allowed, chances))
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def teachers_texts() -> Iterator[Sentence]:
    for name in SCHOLARLY | GENERAL:
        sentences, commands = [], []
        for doc in taught(name):
            own = marks.from_teacher(doc)
            yield [word for sentence in own for word in sentence]
            sentences += own
            commands += map(restyling.order, marks.commands(doc, own) if name in GENERAL else ())
        copies = [
            [restyle(each) for each in random.sample(sentences, int(share * len(sentences)))]
            for restyle, share in RESTYLED.items()
        ]
        for restyled in (*copies, commands):
            for several in minibatch(restyled, SENTENCES_A_TEXT):
                yield [word for each in several for word in _spaced(each)]


def _spaced(sentence: Sentence) -> Sentence:
    return [*sentence[:-1], *(word._replace(space=word.space or " ") for word in sentence[-1:])]


def marked_texts(marked: Sequence[str]) -> Iterator[Sentence]:
    for text in map(marks.from_marks, marked):
        restyle = random.choice(
            (restyling.speech, restyling.lower_case, restyling.without_articles)
        )
        yield from (text, text, restyle(text))


class Learner:
    """The tagger, with an encoder that makes each word's code from its vector and its counts.

    Once trained, the encoder's results are stored in the lexicon, and it is not needed again.
    """

    def __init__(self, lexicon: Lexicon, vectors: Floats) -> None:
        self.lexicon = lexicon
        self.words = np.concatenate((lexicon.levels / np.float32(128), vectors / 3), axis=1)
        width = CODE_WIDTH + tags.SHAPE_WIDTH
        lower = [(2 * tags.LOWER_REACH + 1) * width, LOWER_WIDTH]
        upper = [(2 * tags.UPPER_REACH + 1) * LOWER_WIDTH, UPPER_WIDTH, Tag.COUNT + len(CHANCES)]
        self.encoder = build_network([self.words.shape[1], ENCODER_WIDTH, CODE_WIDTH]).initialize()
        self.tagger = tags.Tagger(*(build_network(sizes).initialize() for sizes in (lower, upper)))

    def files(self) -> dict[str, bytes]:
        codes = in_steps(np.clip(self.encoder.predict(self.words), -LARGEST_CODE, LARGEST_CODE))
        lexicon = replace(self.lexicon, codes=codes)
        return {"lexicon": lexicon.to_bytes(), "tagger": self.tagger.to_bytes()}

    def copy(self) -> "Learner":
        twin = copy.copy(self)
        twin.encoder = self.encoder.copy()
        twin.tagger = tags.Tagger(*(network.copy() for network in self.tagger))
        return twin

    def update(self, batch: Examples, optimizer: Adam) -> None:
        entries, row = np.unique(batch.entry, return_inverse=True)
        raw_codes, to_encoder = self.encoder.begin_update(self.words[entries])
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
    lexicon, optimizer = learner.lexicon, Adam()
    is_word = np.array([word[0].isalpha() for word in lexicon.words])
    uses = np.exp(FULL_LOG_USES * lexicon.levels[:, -1].astype(float) / 255)
    hidden_share = is_word * (HIDDEN_SHARE * (uses < ALWAYS_KNOWN_USES) + 1 / (3 + uses))
    ending = np.array([lexicon.ending_entry(word) for word in lexicon.words])
    for step in trange(steps, desc="Training the tagger", disable=None):
        optimizer.learn_rate = rate * min(1 - step / steps, (step + 1) / WARMUP_STEPS)
        parts = [_stretches(*source) for source in sources]
        batch = Examples(*map(np.concatenate, zip(*parts, strict=True)))
        is_hidden = np.random.random(len(batch.entry)) < hidden_share[batch.entry]
        batch.entry[is_hidden] = ending[batch.entry[is_hidden]]
        learner.update(batch, optimizer)
    return learner


def scanner_with(**files: bytes) -> Scanner:
    return Scanner("en", frozenset(STOP_WORDS), Resources(files))


def phrase_f1(scanner: Scanner, texts: Sequence[str]) -> float:
    """How well the tagger alone finds the marked phrases, each exactly."""
    words = scanner.scan([marks.without_marks(text) for text in texts])
    inside = words.tagged.inside > 0.5
    joins = inside & np.roll(inside, -1) & (words.tagged.joins > 0.5)
    first, last = inside & ~np.roll(joins, 1), inside & ~joins
    found = set(zip(words.doc[first], words.start_char[first], words.end_char[last], strict=True))
    wanted = {(doc, *mark) for doc, text in enumerate(texts) for mark in marks.mark_offsets(text)}
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def finish(learner: Learner, taught: Examples) -> dict[str, bytes]:
    """Tunes the taught tagger on the marked texts, and trains the boundary model on top of it."""
    scanner = scanner_with(lexicon=learner.lexicon.to_bytes())

    def tuned(texts: Sequence[str]) -> dict[str, bytes]:
        own = examples_of(list(marked_texts(texts)), scanner)
        sources = [(taught, STRETCHES - MARKED_STRETCHES), (own, MARKED_STRETCHES)]
        return train(learner.copy(), sources, MARKED_STEPS, MARKED_RATE).files()

    marked, dev = ([doc.text for doc in documents("marked", split)] for split in ("train", "dev"))
    # The boundary model must learn how far to trust a tagger that has not seen the text.
    parts = []
    for fold in range(FOLDS):
        others = tuned([text for index, text in enumerate(marked) if index % FOLDS != fold])
        unseen = boundaries.with_uncased_copies(marked[fold::FOLDS])
        parts.append(boundaries.examples_of(unseen, scanner_with(**others)))
    files, model = tuned(marked), boundaries.train_boundaries(parts)
    final = scanner_with(**files)
    alone = phrase_f1(final, dev)
    judged = boundaries.whole_f1(model, boundaries.examples_of(dev, final))
    print(f"F1 for whole phrases on dev: the tagger {alone:.1%}, the boundary model {judged:.1%}.")
    return files | {"boundaries": model.to_bytes()}


def main(wordnet: Path) -> None:
    fix_random_seed(0)
    lexicon, vectors = count_lexicon(wordnet)
    scanner = scanner_with(lexicon=lexicon.to_bytes())
    taught = examples_of([text for text in teachers_texts() if text], scanner)
    learner = train(Learner(lexicon, vectors), [(taught, STRETCHES)], TAUGHT_STEPS, TAUGHT_RATE)
    for name, content in finish(learner, taught).items():
        shipped_path("en", name).write_bytes(content)


if __name__ == "__main__":
    main(Path(unquoted(sys.argv[1])))
