import math
import pickle
import re

import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from spacy_keygames import corpus_keyphrases, extract
from spacy_keygames.collection import mentions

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
    assert first.top(None) != whole.top(None)
    first.merge(pickle.loads(pickle.dumps(second)))
    assert first.summary == whole.summary
    assert (first.top(None), first.distinctive(None)) == (whole.top(None), whole.distinctive(None))


@pytest.mark.parametrize("name", ["ids", "groups", "dates", "values"])
def test_lists_of_another_length_are_an_error(name):
    with pytest.raises(ValueError, match=f"{name} is shorter"):
        corpus_keyphrases(TEXTS, **{name: [2020]})
    with pytest.raises(ValueError, match=f"{name} is longer"):
        corpus_keyphrases(TEXTS, **{name: [2020] * 5})


def test_a_mention_counts_though_it_is_no_keyphrase_there(text):
    texts = ["Smart thermostats save money.", text, "A smart-thermostat-based plan.", "Be smart."]
    assert "smart thermostat" not in [phrase.key for phrase in extract(text, top_n=1)]
    topic = corpus_keyphrases(texts, top_n=1).find("smart thermostat")
    assert (topic.documents, topic.listed, topic.share) == (3, 1, 0.75)


def test_counts_equal_a_plain_search(texts):
    topics = [each for each in corpus_keyphrases(texts).top(None) if each.key.isalpha()][:40]
    for topic in topics:
        pattern = re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, topic.variants))})\b")
        assert topic.documents == sum(bool(pattern.search(text)) for text in texts), topic.text
    assert sum(topic.documents > topic.listed for topic in topics) > 5


def test_words_that_are_everywhere_do_not_lead():
    subjects = ["neural networks"] * 3 + [
        "graph kernels",
        "protein folding",
        "wind turbines",
        "soil erosion",
        "speech recognition",
    ]
    counts = corpus_keyphrases(
        f"{subject.title()}\n\nIn this paper we study {subject}. Our {n} results show that {subject} matter."
        for n, subject in enumerate(subjects, 2)
    )
    assert [topic.key for topic in counts.top(6)] == [
        "neural network",
        *(t.key for t in counts.top(6)[1:] if " " in t.key),
    ]


def test_spellings_are_one_topic():
    counts = corpus_keyphrases(
        [
            "The colour data set is large.",
            "A color dataset helps.",
            "Two Color Data-Sets exist.",
            "The color data is set.",
        ]
    )
    topic = counts.find("color dataset")
    assert topic.documents == 3
    assert {text.lower() for text in topic.variants} == {
        "colour data set",
        "color dataset",
        "color data-sets",
    }


def test_a_phrase_is_not_found_across_a_mark_or_in_function_words():
    texts = [
        "Heat pumps are cheap.",
        "Turn up the heat. Pumps hum.",
        "Heat, pumps and pipes.",
        "The WHO issued a WHO report.",
        "The nurse who came.",
    ]
    counts = corpus_keyphrases(texts, vocabulary=["heat pump"])
    assert counts.find("heat pump").documents == 1
    assert corpus_keyphrases(texts).find("WHO").documents == 1


def test_an_acronym_that_any_text_defines_is_its_long_form_everywhere():
    texts = [
        "SVMs need a kernel.",
        "We train support vector machines (SVM).",
        "A support vector machine won.",
        "An SVM-based filter.",
    ]
    counts = corpus_keyphrases(texts)
    topic = counts.top(1)[0]
    assert (topic.key, topic.documents) == ("support vector machine", 4)
    assert {"SVM", "SVMs"} < set(topic.variants) and counts.find("svm") == topic


def test_an_acronym_keeps_its_case_and_its_own_texts_meaning():
    counts = corpus_keyphrases(
        [
            "Machine learning (ML) is popular. ML needs data.",
            "Maximum likelihood (ML) is old. ML is consistent.",
            "ML is hard.",
            "Mean average precision (MAP) is a metric.",
            "The map shows a river.",
        ]
    )
    names = ["machine learning", "maximum likelihood", "mean average precision", "map"]
    assert [counts.find(name).documents for name in names] == [1, 1, 1, 1]


def test_one_definition_does_not_take_over_a_common_acronym():
    texts = [
        "Ultrasound scanning (US) is safe.",
        *(f"The US has {n} new airports." for n in range(60)),
    ]
    assert corpus_keyphrases(texts).find("ultrasound scanning").documents == 1


def test_a_topic_has_narrower_phrases_companions_and_quotes():
    texts = [
        "It broke. Customer service offered a refund. Sad.",
        "The customer service agent sent a refund.",
        "Customer service agents are rude.",
        "The kettle is shiny.",
    ]
    topic = corpus_keyphrases(texts, ids="abcd").find("customer service")
    assert [text.lower().rstrip("s") for text in topic.narrower] == ["customer service agent"]
    assert topic.related == ("refund",)
    assert topic.quotes[0] == ("a", "Customer service offered a refund.", 0, 16)
    assert topic.examples == tuple(quote.id for quote in topic.quotes) == ("a", "b", "c")


