"""How sure it is that a phrase is commoner in some documents than in others."""

import numpy as np
from scipy.special import xlogy

from spacy_keygames.util.arrays import Floats, Ints, ratio

# Evidence is cut to this many digits, so that rounding noise cannot reorder it.
DIGITS = 6
# Chance alone gives this much evidence about one time in a hundred.
CLEAR = 6.63
# What one document alone says is shown as a finding only where there is nothing else.
FEWEST_DOCUMENTS = 2


def commoner(here: Ints, size: Ints | int, anywhere: Ints, total: int) -> Floats:
    """Dunning's G-squared for phrases in `here` of `size` documents, and `anywhere` of `total`.

    It is negative for a phrase that is rarer here than elsewhere.
    """

    def fit(hits: Ints, trials: Ints | int) -> Floats:
        misses = trials - hits
        return xlogy(hits, ratio(hits, trials)) + xlogy(misses, ratio(misses, trials))

    gain = fit(here, size) + fit(anywhere - here, total - size) - fit(anywhere, total)
    return np.sign(here * total - anywhere * size) * np.round(2 * np.abs(gain), DIGITS)


def growth(counts: Ints, sizes: Ints) -> Floats:
    """The evidence that each phrase has grown, which is negative if it has shrunk.

    `counts` is (periods, phrases). The slope over all periods gives the direction, and the best
    cut of them into an earlier and a later part gives the evidence.
    """
    anywhere, total, times = counts.sum(axis=0), int(sizes.sum()), np.arange(len(sizes))
    direction = np.sign((times * total - times @ sizes) @ counts)
    best = np.zeros(counts.shape[1])
    later, size = anywhere, total
    for period in times[:-1]:
        later, size = later - counts[period], size - sizes[period]
        best = np.maximum(best, direction * commoner(later, size, anywhere, total))
    return direction * best
