"""Fits the scale and the constant of a style's blend, so that a score is a probability."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from spacy_keygames.candidates.gold import gold_mask
from spacy_keygames.engine.flow import Flow
from spacy_keygames.rankers.learned.listing import listed_scores
from spacy_keygames.rankers.learned.model import ConfidenceModel, blended
from spacy_keygames.rankers.learned.ranker import LearnedRanker
from spacy_keygames.rankers.learned.styles import Style
from spacy_keygames.util.arrays import Floats
from spacy_keygames.util.batching import batches

from .texts import documents

# Only the phrases that users see need to be right.
LISTED = 20
MOST_DOCUMENTS = 200
# Keeps a genre or a length that the dev data lacks near to the others.
PULL_TOGETHER = 0.3


def calibrated(style: Style, corpora: dict[str, tuple[Flow, ConfidenceModel]]) -> Style:
    """Minimises the log loss of the scores on these corpora's dev splits, each weighing the same.

    `corpora` gives the flow and the model for each one's language.
    """
    ranker = LearnedRanker()
    cases = []
    for corpus, (flow, model) in corpora.items():
        dev = documents(corpus, "dev")[:MOST_DOCUMENTS]
        for batch in batches(dev, lambda document: len(document.text) // 10):
            found = flow.candidates([document.text for document in batch])
            players = found.subset(ranker.shortlisted(found, style))
            logits = model.labeller_logits(players, style)
            scores = ranker.play(players, model.logits(players, style), style)[-1]
            listed = listed_scores(players, scores, style, ranker.noise_floor) == scores
            listed &= players.best(scores * listed, LISTED)
            cases.append((players, logits, listed, gold_mask(players, batch)[listed], len(dev)))

    def adjusted(change: Floats) -> Style:
        log_scale, constant = change.reshape(2, *style.blend.shape[:2])
        blend = style.blend * np.exp(log_scale)[..., None]
        blend[..., -1] += constant
        return replace(style, blend=blend)

    def loss(change: Floats) -> float:
        trial, total = adjusted(change), PULL_TOGETHER * change.reshape(2, -1).var(axis=1).sum()
        for players, logits, listed, is_gold, size in cases:
            weights = trial.weights(players.words.doc_length, players.words.scholarly)[players.doc]
            scores = ranker.play(players, blended(logits, weights), trial)[-1][listed]
            total -= np.log(np.where(is_gold, scores, 1 - scores) + 1e-9).sum() / size
        return float(total)

    start = np.zeros(2 * style.blend[..., 0].size)
    return adjusted(minimize(loss, start, method="L-BFGS-B", tol=1e-4).x.round(3))