def test_a_long_sentence_is_quoted_around_its_phrase():
    filler = "and so on " * 100
    (quote,) = corpus_keyphrases([f"{filler}the heat pump {filler}"]).find("heat pump").quotes
    assert quote.text[quote.start : quote.end] == "heat pump"
    assert len(quote.text) < 300 and quote.text[0] == quote.text[-1] == "…"


def test_repeats_count_once_and_once_in_each_group():
    texts = [
        "Great battery life!",
        "great  battery life!\n",
        "Great battery life!",
        "",
        "A filter.",
    ]
    counts = corpus_keyphrases(texts, groups=["phone", "phone", "watch", "phone", "kettle"])
    assert counts.summary[:4] == (2, 2, 1, {"group": {"phone": 1, "watch": 1, "kettle": 1}})
    assert counts.find("battery life").documents == 1
    assert counts.distinctive()["watch"][0].key == "battery life"


def test_several_fields_are_compared_in_turn_and_gaps_are_a_group():
    frame = pd.DataFrame({"product": ["phone", "phone", None, "grinder"], "stars": [1, 5, 1, None]})
    counts = corpus_keyphrases(iter(TEXTS), groups=frame, values=frame["stars"].astype("Int64"))
    assert counts.summary.groups == {
        "product": {"phone": 2, "grinder": 1, None: 1},
        "stars": {1: 2, 5: 1, None: 1},
    }
    assert counts.distinctive()["product", "phone"] == counts.distinctive(by="product")["phone"]
    assert [counts.find(name).mean for name in ("battery life", "coffee grinder")] == [3, 1]
    assert (counts.summary.documents, counts.summary.unvalued) == (4, 1)
    with pytest.raises(ValueError, match="no field 'colour'"):
        counts.distinctive(by="colour")


def test_a_group_is_one_however_it_was_typed():
    counts = corpus_keyphrases(
        TEXTS,
        groups=["Café", "cafe\u0301 ", "ｃａｆé", "café."],
        values=["１.５", 1.5, "1,5", " 1.5"],
    )
    assert counts.summary.groups == {"group": {"Café": 4}}
    assert (counts.summary.mean, counts.summary.unvalued) == (1.5, 0)


def test_an_excluded_phrase_does_not_come_back_as_a_part_or_a_variant():
    texts = [
        "Support vector machines (SVM) work.",
        "A support vector machine library.",
        "SVM tools.",
    ]
    assert corpus_keyphrases(texts).find("SVM")
    assert corpus_keyphrases(texts, exclude=["SVM"]).find("support vector machine") is None


def test_each_language_is_counted_by_its_own_rules():
    counts = corpus_keyphrases(
        [
            "Die Wärmepumpe ist leise, und sie spart im Winter sehr viel Strom und Geld.",
            "Heat pumps are quiet.",
            "Viele Wärmepumpen werden in diesem Jahr auch in alten Häusern eingebaut.",
            "神经网络是一种机器学习模型。",
            "我们使用卷积神经网络识别图像。",
        ]
    )
    assert [counts.find(name).documents for name in ("Wärmepumpe", "神经网络")] == [2, 2]


@pytest.mark.filterwarnings("ignore:The tokenizer")
def test_a_word_is_not_found_among_the_letters_of_another():
    counts = corpus_keyphrases(["リンは肥料の成分です。", "プリンターを買いました。"], lang="ja")
    assert counts.find("リン").documents == 1


def test_a_trained_pipeline_counts_too(small_model):
    assert corpus_keyphrases(TEXTS, model=small_model).find("battery life").documents == 2


def test_leaving_out_rare_phrases_keeps_the_counts_of_the_others(texts, monkeypatch):
    whole = {topic.key: topic.documents for topic in corpus_keyphrases(texts).top(None)}
    monkeypatch.setattr(mentions, "MOST_PHRASES", 50)
    bounded = corpus_keyphrases(texts)
    assert bounded.summary.phrases_left_out > len(bounded.top(None)) > 40
    assert all(topic.documents == whole[topic.key] for topic in bounded.top(None))


@pytest.mark.parametrize("texts", [[], [""], ["?!"], ["the", "\ud800 of"]])
def test_a_collection_with_no_phrases_has_empty_lists(texts):
    counts = corpus_keyphrases(texts, groups=["a"] * len(texts), dates=[2020] * len(texts))
    assert counts.top() == counts.tables()["quotes"] == []
    assert not any(counts.distinctive().values()) and counts.find("the") is None


def test_a_text_that_is_no_string_is_named():
    with pytest.raises(TypeError, match="Text 1"):
        corpus_keyphrases(["A filter.", None])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<p>My <b>heat pump</b> &amp; I get on.</p>", "My heat pump & I get on."),
        ('See <a href="/x">this</a> heat pump, <i>Al</i>.<br />Bye.', "See this heat pump, Al."),
        ("The &#34;heat pump&#34; in <span> is empty.", 'The "heat pump" in <span> is empty.'),
    ],
)
def test_a_quote_is_prose_and_its_offsets_hold(text, shown):
    (quote,) = corpus_keyphrases([text]).find("heat pump").quotes
    assert (quote.text, quote.text[quote.start : quote.end]) == (shown, "heat pump")
