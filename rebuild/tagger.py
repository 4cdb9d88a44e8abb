"""Rebuilds the English lexicon, tagger and boundary model. The argument is WordNet's folder."""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from spacy.util import minibatch
from thinc.api import fix_random_seed

from spacy_keygames.cli.values import unquoted
from spacy_keygames.util.arrays import Floats
from spacy_keygames.words.lexicon import Lexicon
from spacy_keygames.words.resources import shipped_path
from spacy_keygames.words.scanner import Scanner

from . import boundaries, marks, restyling
from .learner import Examples, Learner, examples_of, quantized, scanner_with, train
from .lexicon import FULL_LOG_USES, count_lexicon
from .marks import Sentence
from .texts import GENERAL, SCHOLARLY, documents, taught

STRETCHES = 48
TAUGHT_STEPS, TAUGHT_RATE = 9000, 0.006
MARKED_STEPS, MARKED_RATE, MARKED_STRETCHES = 5000, 0.003, 26
FOLDS = 2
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


def hidden_shares(lexicon: Lexicon) -> Floats:
    is_word = np.array([word[0].isalpha() for word in lexicon.words])
    uses = np.exp(FULL_LOG_USES * lexicon.levels[:, -1].astype(float) / 255)
    return is_word * (HIDDEN_SHARE * (uses < ALWAYS_KNOWN_USES) + 1 / (3 + uses))


def phrase_f1(scanner: Scanner, texts: Sequence[str]) -> float:
    """How well the tagger alone finds the marked phrases, each exactly."""
    words = scanner.scan([marks.without_marks(text) for text in texts])
    inside = words.tagged.inside > 0.5
    joins = inside & np.roll(inside, -1) & (words.tagged.joins > 0.5)
    first, last = inside & ~np.roll(joins, 1), inside & ~joins
    found = set(zip(words.doc[first], words.start_char[first], words.end_char[last], strict=True))
    wanted = {(doc, *mark) for doc, text in enumerate(texts) for mark in marks.mark_offsets(text)}
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def finish(lexicon: Lexicon, learner: Learner, taught: Examples) -> dict[str, bytes]:
    """Tunes the taught tagger on the marked texts, and trains the boundary model on top of it."""
    scanner = scanner_with("en", lexicon=lexicon.to_bytes())

    def tuned(texts: Sequence[str]) -> dict[str, bytes]:
        own = examples_of(list(marked_texts(texts)), scanner, hidden_shares(lexicon))
        sources = [(taught, STRETCHES - MARKED_STRETCHES), (own, MARKED_STRETCHES)]
        done = train(learner.copy(), sources, MARKED_STEPS, MARKED_RATE)
        coded = replace(lexicon, codes=quantized(done.codes(done.words)))
        return {"lexicon": coded.to_bytes(), "tagger": done.tagger.to_bytes()}

    marked, dev = ([doc.text for doc in documents("marked", split)] for split in ("train", "dev"))
    # The boundary model must learn how far to trust a tagger that has not seen the text.
    parts = []
    for fold in range(FOLDS):
        others = tuned([text for index, text in enumerate(marked) if index % FOLDS != fold])
        unseen = boundaries.with_uncased_copies(marked[fold::FOLDS])
        parts.append(boundaries.examples_of(unseen, scanner_with("en", **others)))
    files, model = tuned(marked), boundaries.train_boundaries(parts)
    final = scanner_with("en", **files)
    alone = phrase_f1(final, dev)
    judged = boundaries.whole_f1(model, boundaries.examples_of(dev, final))
    print(f"F1 for whole phrases on dev: the tagger {alone:.1%}, the boundary model {judged:.1%}.")
    return files | {"boundaries": model.to_bytes()}


def main(wordnet: Path) -> None:
    fix_random_seed(0)
    lexicon, vectors = count_lexicon(wordnet)
    scanner = scanner_with("en", lexicon=lexicon.to_bytes())
    taught = examples_of(
        [text for text in teachers_texts() if text], scanner, hidden_shares(lexicon)
    )
    words = np.concatenate((lexicon.levels / np.float32(128), vectors / 3), axis=1)
    learner = train(Learner(words), [(taught, STRETCHES)], TAUGHT_STEPS, TAUGHT_RATE)
    for name, content in finish(lexicon, learner, taught).items():
        shipped_path("en", name).write_bytes(content)


if __name__ == "__main__":
    main(Path(unquoted(sys.argv[1])))
