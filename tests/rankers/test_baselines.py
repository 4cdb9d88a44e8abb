import itertools
import math
import random

import numpy as np
import pytest

from spacy_keygames import extract
from spacy_keygames.engine.methods import methods
from spacy_keygames.training.frequencies import count_frequencies

NOUNS = "river garden kitchen village teacher doctor window bottle".split()


def scores(text, method, **settings):
    return {phrase.key: phrase.score for phrase in extract(text, method, top_n=None, **settings)}


def pagerank(edges, prior):
    score = prior.copy()
    for _ in range(200):
        score = 0.15 * prior + 0.85 * (score / edges.sum(axis=1)) @ edges
    return score / score.max()


@pytest.mark.parametrize("candidates", ["pke", "ngrams", "noun_runs", "sgrank", "phrases"])
@pytest.mark.parametrize("method", [method for method in methods() if method != "pke_candidates"])
def test_every_ranker_runs_on_any_candidates(method, candidates, text):
    assert {"heat", "gas"} & set(" ".join(scores(text, method, candidates=candidates)).split())


@pytest.mark.parametrize(
    ("method", "window"), [("textrank", 3), ("singlerank", 10), ("positionrank", 10)]
)
def test_word_graphs_agree_with_a_literal_pagerank(method, window):
    nouns = random.Random(0).sample(NOUNS * 5, 40)
    edges, prior = np.zeros((8, 8)), np.zeros(8)
    for (at, word), (later, other) in itertools.combinations(enumerate(nouns), 2):
        if word != other and 2 * (later - at) < window:
            edges[NOUNS.index(word), NOUNS.index(other)] += 1
    for at, word in enumerate(nouns):
        prior[NOUNS.index(word)] += 1 / (2 * at + 2)
    edges += edges.T
    expected = pagerank(
        np.sign(edges) if method == "textrank" else edges,
        prior if method == "positionrank" else np.ones(8),
    )
    found = scores(
        ", ".join(f"the {noun}" for noun in nouns), method, window=window, candidates="noun_runs"
    )
    assert found == pytest.approx(dict(zip(NOUNS, expected, strict=True)), abs=5e-3)


def test_topics_and_the_multipartite_graph():
    text = "The river bank, the garden wall, the river mouth, the doctor."
    names, position, topic = (
        ["river bank", "garden wall", "river mouth", "doctor"],
        [1, 4, 7, 10],
        [0, 1, 0, 2],
    )
    edges = np.array(
        [
            [(topic[i] != topic[j]) / max(abs(position[i] - position[j]), 1) for j in range(4)]
            for i in range(4)
        ]
    )
    members = np.eye(3)[topic]
    by_topic = pagerank(members.T @ edges @ members, np.ones(3))
    assert scores(text, "topicrank") == pytest.approx(
        dict(zip(names[:2] + names[3:], by_topic, strict=True)), abs=1e-6
    )
    edges[:, 0] += 1.1 * math.exp(1 / 2) * edges[:, 2]
    assert scores(text, "multipartiterank") == pytest.approx(
        dict(zip(names, pagerank(edges, np.ones(4)), strict=True)), abs=1e-6
    )


def test_tfidf_and_kpminer(tmp_path):
    (tmp_path / "table").write_bytes(
        count_frequencies(["river bank"] * 3 + ["garden"] * 4).to_bytes()
    )
    text = "river bank, river bank, river, garden, garden, garden"
    river, garden, unseen = math.log2(8 / 3), math.log2(8 / 4), math.log2(8)
    tfidf = scores(text, "tfidf", frequencies=tmp_path / "table")
    assert tfidf["garden"] / tfidf["river bank"] == pytest.approx(3 * garden / (2 * river))
    kpminer = scores(text, "kpminer", frequencies=tmp_path / "table")
    boost = 8 / (2 * 2.3)
    assert "bank" not in kpminer
    assert kpminer["river"] / kpminer["river bank"] == pytest.approx(
        (3 - 2) * river / (2 * unseen * boost)
    )


def test_yake_by_hand():
    # "river" opens both sentences; its two right neighbours differ, and the commonest word occurs twice.
    found = scores("river garden. river kitchen.", "yake")
    frequency = 2 / (np.mean([2, 1, 1]) + np.std([2, 1, 1]))
    relatedness = 1 + (0 + 2 / 2) * 2 / 2
    cost = relatedness * math.log(math.log(3 + 0.5)) / ((frequency + 2 / 2) / relatedness)
    assert found["river"] == pytest.approx(1 / (1 + cost / (2 * (1 + cost))))


def test_embedranks_mmr_variant_spreads_its_picks():
    text = "Breast cancer, lung cancer, skin cancer, colon cancer, and a train station."
    plain, diverse = (
        list(scores(text, "embedrank", mmr=mmr, relevance_weight=0.3)) for mmr in (False, True)
    )
    assert plain[-1] == diverse[1] == "train station"
