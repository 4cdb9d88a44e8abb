"""What holds for every method on any text."""

import json
import math
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_keygames import extract, extract_many
from spacy_keygames.engine.methods import make_flow, methods
from spacy_keygames.pipeline.loading import blank

every_method = pytest.mark.parametrize("method", methods())
FRAGMENTS = [
    *"heat pump pumps Gas BOILER the of and a A I D 2 19 Fig. et al. C++ .NET (CKD) CKD Crohn's ’s s'".split(),
    *[
        "chronic kidney disease",
        "aceite de oliva",
        "l'eau",
        "医疗保险",
        "транспорт",
        "ﬁle",
        "é",
        "İ",
        "ß",
        "😀",
        "™",
    ],
    *[
        " ",
        " ",
        " ",
        "  ",
        "\t",
        "\n",
        "\r\n",
        "\n\n",
        "-",
        "-\n",
        "\xad",
        "\u200b",
        "\xa0",
        "\0",
        "\u0301",
    ],
    *[
        ".",
        ",",
        "(",
        ")",
        "'",
        "’",
        "&",
        "&nbsp;",
        "&amp;",
        "<b>",
        "```",
        "@",
        "/",
        "#",
        "•",
        "|",
        "http://a.b",
    ],
]
fragments = st.lists(
    st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from(["", " ", " "])), max_size=60
)
any_text = st.text(max_size=80) | fragments.map(lambda pairs: "".join(a + b for a, b in pairs))


def assert_well_formed(phrases, text):
    scores = [phrase.score for phrase in phrases]
    assert all(
        type(score) is float and math.isfinite(score) and 0 <= score <= 1 for score in scores
    )
    assert scores == sorted(scores, reverse=True)
    assert len({phrase.key for phrase in phrases}) == len(phrases)
    for phrase in phrases:
        assert phrase.text == phrase.text.strip() != "" and phrase.key == phrase.key.strip() != ""
        assert list(phrase.offsets) == sorted(set(phrase.offsets)) != []
        assert all(
            0 <= start < end <= len(text) and text[start:end].strip()
            for start, end in phrase.offsets
        )


@every_method
@given(text=any_text, lang=st.sampled_from(["en", "en", "en", "fr", "de", "zh", "fi"]))
def test_any_text_gives_a_well_formed_list(method, text, lang):
    assert_well_formed(extract(text, method, lang, top_n=None), text)


@pytest.mark.filterwarnings("ignore:The tokenizer for the language")
@pytest.mark.parametrize("style", ["phrases", "keywords", "tags"])
@given(
    batch=st.lists(any_text, max_size=3),
    lang=st.sampled_from(["auto", "en", "ar", "ca", "hi", "ja", "ko", "ru", "tr", "sw"]),
)
def test_every_style_is_well_formed_in_any_language_and_batch(style, batch, lang):
    lists = list(extract_many(batch, lang=lang, style=style))
    assert lists == [extract(text, lang=lang, style=style) for text in batch]
    for phrases, text in zip(lists, batch, strict=True):
        assert_well_formed(phrases, text)


@pytest.mark.parametrize("method", ["keyphrases", "keygames", "sgrank"])
@given(text=any_text, listed=st.lists(any_text, max_size=3))
def test_any_lists_give_a_well_formed_list(method, text, listed):
    words = [*listed, *text.split()[:4]]
    assert_well_formed(
        extract(
            text, method, boost=listed, exclude=listed[:1], exclude_words=listed[1:], diversity=0.5
        ),
        text,
    )
    assert_well_formed(extract(text, method, vocabulary=words), text)


@every_method
@given(batch=st.lists(any_text, max_size=5))
def test_a_result_does_not_depend_on_its_batch(method, batch):
    assert list(extract_many(batch, method)) == [extract(text, method) for text in batch]


@every_method
def test_real_texts_agree_across_batches_threads_and_docs(method, texts):
    alone = [extract(text, method) for text in texts]
    assert all(alone[:10])
    assert list(extract_many(texts[::-1], method))[::-1] == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: extract(text, method), texts)) == alone
    docs = list(blank("en").pipe(texts))
    assert make_flow(blank("en"), method, {})(docs) == alone


@pytest.mark.parametrize(
    "factory", ["keyphrases", "keygames", "keygames_plus", "sgrank", "pke_candidates"]
)
def test_the_doc_is_otherwise_unchanged(factory, small_model):
    nlp = spacy.blank("en", vocab=small_model.vocab)
    component = nlp.add_pipe(factory)

    @given(any_text)
    def check(text):
        doc = small_model(text)
        before = doc.to_bytes(exclude=["user_data", "spans", "tensor"])
        assert_well_formed(component(doc)._.keyphrases, text)
        assert doc.to_bytes(exclude=["user_data", "spans", "tensor"]) == before
        assert set(doc.spans) == ({"candidates"} if factory == "pke_candidates" else set())

    check()


def test_results_are_the_same_in_any_process(python, texts):
    script = (
        "import json, sys, spacy_keygames as k; from spacy_keygames.engine.methods import methods;"
        "texts = json.load(sys.stdin); print([list(k.extract_many(texts, m)) for m in methods()])"
    )
    expected = str([list(extract_many(texts, method)) for method in methods()])
    for seed in "12":
        environment = os.environ | {
            "PYTHONHASHSEED": seed,
            "OPENBLAS_NUM_THREADS": seed,
            "PYTHONUTF8": "1",
        }
        assert (
            python("-c", script, input=json.dumps(texts), env=environment).stdout.strip()
            == expected
        )


@every_method
@pytest.mark.parametrize("text", ["", " \n\t", "?!... --", "the of and it", "12 3.5"])
def test_a_text_with_nothing_to_say_gives_an_empty_list(method, text):
    assert extract(text, method) == []


@every_method
@pytest.mark.parametrize(
    "text",
    [
        "Paris",
        "zxqv wvut qqpl",
        "word " * 100_000,
        "!" * 1_000_000,
        "a-" * 100_000,
        "<a " * 50_000,
        "heat \ud800 pump 😀\x07",
    ],
    ids=["one word", "unknown words", "repeated", "marks", "hyphens", "tags", "surrogate"],
)
def test_hostile_texts_give_a_list(method, text):
    assert_well_formed(extract(text, method), text)
