"""Model-written, model-labelled texts, each on a fault that users of other extractors meet."""

import json
from pathlib import Path

import pytest

from spacy_keygames import extract

FIXTURES = Path(__file__).parent / "fixtures"
KNOWN_FAULTS = {
    "hindi-1": pytest.mark.xfail(
        strict=True, reason="A subject and an object are taken for a compound."
    )
}


def cases(name):
    rows = map(json.loads, (FIXTURES / name).read_text(encoding="utf-8").splitlines())
    return [pytest.param(row, id=row["id"], marks=KNOWN_FAULTS.get(row["id"], ())) for row in rows]


def plain(phrases):
    return [
        " ".join(phrase.lower().split())
        for phrase in ([phrases] if isinstance(phrases, str) else phrases)
    ]


def top_ten(case, method):
    return plain([phrase.text for phrase in extract(case["text"], method)])


@pytest.mark.parametrize(
    "case", cases("user_cases.jsonl") + cases("more_cases.jsonl") + cases("hard_cases.jsonl")
)
def test_the_default_passes(case):
    found = top_ten(case, "keyphrases")
    assert [item for item in case["must_include"] if not set(plain(item)) & set(found)] == []
    assert set(plain(case["must_not"])) & set(found) == set()
    assert [
        group for group in case["at_most_one"] if sum(p in plain(group) for p in found) > 1
    ] == []


@pytest.mark.parametrize("method", ["keygames", "keygames_plus", "sgrank", "pke_candidates"])
@pytest.mark.parametrize("case", cases("user_cases.jsonl"))
def test_the_papers_methods_return_nothing_broken(case, method):
    assert set(plain(case["must_not"])) & set(top_ten(case, method)) == set()
