"""Trains the confidence model on spaCy Examples."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..arrays import Floats, Hashes, Mask, sigmoid, slices
from ..candidates.base import Candidates
from ..evaluation.dataset import LabelledText
from ..evaluation.metrics import Normaliser, normaliser_for
from ..evaluation.scorer import gold_of
from ..flow import Flow, batches
from ..network import build_network
from ..rankers.learned import history
from ..rankers.learned.features import describe
from ..rankers.learned.model import STYLES, ConfidenceModel, blended, by_style
from ..rankers.learned.ranker import LearnedRanker

# Each step draws this many candidates of each document, so that long ones do not dominate.
ROWS_A_DOCUMENT = 64
# The share of rows shown without their history, as phrases from a new field are.
HIDDEN_HISTORY = 0.3
# Keys of `Doc.user_data`: the text of an empty Doc, and whether it opens another training text.
UNTOKENIZED = "spacy_keygames.text"
IS_OPENING = "spacy_keygames.is_opening"
logger = logging.getLogger("spacy")


@dataclass
class Lesson:
    """One document's shortlisted candidates, ready for the network."""

    features: Floats
    keys: Hashes
    is_gold: Mask
    length: int
    style: str | None
    # Whether its labels are in the model's history, and must be taken out of its own features.
    remembered: bool = False
    history_features: Floats | None = None

    def own_history(self) -> history.History:
        keys, origin = np.unique(self.keys, return_inverse=True)
        gold = np.bincount(origin.ravel(), np.tile(self.is_gold, 3), len(keys)) > 0
        return history.History(keys, np.stack((np.ones(len(keys)), gold), axis=1).astype(np.uint32))


def gold_mask(candidates: Candidates, golds: list[LabelledText], normalise: Normaliser) -> Mask:
    """Which candidates the scorer would count as correct."""
    is_gold = np.zeros(len(candidates), bool)
    for gold, rows in zip(golds, slices(candidates.bounds), strict=True):
        forms = frozenset().union(*normalise.gold(gold))
        is_gold[rows] = [normalise(text) in forms for text in candidates.texts(rows)]
    return is_gold


