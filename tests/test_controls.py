import pytest
import spacy

from spacy_keygames import extract
from spacy_keygames.engine.methods import methods

every_method = pytest.mark.parametrize("method", methods())


def keys(*arguments, **settings):
    return [phrase.key for phrase in extract(*arguments, **settings)]


@every_method
def test_exclude_ignores_case_and_inflection_and_refills(method, text):
    best, *rest = keys(text, method, top_n=None)
    assert keys(text, method, top_n=3, exclude=[best.upper().replace(" ", "-") + "S"]) == rest[:3]


@every_method
def test_exclude_words_drops_every_phrase_with_them(method, text):
    before = keys(text, method, top_n=None)
    word = before[0].split()[-1]
    after = keys(text, method, top_n=3, exclude_words=[word.title() + "s"])
    assert after == [key for key in before if not {word, word + "s"} & set(key.split())][:3]


def test_exclude_words_reaches_inside_a_term():
    text = "COVID-19 patients lacked vitamin D. COVID-19 and vitamin D were studied in care homes."
    assert {"covid 19", "vitamin d"} <= set(keys(text))
    assert keys(text, exclude_words=["covid", "vitamins"]) == ["care home"]


def test_an_acronym_excludes_its_long_form():
    text = "Chronic kidney disease (CKD) is common. CKD needs a blood test."
    assert "chronic kidney disease" in set(keys(text)) - set(keys(text, exclude=["ckd"]))


@every_method
def test_a_vocabulary_returns_its_phrases_even_those_that_are_no_candidates(method):
    text = (
        "Research and development in Python 3 is slow. We run fast; research and development pays."
    )
    vocabulary = ["research and development", "PYTHON", "run fast", "absent term", "slow we"]
    assert sorted(keys(text, method, vocabulary=vocabulary)) == [
        "python",
        "research and development",
        "run fast",
    ]


def test_an_empty_vocabulary_allows_nothing(text):
    assert keys(text, vocabulary=[]) == []


@pytest.mark.parametrize("method", ["keyphrases", "keygames", "sgrank", "singlerank", "yake"])
def test_boost_lifts_phrases_near_the_seeds(method, text):
    def rank(**settings):
        return keys(text, method, top_n=None, **settings).index("loft insulation")

    assert rank(boost=["Loft insulation"]) <= rank(boost=["insulation"]) < rank()


def test_a_longer_seed_does_not_hide_a_shorter_one():
    text = "The zorbin valve leaks oil. Gas boilers are old, and gas boilers rust."

    def lead(*seeds):
        scores = {phrase.key: phrase.score for phrase in extract(text, boost=list(seeds))}
        return scores["zorbin valve"] / scores["gas boiler"]

    assert lead("zorbin", "zorbin valve leaks oil") > 1.2 * lead("zorbin valve leaks oil")


def test_boost_reaches_related_words_through_vectors():
    text = "The city council met on Monday. It discussed road repairs, school meals, and breast tumours."
    before, after = (keys(text, "keygames", **settings) for settings in ({}, {"boost": ["cancer"]}))
    assert after.index("breast tumour") < before.index("breast tumour")


@every_method
def test_max_words(method, text):
    assert all(len(phrase.text.split()) == 1 for phrase in extract(text, method, max_words=1))
    assert any(len(phrase.text.split()) > 1 for phrase in extract(text, method))


def test_diversity_trades_relevance_for_new_words(text):
    def repeats(diversity):
        words = " ".join(keys(text, "yake", diversity=diversity)).split()
        return len(words) - len(set(words))

    assert repeats(1.0) == 0 < repeats(0.0)


def test_min_score_and_top_n(text):
    everything = extract(text, top_n=None)
    assert extract(text, top_n=2) == everything[:2]
    assert extract(text, top_n=None, min_score=everything[3].score) == everything[:4]


def test_exclude_ents(small_model, text):
    assert {"norway", "oslo"} <= set(keys(text, "keygames", model=small_model, top_n=None))
    found = keys(text, "keygames", model=small_model, top_n=None, exclude_ents=["GPE"])
    assert "heat pump" in found and not {"norway", "oslo"} & set(found)


def test_exclude_ents_that_cannot_work_is_an_error(small_model):
    with pytest.raises(ValueError, match="'exclude_ents' needs an entity recognizer"):
        spacy.blank("en").add_pipe("keyphrases", config={"exclude_ents": ["GPE"]})
    with pytest.raises(ValueError, match=r"accepts .*PERSON.*not \['PEOPLE'\]"):
        extract("", model=small_model, exclude_ents=["PEOPLE"])


def test_stop_words_added_later_are_honoured_and_saved(tmp_path, text):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases")

    def words(pipeline):
        return {word for phrase in pipeline(text)._.keyphrases for word in phrase.key.split()}

    assert {"gas", "grant"} <= words(nlp)
    nlp.vocab["grant"].is_stop = True
    nlp.Defaults.stop_words.add("gas")
    try:
        assert not {"gas", "grant"} & words(nlp)
        nlp.to_disk(tmp_path)
    finally:
        nlp.Defaults.stop_words.remove("gas")
    assert "gas" not in words(spacy.load(tmp_path))


def test_lists_are_saved_with_the_pipeline(tmp_path, text):
    nlp = spacy.blank("en")
    vocabulary = ["heat pump", "gas boiler", "Oslo", "US$ price", 'a "quoted", 100% naïve term']
    nlp.add_pipe(
        "keyphrases", config={"vocabulary": vocabulary, "exclude": ["Oslo"], "boost": ["gas"]}
    )
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(text)._.keyphrases == nlp(text)._.keyphrases
    assert {phrase.key for phrase in nlp(text)._.keyphrases} == {"heat pump", "gas boiler"}


def test_a_listed_phrase_may_have_an_article_a_note_or_a_dollar_sign(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "keyphrases", config={"vocabulary": ["a gas boiler", "machine learning (ML)", "US$ bond"]}
    )
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Machine learning (ML) tunes gas boilers and prices a US$ bond.")
    assert {phrase.text for phrase in doc._.keyphrases} == {
        "Machine learning",
        "gas boilers",
        "US$ bond",
    }
