import pytest

from spacy_keygames.rankers.vectors import PipelineVectors, phrase_vectors
from spacy_keygames.words.scanner import default_scanner


@pytest.mark.parametrize(
    ("lang", "phrases"),
    [
        ("en", ["cancer", "breast tumour", "road repair"]),
        ("en", ["wheat", "maize", "compiler"]),
        ("en", ["election", "voters", "protein"]),
        ("de", ["Stromnetz", "Stromnetzbetreiber", "Kartoffel"]),
    ],
)
def test_related_phrases_are_closer_than_unrelated_ones(lang, phrases):
    words = default_scanner(lang).scan(phrases)
    first, related, unrelated = phrase_vectors(
        PipelineVectors(), words, words.bounds[:-1], words.bounds[1:] - 2
    )
    assert first @ related > max(first @ unrelated + 0.25, 0.4)
