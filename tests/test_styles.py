import pytest
import spacy

from spacy_keygames import extract

QUESTION = (
    "How do I stop my sourdough bread from burning in a gas oven?\n\n"
    "The crust of my sourdough bread turns black before the crumb is baked. I keep the gas oven "
    "at its highest temperature and use a cast iron pot. Would a baking stone help the bread?"
)


def texts(phrases):
    return [phrase.text for phrase in phrases]


def mean_words(phrases):
    return sum(len(phrase.text.split()) for phrase in phrases) / len(phrases)


def test_phrases_is_the_default_style():
    assert extract(QUESTION, style="phrases") == extract(QUESTION)


def test_tags_are_broader_than_phrases():
    tags, phrases = (extract(QUESTION, style=style, top_n=5) for style in ("tags", "phrases"))
    assert "bread" in texts(tags)
    assert "sourdough bread" in texts(phrases)
    assert mean_words(tags) < mean_words(phrases)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_each_style_ranks_in_its_own_way_in_every_language(text, lang):
    lists = [extract(text, lang=lang, style=style) for style in ("phrases", "keywords", "tags")]
    assert all(lists)
    assert len(set(map(tuple, lists))) == len(lists)


def test_a_style_is_saved_with_its_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"style": "tags"})
    nlp.to_disk(tmp_path)
    assert list(spacy.load(tmp_path)(QUESTION)._.keyphrases) == extract(QUESTION, style="tags")


def test_an_unknown_style_fails_with_those_that_there_are():
    with pytest.raises(ValueError, match=r"(?s)style.*phrases.*keywords.*tags"):
        extract(QUESTION, style="topics")


def test_a_method_without_styles_says_so():
    with pytest.raises(ValueError, match="has no styles"):
        extract(QUESTION, "sgrank", style="tags")


@pytest.mark.parametrize("method", ["keyphrases", "sgrank", "tfidf"])
def test_min_words_leaves_only_longer_phrases(text, method):
    found = extract(text, method, min_words=2)
    assert len(found) > 3
    assert all(len(phrase.text.split()) >= 2 for phrase in found)


def test_min_words_over_max_words_fails_at_once():
    with pytest.raises(ValueError, match=r"(?s)min_words.*max_words"):
        extract("", min_words=3, max_words=2)


def test_boost_reaches_a_phrase_that_would_be_cut_as_filler(text):
    listed = texts(extract(text, top_n=None))
    uncut = extract(text, top_n=None, noise_floor=0)
    filler = next(phrase.text for phrase in uncut if phrase.text not in listed)
    assert filler in texts(extract(text, boost=[filler]))
