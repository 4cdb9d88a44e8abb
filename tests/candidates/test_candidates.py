import pytest

from spacy_keygames import extract, extract_many
from spacy_keygames.candidates import runs
from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.candidates.ngrams import NGrams, SGRankCandidates
from spacy_keygames.candidates.phrases import PlausiblePhrases
from spacy_keygames.words.scanner import default_scanner


def read(*texts):
    return default_scanner("en").scan(texts)


@pytest.mark.parametrize(
    ("single_words", "expected"),
    [
        ("names", {"Norway"}),
        ("rare", {"Norway", "immunotherapy"}),
        ("repeated", {"Norway", "immunotherapy", "method"}),
        ("all", {"Norway", "immunotherapy", "method", "doctors"}),
    ],
)
def test_single_words(single_words, expected):
    words = read(
        "In Norway the doctors use immunotherapy. The method is immunotherapy, and it is a method."
    )
    assert set(PkeCandidates(single_words=single_words)(words).texts()) == expected


@pytest.mark.parametrize("within_chunks", [True, False])
def test_chunks_are_cleaned(small_model, within_chunks):
    doc = small_model(
        "We tested these three new graph-based ranking models on their various news corpora."
    )
    words = default_scanner("en").scan([doc])
    assert PkeCandidates(within_chunks=within_chunks)(words).texts() == [
        "graph-based ranking models",
        "news corpora",
    ]


@pytest.mark.parametrize(
    ("padding", "expected"), [(0, {"ox", "yak", "elk"}), (1500, {"yak", "elk"}), (4000, {"elk"})]
)
def test_sgranks_least_count_rises_with_length(padding, expected):
    words = read("An ox. A yak. A yak. An elk. An elk. An elk. " + "the " * padding)
    assert set(SGRankCandidates()(words).keys()) == expected


def test_containment_is_by_whole_words_within_a_text():
    candidates = NGrams()(read("art market, smart market", "market"))
    keys = candidates.keys()
    pairs = {
        (keys[inner], keys[outer], candidates.doc[inner])
        for inner, outer in zip(*candidates.containment, strict=True)
    }
    assert pairs == {
        ("art", "art market", 0),
        ("market", "art market", 0),
        ("smart", "smart market", 0),
        ("market", "smart market", 0),
    }


@pytest.mark.parametrize(
    ("text", "long_form"),
    [
        (
            "CKD explained\n\nChronic kidney disease (CKD) is common. Doctors treat CKD.",
            "Chronic kidney disease",
        ),
        (
            "CKD (chronic kidney disease) is common. Doctors treat CKD, and CKD is costly.",
            "chronic kidney disease",
        ),
        (
            "Support vector machines (SVMs) are old. An SVM is simple, and SVMs work.",
            "Support vector machines",
        ),
        (
            "The Food and Drug Administration (FDA) said no. The FDA is slow, says the FDA.",
            "Food and Drug Administration",
        ),
    ],
)
def test_an_acronym_joins_its_long_form_in_the_default_only(text, long_form):
    best, *others = extract(text)
    assert (best.text, len(best.offsets)) == (long_form, 4)
    assert best.key == extract(long_form, vocabulary=[long_form])[0].key
    assert not any(phrase.text.rstrip("s").isupper() for phrase in others)
    assert any(phrase.text.rstrip("s").isupper() for phrase in extract(text, "sgrank"))


def test_a_word_in_brackets_is_not_always_an_acronym():
    assert {"solar panel", "ibm"} <= {
        phrase.key for phrase in extract("We bought solar panels (IBM) from IBM.")
    }


def test_a_text_with_too_many_spans_is_sampled_and_its_offsets_stay_whole(monkeypatch):
    long, short = "The heat pump warms the old house. " * 3000, "Gas boilers are cheap."
    scanner, finder = default_scanner("en"), PlausiblePhrases()
    all_spans, alone = len(finder(scanner.scan([long])).start), extract(short)
    monkeypatch.setattr(runs, "MOST_SPANS", all_spans // 4)
    assert 0 < len(finder(scanner.scan([long])).start) <= all_spans // 3
    of_short, of_long = extract_many([short, long])
    assert of_short == alone
    assert {phrase.key: len(phrase.offsets) for phrase in of_long}["heat pump"] == 3000
