"""Replicator dynamics for the two-strategy games of KeyGames (equation 4, Algorithm 1).

It is exact, in signed terms: t = 2 P(K) - 1, c = 2 C - 1, and s = 2 S - 1, the cosine. Under
Payoffs 1.0, a player's payoffs as a key and as a non-key sum to 1 against each opponent, and
differ by s (t_j + c_j) / 2 + c_i (1 - t_j c_j) / 2. Payoffs 2.0 move C_j S F P_j(K) from the
first to the second. Equation 4 multiplies the odds of K by the ratio of the two mean payoffs,
so with v as their difference, it adds artanh(v) to artanh(t).
"""

from typing import NamedTuple

import numpy as np

from spacy_keygames.util.arrays import Floats, bounds_of, slices

# Keeps |v| under 1, where artanh is finite.
_INSIDE = 1 - 1e-6


class Game(NamedTuple):
    """One document's payoff differences, v = constant + left @ right @ t."""

    constant: Floats
    left: Floats
    right: Floats | None


def make_game(confidence: Floats, vectors: Floats, fuzzy: Floats | None = None) -> Game:
    """`vectors` are the players' unit vectors; `fuzzy`, their F, makes it Payoffs 2.0."""
    scale = _INSIDE / len(confidence)
    signed = 2 * confidence - 1
    # Each factor holds the players' vectors, whose products are s, and last their c.
    right = np.concatenate((vectors.T, signed[None]))
    left = right.T * (scale / 2)
    # The terms without t are the mean of s c_j / 2, and c_i / 2.
    constant = left[:, :-1] @ (right[:-1] @ signed) + signed * (_INSIDE / 2)
    # What multiplies t_j is (s - c_i c_j) / 2.
    left[:, -1] *= -1
    # The thin factors keep the cost linear in the players. With few, their product is smaller.
    if fuzzy is None and len(confidence) > 2 * len(right):
        return Game(constant, left, right)
    matrix = left @ right
    if fuzzy is None:
        return Game(constant, matrix, None)
    cosine = right[:-1].T @ right[:-1]
    penalty = (1 + cosine) * fuzzy * (confidence * (scale / 2))
    return Game(constant - penalty.sum(axis=1), matrix - penalty, None)


def play(games: list[Game], iterations: int) -> Floats:
    """(1 + iterations, players): every player's P(K), at the start and after each iteration."""
    constant = np.concatenate([game.constant for game in games])
    signed, advantage, log_odds = np.zeros((3, len(constant)))
    seats = slices(bounds_of([len(game.constant) for game in games]))
    # Each game reads and writes its own seats of the shared arrays, so those change in place.
    steps = [
        (game.left.dot, game.right, signed[seat], advantage[seat])
        for game, seat in zip(games, seats, strict=True)
    ]
    history = np.zeros((1 + iterations, len(constant)))
    for record in history[1:]:
        for apply_left, right, strategies, outcome in steps:
            apply_left(strategies if right is None else right.dot(strategies), out=outcome)
        advantage += constant
        log_odds += np.arctanh(advantage, out=advantage)
        record[:] = np.tanh(log_odds, out=signed)
    return (history + 1) / 2
