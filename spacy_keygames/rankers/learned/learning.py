"""How the confidence model learns from labelled texts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.util.arrays import Floats, Hashes, Mask, sigmoid
from spacy_keygames.util.features import Features, joined

from . import history
from .model import ConfidenceModel, blended, by_labeller, features_of
from .styles import Style

# Each step draws this many candidates of each document, so that long ones do not dominate.
ROWS_A_DOCUMENT = 64
# The share of rows shown without their history, as phrases from a new field are.
HIDDEN_HISTORY = 0.3
_LARGEST_FEATURE = 1000
_SAMPLES_TO_CHOOSE_BY = 500
_HISTORY_NAMES = tuple(f"{history.GROUP}.{name}" for name in history.NAMES)


@dataclass
class Sample:
    """One document's shortlisted candidates, ready for the network."""

    features: Features
    keys: Hashes
    is_gold: Mask
    length: int
    scholarly: float
    # The same for any copy of the document that has the same words and labels.
    fingerprint: int
    # The output that it trains. With none, it trains the blend.
    labeller: int | None = None
    # Where in the history its labels are counted.
    channel: int = 0
    _recalled: tuple[history.History, Floats] | None = field(default=None, repr=False)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.features.names + _HISTORY_NAMES

    def weights(self, style: Style) -> Floats:
        """(1, labellers + 1): the weight of each output in the logit that it trains."""
        if self.labeller is not None:
            return np.eye(1, style.blend.shape[-1], self.labeller)
        return style.weights(np.array([self.length]), np.array([self.scholarly]))

    def own_history(self) -> history.History:
        return history.History.of_document(self.keys, self.is_gold, self.channel)

    def history_values(self, model: ConfidenceModel) -> Floats:
        """What the other documents say. Shown its own labels, the model would only copy them."""
        if self._recalled is None or self._recalled[0] is not model.history:
            is_counted = self.fingerprint in model.remembered
            own = self.own_history() if is_counted else history.History()
            counts = model.history.of_others(self.keys, own)
            self._recalled = model.history, history.history_features(counts).values
        return self._recalled[1]


def make_samples(
    candidates: Candidates, is_gold: Mask, groups: Sequence[str], has_former_keys: bool
) -> list[Sample]:
    words = candidates.words
    by_group = features_of(candidates, groups)
    for group, features in by_group.items():
        if not _is_usable(features, len(candidates)):
            raise ValueError(
                f"The feature group '{group}' must return `named(...)` arrays that each have "
                "one finite number, of about -5 to 5, for every candidate."
            )
    names, values = joined(by_group)
    keys = history.history_keys(candidates, has_former_keys)
    samples = []
    for rows in candidates.documents():
        doc = candidates.doc[rows.start]
        own = slice(words.bounds[doc], words.bounds[doc + 1])
        spelling = words.facts["key"][own][words.is_content[own]]
        labels = candidates.key[rows][is_gold[rows]]
        digest = hashlib.blake2b(spelling.tobytes() + labels.tobytes(), digest_size=8).digest()
        features = Features(names, values[rows].astype(np.float16))
        length, scholarly = int(words.doc_length[doc]), float(words.scholarly[doc])
        samples.append(
            Sample(
                features, keys[:, rows], is_gold[rows], length, scholarly, int.from_bytes(digest)
            )
        )
    return samples


def _is_usable(features: object, n_candidates: int) -> bool:
    if not isinstance(features, Features) or len(features.values) != n_candidates:
        return False
    return bool((np.abs(features.values) < _LARGEST_FEATURE).all())


def remember(model: ConfidenceModel, samples: Sequence[Sample]) -> ConfidenceModel:
    """The model with these documents' labels in its history, each document counted once."""
    new = {each.fingerprint: each for each in samples if each.fingerprint not in model.remembered}
    counted = model.history.plus([sample.own_history() for sample in new.values()])
    return replace(model, history=counted, remembered=model.remembered.union(new))


def best_style(model: ConfidenceModel, samples: Sequence[Sample]) -> str:
    """The style that puts the most gold keyphrases among as many as each document has."""
    hits = dict.fromkeys(model.styles, 0)
    for sample in samples[:_SAMPLES_TO_CHOOSE_BY]:
        values = np.concatenate((sample.features.values, sample.history_values(model)), axis=1)
        inputs = Features(sample.feature_names, values).select(model.features)
        logits = by_labeller(model.network.predict(inputs))
        for name, style in model.styles.items():
            ranking = (-blended(logits, sample.weights(style))).argsort(kind="stable")
            hits[name] += int(sample.is_gold[ranking[: sample.is_gold.sum()]].sum())
    return max(hits, key=hits.__getitem__)


def add_gradient(
    model: ConfidenceModel, style: Style, samples: Sequence[Sample], dropout: float
) -> float:
    """Adds the gradient of the log loss on some of each sample's rows, and returns that loss."""
    drawn = [_draw(model, style, sample) for sample in samples]
    own, recalled, is_gold, weights = map(np.concatenate, zip(*drawn, strict=True))
    recalled[np.random.random(len(recalled)) < HIDDEN_HISTORY] = 0
    features = Features(samples[0].feature_names, np.concatenate((own, recalled), axis=1))
    model.network.attrs["dropout_rate"] = dropout
    outputs, backprop = model.network.begin_update(features.select(model.features))
    logits = blended(by_labeller(outputs), weights)
    to_labellers = weights[:, :-1] * ((sigmoid(logits) - is_gold) / len(logits))[:, None]
    to_shared_output = to_labellers.sum(axis=1)
    backprop(np.column_stack((to_labellers, to_shared_output)).astype(np.float32))
    return float(np.logaddexp(0, np.where(is_gold, -logits, logits)).mean())


def _draw(
    model: ConfidenceModel, style: Style, sample: Sample
) -> tuple[Floats, Floats, Mask, Floats]:
    """Some rows' features, history and labels, and the weight of each output in their logits."""
    rows = np.random.permutation(len(sample.is_gold))[:ROWS_A_DOCUMENT]
    return (
        sample.features.values[rows],
        sample.history_values(model)[rows],
        sample.is_gold[rows],
        sample.weights(style).repeat(len(rows), axis=0),
    )
