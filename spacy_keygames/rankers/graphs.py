"""Graph kernels: edges from the distance between occurrences, and PageRank."""

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints, ratio

_BLOCK = 128
# After this many steps, at a damping of 0.85, under 0.2% of a score is left to settle.
_STEPS = 40


def distance_sums(position: Ints, node: Ints, n_nodes: int, by_distance: Floats) -> Floats:
    """(weightings, nodes, nodes): sums `by_distance[w, d]` over the pairs of occurrences that
    are d words apart. Its last column is for all greater distances, and must be 0."""
    order = position.argsort(kind="stable")
    position, node = position[order], node[order]
    reach = by_distance.shape[1] - 1
    sums = np.zeros((len(by_distance), n_nodes * n_nodes))
    # Each block of occurrences meets only the later ones within reach, so the cost is linear.
    for first in range(0, len(position), _BLOCK):
        rows = slice(first, first + _BLOCK)
        columns = slice(first, position.searchsorted(position[rows][-1] + reach))
        distance = (position[columns] - position[rows, None]).ravel()
        pair = (node[rows, None] * n_nodes + node[columns]).ravel()
        for total, weights in zip(sums, by_distance, strict=True):
            # Clipping sends the pairs in reverse order to distance 0, which weighs nothing.
            np.add.at(total, pair, weights.take(distance, mode="clip"))
    square = sums.reshape(-1, n_nodes, n_nodes)
    square = square + square.transpose(0, 2, 1)
    diagonal = np.arange(n_nodes)
    square[:, diagonal, diagonal] = 0
    return square


def padded_weights(weights: Floats) -> Floats:
    """The weights of distances 1 to n, as `distance_sums` takes them."""
    return np.concatenate(([0.0], weights, [0.0]))


def dense_pagerank(weights: Floats, damping: float) -> Floats:
    """The exact solution of S = (1 - d) + d W'S, with each node's outgoing weights summing to 1."""
    system = ratio(weights, weights.sum(axis=1)[:, None]).T * -damping
    system.flat[:: len(system) + 1] += 1
    return np.linalg.solve(system, np.full(len(system), 1 - damping))


def sparse_pagerank(
    source: Ints, target: Ints, weight: Floats, prior: Floats, damping: float
) -> Floats:
    """PageRank over a list of edges, which may hold the graphs of many texts.

    The steps are fixed in number, so that no text waits on the convergence of another.
    """
    from scipy.sparse import csr_array

    share = damping * weight / np.bincount(source, weight, len(prior))[source]
    transitions = csr_array((share, (target, source)), shape=(len(prior), len(prior)))
    scores, restart = prior, (1 - damping) * prior
    for _ in range(_STEPS):
        scores = transitions @ scores + restart
    return scores