class Trainer:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._ranker = cast(LearnedRanker, flow.ranker)
        self._lessons: dict[Doc, Lesson | None] = {}

    @property
    def model(self) -> ConfidenceModel:
        return self._ranker.model_for(self._flow.lang)

    def initialize(self, examples: Iterable[Example], from_scratch: dict[str, Any] | None) -> None:
        references = list(dict.fromkeys(example.reference for example in examples))
        # `spacy assemble` initializes with an unlabelled document, and changes nothing.
        if not any(gold_of(doc) for doc in references):
            return
        english = from_scratch["english"] if from_scratch else self.model.english
        self._lessons = {}
        self._prepare(references, english)
        lessons = [lesson for lesson in self._lessons.values() if lesson]
        self._check_labels(references, lessons)
        model = self._new_model(lessons[0], **from_scratch) if from_scratch else self._own_model()
        styles = from_scratch["remembered_styles"] if from_scratch else STYLES
        # An opening repeats its paper's labels, so it is not counted, but must not see them.
        counted = []
        for doc, lesson in self._lessons.items():
            if lesson and lesson.style in (None, *styles):
                lesson.remembered = True
                if not doc.user_data.get(IS_OPENING):
                    counted.append(lesson.own_history())
        model.history = model.history.plus(counted)
        self._ranker.model = model

    def update(self, examples: Iterable[Example], dropout: float) -> float:
        """Adds the gradient of the log loss on a batch, and returns that loss."""
        model = self._ranker.model = self._ranker.model or self._own_model()
        references = [example.reference for example in examples]
        self._prepare(references, model.english)
        lessons = [lesson for doc in references if (lesson := self._lessons[doc])]
        if not lessons:
            return 0.0
        inputs, is_gold, weights = map(
            np.concatenate, zip(*map(self._sample, lessons), strict=True)
        )
        inputs[np.random.random(len(inputs)) < HIDDEN_HISTORY, -history.WIDTH :] = 0
        model.network.attrs["dropout_rate"] = dropout
        outputs, backprop = model.network.begin_update(inputs)
        logits = blended(by_style(outputs), weights)
        gradient = weights[:, :-1] * ((sigmoid(logits) - is_gold) / len(inputs))[:, None]
        backprop(np.column_stack((gradient, gradient.sum(axis=1))).astype(np.float32))
        return float(np.logaddexp(0, np.where(is_gold, -logits, logits)).mean())

    def _own_model(self) -> ConfidenceModel:
        """A copy, since the shipped model is shared by every pipeline in the process."""
        return ConfidenceModel.from_bytes(self.model.to_bytes())

    def _new_model(
        self,
        sample: Lesson,
        english: bool,
        hidden: list[int],
        blend: list[list[float]],
        remembered_styles: list[str],
    ) -> ConfidenceModel:
        network = build_network(
            [sample.features.shape[1] + history.WIDTH, *hidden, len(STYLES) + 1]
        )
        constants = np.zeros((len(blend), 1))
        return ConfidenceModel(
            english, network.initialize(), history.History.empty(), np.hstack((blend, constants))
        )

    def _prepare(self, references: list[Doc], english: bool) -> None:
        unseen = [doc for doc in dict.fromkeys(references) if doc not in self._lessons]
        self._lessons |= dict.fromkeys(unseen)
        texts = (doc.user_data.get(UNTOKENIZED) or doc.text for doc in unseen)
        labelled = (
            (doc, gold)
            for doc, text in zip(unseen, texts, strict=True)
            if (gold := gold_of(doc, text))
        )
        for batch in batches(labelled, lambda pair: len(pair[1].text)):
            docs, golds = [doc for doc, _ in batch], [gold for _, gold in batch]
            candidates = self._flow.candidates(docs if any(docs) else [gold.text for gold in golds])
            candidates = candidates.subset(self._ranker.shortlisted(candidates))
            if not len(candidates):
                continue
            features = np.concatenate(describe(candidates, english), axis=1).astype(np.float16)
            keys = history.history_keys(candidates)
            is_gold = gold_mask(candidates, golds, normaliser_for(self._flow.lang))
            for rows in candidates.documents():
                index = candidates.doc[rows.start]
                length = int(candidates.words.doc_length[index])
                lesson = Lesson(
                    features[rows], keys[:, rows], is_gold[rows], length, golds[index].style
                )
                self._lessons[docs[index]] = lesson

    def _check_labels(self, references: list[Doc], lessons: list[Lesson]) -> None:
        given = sum(len(gold.keyphrases) for doc in references if (gold := gold_of(doc)))
        found = sum(int(lesson.is_gold.sum()) for lesson in lessons)
        if not found:
            raise ValueError(
                f"None of the {given} training keyphrases occurs in its text as a candidate. "
                "This method extracts phrases; it cannot learn labels that are absent."
            )
        if unknown := {lesson.style for lesson in lessons} - {None, *STYLES}:
            raise ValueError(f"The field 'style' accepts {', '.join(STYLES)}, not {unknown}.")
        if found < given:
            logger.warning(
                "%d of %d training keyphrases are absent from their texts or are no candidates, "
                "and teach nothing.",
                given - found,
                given,
            )

    def _sample(self, lesson: Lesson) -> tuple[Floats, Mask, Floats]:
        """Some of a lesson's inputs and labels, and the weight of each style in their logits."""
        if lesson.history_features is None:
            counts = self.model.history.of(lesson.keys).astype(np.intp)
            if lesson.remembered:
                counts = np.maximum(counts - lesson.own_history().of(lesson.keys), 0)
                counts[(counts[..., 0] < history.FEWEST_SIGHTINGS) & (counts[..., 1] == 0)] = 0
            lesson.history_features = history.history_features(counts)
        rows = np.random.permutation(len(lesson.is_gold))[:ROWS_A_DOCUMENT]
        inputs = np.concatenate((lesson.features[rows], lesson.history_features[rows]), axis=1)
        if lesson.style is None:
            weights = self.model.blend_for(np.array([lesson.length]))
        else:
            weights = np.eye(len(STYLES) + 1)[[STYLES.index(lesson.style)]]
        return inputs, lesson.is_gold[rows], weights.repeat(len(rows), axis=0)
