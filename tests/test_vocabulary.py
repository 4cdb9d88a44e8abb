import pickle
import random

import pytest
import spacy
from spacy.training import Example

from spacy_keygames import corpus_keyphrases, extract, extract_many, train
from spacy_keygames.engine.methods import methods
from spacy_keygames.evaluation import evaluate
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.scorer import gold_doc

TAGS = {"Carbon dioxide": ["CO2", "carbon"], "Information technology": ["IT"], "Forests": []}
TEXT = "CO2 warms the air, and it is co2 that a forest stores. IT tracks the carbon dioxide."


def found(text, vocabulary, **settings):
    return {
        phrase.key: [text[start:end] for start, end in phrase.offsets]
        for phrase in extract(text, vocabulary=vocabulary, lang="en", **settings)
    }


@pytest.mark.parametrize("method", methods())
def test_a_label_gathers_its_synonyms_and_is_their_key(method):
    assert found(TEXT, TAGS, method=method) == {
        "Carbon dioxide": ["CO2", "co2", "carbon dioxide"],
        "Information technology": ["IT"],
        "Forests": ["forest"],
    }


def test_the_text_is_the_documents_own_wording(small_model):
    for model in (None, small_model):
        (phrase,) = extract("We cut CO2.", vocabulary={"carbon dioxide": ["CO2"]}, model=model)
        assert (phrase.text, phrase.key) == ("CO2", "carbon dioxide")


@pytest.mark.parametrize(
    ("vocabulary", "text", "expected"),
    [
        ({"x": ["IT support"]}, "Does it support IT support or IT-support?", ["IT support", "IT-support"]),
        ({"x": ["US"]}, "Tell us of the U.S. and the US.", ["U.S.", "US"]),
        ({"x": ["ML"]}, "Add 5 ml, said the ML team.", ["ML"]),
        ({"x": ["GPU"]}, "Two GPUs failed.", ["GPUs"]),
        ({"x": ["VPN", "vpn"]}, "The vpn and the VPN.", ["vpn", "VPN"]),
        ({"x": ["IT", "FAO"]}, "IT IS A REPORT OF THE FAO", ["FAO"]),
        ({"HEAT PUMP": ["GAS", "BOILER", "IT"]}, "It is a gas boiler.", ["gas", "boiler"]),
        (["IT"], "IT said that it works.", ["IT"]),
        (["CAT"], "The cat had a CAT scan.", ["CAT"]),
        (["NASA"], "Nasa is NASA.", ["Nasa", "NASA"]),
    ],
)  # fmt: skip
def test_an_acronym_matches_by_case(vocabulary, text, expected):
    assert list(found(text, vocabulary).values()) == [expected]


def test_labels_that_are_spelt_alike_each_get_what_fits_them():
    vocabulary = {"AIDS": [], "Aid": [], "Fish": [], "Fishes": [], "Fish (food)": ["fillet"]}
    assert found("Aid for AIDS feeds fish to fishes, by the fillet.", vocabulary) == {
        "Aid": ["Aid"],
        "AIDS": ["AIDS"],
        "Fish": ["fish"],
        "Fishes": ["fishes"],
        "Fish (food)": ["fillet"],
    }
    shared = {"billing": "refund", "returns": {"refund"}, "+++": None}
    assert found("A refund, please.", shared) == {"billing": ["refund"], "returns": ["refund"]}


def test_a_label_can_be_excluded_and_a_changed_mapping_is_noticed():
    tags = {"Carbon dioxide": ["CO2"], "Forests": []}
    assert list(found("CO2 feeds woods and forests.", tags, exclude=["carbon dioxide"])) == [
        "Forests"
    ]
    assert not found("The woods.", tags)
    tags["Forests"].append("wood")
    assert found("The woods.", tags) == {"Forests": ["woods"]}


@pytest.mark.parametrize("bad", ["tags.csv", {"a": [1]}, {1: ["a"]}, {" ": ["a"]}, ["a", ["b"]]])
def test_a_bad_vocabulary_says_what_is_accepted(bad):
    with pytest.raises(ValueError, match="'vocabulary' accepts a list of strings, or a mapping"):
        extract(TEXT, vocabulary=bad)


def test_tags_are_ranked_by_their_own_model_whatever_the_batch(texts):
    tags = {word.lower(): [] for text in texts for word in text.split()[::5]}
    together = list(extract_many(texts[:12], vocabulary=tags))
    assert together == [extract(text, vocabulary=tags, style="tags") for text in texts[:12]]
    assert together != list(extract_many(texts[:12], vocabulary=tags, style="phrases"))
    post = "Bread: why is it dense?\n\nI had time to kill, so I made bread. My bread never rises."
    assert list(found(post, ["time", "bread"])) == ["bread", "time"]


