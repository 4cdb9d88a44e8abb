import pytest

from spacy_keygames import corpus_keyphrases, extract

EVERYTHING = {"top_n": None}


def by_text(text, method="keyphrases"):
    return {phrase.text: phrase for phrase in extract(text, method, **EVERYTHING)}


@pytest.mark.parametrize(
    ("text", "shown", "key"),
    [
        ("She moved to Los Angeles in May.", "Los Angeles", "los angeles"),
        ("The castles of Wales draw visitors to Wales.", "Wales", "wales"),
        ("We deploy on Kubernetes.", "Kubernetes", "kubernetes"),
        ("He toured the United States.", "United States", "united states"),
        ("The town raised its sales taxes.", "sales taxes", "sales tax"),
        ("The town installed heat pumps.", "heat pumps", "heat pump"),
    ],
)
def test_a_key_is_fit_to_show(text, shown, key):
    assert by_text(text)[shown].key == key


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("The Wi-Fi is slow. We paid for WiFi, and the Wi-Fi drops.", ["Wi-Fi", "WiFi", "Wi-Fi"]),
        ("Join the beach cleanup on Sunday! #BeachCleanup", ["beach cleanup", "BeachCleanup"]),
        ("Set the batch size. A batch_size of one is slow.", ["batch size", "batch_size"]),
        ("The data set is large. We cleaned the dataset.", ["data set", "dataset"]),
        ("A hot dog costs little. We ate a hotdog.", ["hot dog", "hotdog"]),
        ("A black bird sat on the fence. #BlackBird", ["black bird", "BlackBird"]),
    ],
)
def test_the_spellings_of_a_term_are_listed_once_with_all_their_places(text, spellings):
    (found,) = (phrase for shown, phrase in by_text(text).items() if shown in spellings)
    assert found.text == spellings[0]
    assert [text[start:end] for start, end in found.offsets] == spellings


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("A black bird sat there. It was a crow, not a blackbird.", ["black bird", "blackbird"]),
        ("The green house next door has a greenhouse.", ["green house", "greenhouse"]),
        ("Dark rooms are gloomy, and darkrooms smell.", ["Dark rooms", "darkrooms"]),
    ],
)
def test_an_adjective_and_its_noun_are_not_the_compound(text, pair):
    found = by_text(text)
    assert [len(found[shown].offsets) for shown in pair] == [1, 1]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Prices are set by supply and demand in a free market.", "supply and demand"),
        ("She collects salt and pepper shakers from old diners.", "salt and pepper shakers"),
        ("The warranty does not cover wear and tear.", "wear and tear"),
    ],
)
def test_a_set_phrase_keeps_its_and(text, phrase):
    assert phrase in by_text(text)


@pytest.mark.parametrize(
    "text", ["The cartoon mocks cats and politicians.", "We import sea salt and pepper sauce."]
)
def test_any_other_and_parts_two_phrases(text):
    assert [shown for shown in by_text(text) if " and " in shown] == []


def test_numbers_that_differ_by_a_dot_stay_apart():
    found = by_text("Players of Minecraft 1.5 cannot join. Players of Minecraft 15 can join.")
    assert {"Minecraft 1.5", "Minecraft 15"} <= found.keys()


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("Not the best place for sushi.", "best place"),
        ("It was not a quiet room, and the lift was broken.", "quiet room"),
    ],
)
def test_what_a_text_denies_is_not_listed(text, denied):
    found = by_text(text)
    assert found
    assert denied not in found


def test_words_that_a_speaker_repeats_make_no_phrase():
    found = by_text("so check your tyre pressure tyre pressure matters more than the engine oil")
    assert "tyre pressure" in found
    assert "tyre pressure tyre pressure" not in found


@pytest.mark.parametrize("method", ["keygames", "keygames_plus", "sgrank", "pke_candidates"])
def test_whole_names_reach_the_papers_methods(method):
    text = "The Super Bowl came to New York. Fans in New York queued for the Super Bowl all night."
    found = by_text(text, method)
    assert {"Super Bowl", "New York"} <= found.keys()


@pytest.mark.parametrize("method", ["keyphrases", "keygames", "sgrank"])
def test_a_possessive_is_part_of_a_term_but_not_of_every_phrase(method):
    found = by_text("A drug for Crohn's disease was tested on the mayor's dog.", method)
    assert "Crohn's disease" in found
    assert "mayor's dog" not in found


@pytest.mark.parametrize("text", ["Why not solar panels?", "Whether or not solar panels pay."])
def test_a_negation_that_denies_nothing_takes_nothing_away(text):
    assert "solar panels" in by_text(text)


def test_a_leading_dot_is_no_mere_spelling():
    text = "We love .NET for servers. The net is for fishing."
    assert [text[start:end] for start, end in by_text(text)[".NET"].offsets] == [".NET"]


def test_a_collection_counts_a_name_and_its_singular_as_one():
    texts = ["We bought two Apple Watches.", "We bought an Apple Watch."]
    (phrase,) = corpus_keyphrases(texts).top()
    assert phrase.documents == 2
