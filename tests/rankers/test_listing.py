import numpy as np
import spacy

from spacy_keygames.rankers.learned.listing import SUBJECT_PLACE, listed_scores
from spacy_keygames.rankers.learned.styles import Style

GARDEN = (
    "The moss covers the north wall, the stone path and the garden shed. I scraped the moss off "
    "the roof tiles with a wire brush. Then the moss took the lawn, the rain gutter, the bird "
    "bath and the flower pots. Does copper tape stop the moss?"
)


def listed(text, scores, noise_floor=0.025, **listing):
    """The phrases that are listed, best first, when those not in `scores` have 0.5."""
    candidates = spacy.blank("en").add_pipe("keyphrases").flow.candidates([text])
    texts = candidates.texts()
    assert scores.keys() <= set(texts)
    given = np.array([scores.get(phrase, 0.5) - place / 1e4 for place, phrase in enumerate(texts)])
    result = listed_scores(candidates, given, Style(np.zeros(0), **listing), noise_floor)
    return [texts[index] for index in (-result).argsort(kind="stable") if result[index] >= 0]


def test_the_subject_is_listed_whatever_its_score():
    assert "moss" not in listed(GARDEN, {"moss": 0.01})
    assert "moss" in listed(GARDEN, {"moss": 0.01}, lists_subject=True)[: SUBJECT_PLACE + 1]


def test_filler_is_cut_unless_the_floor_is_0():
    assert "lawn" in listed(GARDEN, {"lawn": 0.04})
    assert "lawn" not in listed(GARDEN, {"lawn": 0.04}, filler_floor=0.1)
    assert "lawn" in listed(GARDEN, {"lawn": 0.04}, noise_floor=0, filler_floor=0.1)


def test_a_phrase_that_cuts_a_better_one_is_left_out():
    text, scores = "We bought a steel garden gate.", {"garden gate": 0.9, "steel garden": 0.8}
    assert listed(text, scores) == ["garden gate"]
    assert "steel garden" in listed(text, scores, lists_parts=True)
