import math
import random

import pytest

from spacy_keygames import extract
from spacy_keygames.training.frequencies import count_frequencies

NOUNS = "pump grid cell wall roof lamp desk door pipe wire tank coil".split()


def literal_sgrank(words, document_frequency, n_docs, shortlist, cutoff, window):
    """Equations 1 to 5, term by term."""
    places = {}
    for start in range(len(words)):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            if "the" not in words[start:end]:
                places.setdefault(" ".join(words[start:end]), []).append(start + 1)
    idf = {
        term: math.log2((n_docs + 1) / (1 if " " in term else document_frequency[term]))
        for term in places
    }
    top = sorted(places, key=lambda term: -len(places[term]) * idf[term])[:shortlist]
    weight = {}
    for term in top:
        subsumed = sum(
            len(places[other]) for other in top if other != term and f" {term} " in f" {other} "
        )
        position = math.log(cutoff / places[term][0])
        weight[term] = (
            max(len(places[term]) - subsumed, 0) * idf[term] * max(position, 0) * len(term.split())
        )
    nodes = [term for term in top if weight[term] > 0]
    edge = {}
    for i in nodes:
        for j in nodes:
            near = [
                abs(a - b)
                for a in places[i]
                for b in places[j]
                if i != j and 0 < abs(a - b) < window
            ]
            edge[i, j] = (
                sum(math.log(window / d) for d in near) / max(len(near), 1) * weight[i] * weight[j]
            )
    outgoing = {j: sum(edge[j, k] for k in nodes) for j in nodes}
    score = dict.fromkeys(nodes, 1.0)
    for _ in range(150):
        score = {
            i: 0.15 + 0.85 * sum(edge[j, i] * score[j] / outgoing[j] for j in nodes if edge[j, i])
            for i in nodes
        }
    return {term: value / max(score.values()) for term, value in score.items()}


@pytest.mark.parametrize("seed", range(8))
def test_sgrank_agrees_with_the_papers_equations(seed, tmp_path):
    rng = random.Random(seed)
    background = [rng.sample(NOUNS, rng.randint(1, 8)) for _ in range(30)]
    (tmp_path / "table").write_bytes(count_frequencies(map(", ".join, background)).to_bytes())
    frequency = {noun: sum(noun in document for document in background) for noun in NOUNS}
    words = rng.choices([*NOUNS, *["the"] * 8], k=rng.choice([40, 500]))
    shortlist, cutoff, window = rng.choice([15, 40]), rng.choice([30, 3000]), rng.choice([12, 1500])
    settings = {"shortlist": shortlist, "cutoff_position": cutoff, "window": window, "top_n": None}
    found = extract(
        " ".join(words), "sgrank", candidates="ngrams", frequencies=tmp_path / "table", **settings
    )
    expected = literal_sgrank(words, frequency, 30, shortlist, cutoff, window)
    assert {phrase.key: phrase.score for phrase in found} == pytest.approx(expected, abs=1e-6)


def test_the_position_and_edge_functions_are_parameters(text):
    latest_first = extract(text, "sgrank", position_factor=lambda terms: 1.5**terms.first_position)
    assert latest_first[0].text in ("smart thermostats", "loft insulation")
    assert extract(text, "sgrank", edge_weight=lambda distance: 1 / distance) != extract(
        text, "sgrank"
    )


def test_a_table_of_another_language_is_an_error(tmp_path, text):
    (tmp_path / "table").write_bytes(count_frequencies(["Ein Haus."], "de").to_bytes())
    with pytest.raises(ValueError, match="for language 'de', not 'en'"):
        extract(text, "sgrank", "en", frequencies=tmp_path / "table")
