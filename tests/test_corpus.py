import math

import pytest
from scipy.stats import chi2_contingency

from spacy_keygames import corpus_keyphrases

TEXTS = [
    "The battery life is poor. Battery life matters in a phone case.",
    "Battery life is great, and so is the delivery time.",
    "The delivery time was long and the coffee grinder is loud.",
    "Coffee grinders need a burr set. This coffee grinder jams.",
]


def test_phrases_are_joined_by_key():
    top = {phrase.key: phrase for phrase in corpus_keyphrases(TEXTS, ids="abcd").top(3)}
    assert {key: (p.documents, p.examples) for key, p in top.items()} == {
        "battery life": (2, ("a", "b")),
        "delivery time": (2, ("b", "c")),
        "coffee grinder": (2, ("c", "d")),
    }


def test_groups_get_what_is_distinctive_of_them():
    groups = corpus_keyphrases(TEXTS, groups=["phone", "phone", "kitchen", "kitchen"]).distinctive()
    assert [phrases[0].key for phrases in groups.values()] == ["battery life", "coffee grinder"]
    assert "delivery time" not in [phrase.key for phrases in groups.values() for phrase in phrases]
    expected = chi2_contingency(
        [[2, 0], [0, 2]], correction=False, lambda_="log-likelihood"
    ).statistic
    assert math.isclose(groups["phone"][0].score, expected, abs_tol=1e-6)


def test_partial_counts_merge_into_the_whole(texts):
    texts = texts * 2
    ids, groups = range(len(texts)), [len(text) % 3 for text in texts]
    whole = corpus_keyphrases(texts, ids, groups)
    first, second = (
        corpus_keyphrases(texts[part], ids[part], groups[part])
        for part in (slice(25), slice(25, None))
    )
    first.merge(second)
    assert (first.top(None), first.distinctive(None)) == (whole.top(None), whole.distinctive(None))


def test_too_few_ids_is_an_error():
    with pytest.raises(ValueError, match="shorter"):
        corpus_keyphrases(TEXTS, ids=["a"])
