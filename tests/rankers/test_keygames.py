import numpy as np
import pytest

from spacy_keygames import extract
from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.rankers.game import make_game, play
from spacy_keygames.rankers.keygames import KeyGames
from spacy_keygames.rankers.position import positional_confidence
from spacy_keygames.util.arrays import unit_rows
from spacy_keygames.util.fuzzy import fuzzy_match
from spacy_keygames.words.scanner import default_scanner


def algorithm_1(C, S, F, iterations):
    """The paper's loops, with the payoffs of its Table 3; Table 2 is the case F = 0."""
    x = [np.array([0.5, 0.5]) for _ in C]
    history = []
    for _ in range(iterations):
        updated = []
        for i in range(len(C)):
            u1, u2 = np.zeros(2), 0.0
            for j in range(len(C)):
                s, f = S[i, j], F[i, j]
                payoff = [
                    [C[j] * s * (1 - f) + (1 - C[j]) * C[i], C[j] * C[i] + (1 - C[j]) * (1 - s)],
                    [
                        C[j] * (1 - s) + (1 - C[j]) * (1 - C[i]) + C[j] * s * f,
                        C[j] * (1 - C[i]) + (1 - C[j]) * s,
                    ],
                ]
                temp = np.array(payoff) @ x[j]
                u2 += x[i] @ temp
                u1 += temp
            updated.append(x[i] * u1 / u2)
        x = updated
        history.append([strategy[0] for strategy in x])
    return np.array(history)


@pytest.mark.parametrize("fuzzy", [False, True])
@pytest.mark.parametrize(("players", "width"), [(1, 3), (5, 8), (14, 3), (20, 2)])
@pytest.mark.parametrize("seed", range(3))
def test_the_game_agrees_with_algorithm_1(seed, players, width, fuzzy):
    rng = np.random.default_rng(seed)
    confidence, vectors = rng.random(players), unit_rows(rng.normal(size=(players, width)))
    match = rng.random((players, players)) if fuzzy else None
    expected = algorithm_1(
        confidence,
        (1 + vectors @ vectors.T) / 2,
        match if fuzzy else np.zeros((players, players)),
        30,
    )
    other = make_game(rng.random(4), unit_rows(rng.normal(size=(4, width))))
    history = play([other, make_game(confidence, vectors, match)], 30)
    assert np.allclose(history[1:, 4:], expected, atol=1e-4)


def test_the_papers_fuzzy_examples():
    pairs = [
        ("lossy transmission", "transmission"),
        ("pade approximation", "rational approximation"),
        ("numerical methods", "transmission lines"),
    ]
    assert [round(fuzzy_match(list(pair))[0, 1]) for pair in pairs] == [100, 84, 34]


def test_confidence_follows_section_5_3():
    text = "Heat pumps and gas boilers. A coal stove, heat pumps, a log fire and heat pumps."
    candidates = PkeCandidates()(default_scanner("en").scan([text]))
    positional = np.array([1 + 1 / 4 + 1 / 6, 1 / 2, 1 / 3, 1 / 5])
    assert np.allclose(positional_confidence(candidates), positional / positional[0])
    ranker = KeyGames(position_weight=0.5)
    vectors = ranker.phrase_vectors(candidates)
    thematic = ((1 + vectors @ vectors[:2].T) / 2).sum(axis=1)
    assert np.allclose(
        ranker.confidence(candidates, vectors),
        (thematic / thematic.max() + positional / positional[0]) / 2,
    )


def test_keys_only_gives_a_short_text_a_short_list(text):
    everything, keys = (
        extract(text, "keygames", top_n=None, keys_only=only) for only in (False, True)
    )
    assert 0 < len(keys) < len(everything)
    assert set(keys) < set(everything)


def test_payoffs_2_hold_back_lookalikes():
    text = "Transmission lines and lossy transmission lines need a circuit simulator, grid points and port voltages."
    plain, plus = (
        {p.key: p.score for p in extract(text, method)} for method in ("keygames", "keygames_plus")
    )
    assert plus["lossy transmission line"] < plain["lossy transmission line"] - 0.01