def test_any_label_survives_saving_twice(tmp_path):
    odd = {"a.b = [c]": ["CO2"], "US$ ${x}": ["air"], 'Ünï "100%"': ["forest"], "null": ["IT"]}
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"vocabulary": odd})
    phrases = nlp(TEXT)._.keyphrases
    assert {phrase.key for phrase in phrases} == set(odd)
    assert pickle.loads(pickle.dumps(nlp.get_pipe("keyphrases").flow))([TEXT]) == [phrases]
    for _ in range(2):
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    assert nlp(TEXT)._.keyphrases == phrases


@pytest.mark.parametrize("as_pairs", [False, True])
def test_labels_that_differ_only_in_their_dollars_stay_apart(tmp_path, as_pairs):
    prices = {"$": ["cheap"], "$$": ["moderate"], "$$$": ["expensive"]}
    text = "A cheap lunch, a moderate dinner and an expensive wine."
    vocabulary = list(prices.items()) if as_pairs else prices
    assert found(text, vocabulary) == prices
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"vocabulary": vocabulary})
    for _ in range(2):
        assert {phrase.key for phrase in nlp(text)._.keyphrases} == set(prices)
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    assert {phrase.key for phrase in extract(text, model=nlp, top_n=5)} == set(prices)


def test_every_list_keeps_its_dollars_however_often_it_is_saved(tmp_path):
    as_given = {"$$": ["A$$ET", "${x}"], "US$": ["US$ 5"]}
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "keyphrases", config={"vocabulary": as_given, "exclude": ["Ke$ha", "$$", "US$", "$5"]}
    )
    for _ in range(3):
        controls = nlp.get_pipe("keyphrases").flow.controls
        assert (controls.vocabulary, controls.exclude) == (as_given, ["Ke$ha", "$$", "US$", "$5"])
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)


def test_a_synonym_that_is_added_to_a_pair_is_seen_by_the_next_call():
    pairs = [("Wine", [])]
    assert found("A merlot.", pairs) == {}
    pairs[0][1].append("merlot")
    assert found("A merlot.", pairs) == {"Wine": ["merlot"]}


def test_labels_are_what_is_scored():
    gold = LabelledText("1", "We cut CO2.", [["carbon dioxide"]])
    assert evaluate([gold], vocabulary=TAGS).systems["keyphrases"]["F1@5"] == 1
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"vocabulary": TAGS})
    assert (
        nlp.evaluate([Example(nlp.make_doc(gold.text), gold_doc(nlp, gold))])["keyphrases_f"] == 1
    )


def test_training_learns_which_labels_are_chosen_though_only_synonyms_occur(tmp_path):
    things = "kettle toaster oven fridge mixer grill lamp radio clock heater fan drill".split()
    tags = {f"@{number}": [thing] for number, thing in enumerate(things)}
    rng, examples = random.Random(0), []
    for number in range(40):
        usual, wanted = rng.sample(things[2:], 3), number % 2
        text = f"The {', the '.join(usual * 2)} of order {number}. Also a {things[wanted]}."
        examples.append((text, [f"@{wanted}"]))
    text = "The lamp, the fan, the lamp, the fan. Also a toaster."
    assert extract(text, vocabulary=tags, top_n=1)[0].key != "@1"
    train(examples, tmp_path / "own", vocabulary=tags, top_n=1)
    assert [(p.key, p.text) for p in extract(text, model=tmp_path / "own")] == [("@1", "toaster")]
    with pytest.raises(ValueError, match="trained with a vocabulary, so it lacks 'phrases'"):
        extract(text, model=tmp_path / "own", style="phrases")


def test_a_collection_is_counted_by_label():
    texts = ["We cut CO2.", "Carbon dioxide is a gas, and it warms.", "IT is down.", "No tags."]
    whole = corpus_keyphrases(texts, vocabulary=TAGS)
    assert [(topic.text, topic.documents) for topic in whole.top()] == [
        ("Carbon dioxide", 2),
        ("Information technology", 1),
    ]
    assert whole.find("CO2").variants == ("Carbon dioxide", "CO2")
    parts = [corpus_keyphrases([text], [at], vocabulary=TAGS) for at, text in enumerate(texts)]
    assert parts[0].merge(parts[1]).merge(parts[2]).merge(parts[3]).top() == whole.top()
