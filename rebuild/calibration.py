"""Fits the scale and the constant of the blend, so that a score is a probability."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from spacy_keygames.candidates.gold import gold_mask
from spacy_keygames.engine.flow import Flow
from spacy_keygames.rankers.learned.model import ConfidenceModel, blended
from spacy_keygames.rankers.learned.ranker import LearnedRanker
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.arrays import Floats
from spacy_keygames.util.batching import batches

# Only the phrases that users see need to be right.
LISTED = 20


def calibrate(
    model: ConfidenceModel, corpora: Sequence[tuple[Flow, Sequence[LabelledText]]]
) -> ConfidenceModel:
    """Minimises the log loss of the scores after the game, with each corpus weighing the same."""
    ranker = LearnedRanker()
    ranker.model = model
    cases = []
    for flow, documents in corpora:
        for batch in batches(documents, lambda document: len(document.text)):
            found = flow.candidates([document.text for document in batch])
            players = found.subset(ranker.shortlisted(found))
            scores = ranker(players)
            listed = players.best(scores, LISTED) & (scores > 0)
            is_gold = gold_mask(players, batch)
            cases.append(
                (players, model.labeller_logits(players), listed, is_gold[listed], len(documents))
            )

    def adjusted(change: Floats) -> ConfidenceModel:
        log_scale, constant = change.reshape(2, -1)
        blend = model.blend * np.exp(log_scale)[:, None]
        blend[:, -1] += constant
        return replace(model, blend=blend)

    def loss(change: Floats) -> float:
        trial, total = adjusted(change), 0.01 * float(change @ change)
        for players, logits, listed, is_gold, size in cases:
            weights = trial.blend_for(players.words.doc_length)[players.doc]
            scores = ranker.play(players, blended(logits, weights))[-1][listed]
            total -= np.log(np.where(is_gold, scores, 1 - scores) + 1e-9).sum() / size
        return total

    return adjusted(minimize(loss, np.zeros(2 * len(model.blend)), method="L-BFGS-B").x.round(3))
