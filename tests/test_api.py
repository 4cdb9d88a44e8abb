import itertools

import pytest
import spacy

from spacy_keygames import Keyphrase, extract, extract_many
from spacy_keygames.engine.methods import methods
from spacy_keygames.util.texts import MAX_CHARACTERS


def test_a_keyphrase_has_its_commonest_form_and_every_occurrence(text):
    phrase = next(phrase for phrase in extract(text) if phrase.key == "heat pump")
    assert isinstance(phrase, Keyphrase)
    assert phrase.text == "Heat pumps"
    assert [text[start:end] for start, end in phrase.offsets] == [
        "Heat pumps",
        "Heat pumps",
        "heat pump",
    ]


def test_offsets_include_uses_inside_a_longer_chunk():
    text = "A heat pump is dear. The heat pump grant helps."
    phrase = next(phrase for phrase in extract(text, "keygames") if phrase.key == "heat pump")
    assert len(phrase.offsets) == 2


def test_the_methods_are_those_of_the_manual():
    baselines = (
        "textrank singlerank topicrank positionrank multipartiterank embedrank yake kpminer tfidf"
    )
    assert methods()[0] == "keyphrases"
    assert {"keygames", "keygames_plus", "sgrank", "pke_candidates", *baselines.split()} <= set(
        methods()
    )


def test_extract_many_is_lazy(text):
    first = list(itertools.islice(extract_many(itertools.repeat(text)), 3))
    assert first == [extract(text)] * 3


def test_a_bad_text_loses_none_before_it(text):
    results = extract_many([text, None, text])
    assert next(results) == extract(text)
    with pytest.raises(TypeError, match=r"Text 1: .*NoneType"):
        next(results)


def test_a_list_changed_between_calls_is_seen(text):
    unwanted = ["gas boiler"]
    assert "heat pump" in [phrase.key for phrase in extract(text, exclude=unwanted)]
    unwanted.append("heat pump")
    assert "heat pump" not in [phrase.key for phrase in extract(text, exclude=unwanted)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: extract(b"bytes"), TypeError, "str, not bytes"),
        (lambda: extract_many("one text"), TypeError, "use extract"),
        (lambda: extract("x" * (MAX_CHARACTERS + 1)), ValueError, "limit of 10,000,000"),
        (lambda: extract("", "rake"), ValueError, "'method' accepts one of keyphrases"),
        (lambda: extract("", lang="english"), ValueError, "'lang'"),
        (lambda: extract_many([], topn=3), ValueError, "no setting 'topn'.*top_n"),
        (lambda: extract("", "textrank", window=1), ValueError, "'window'"),
        (lambda: extract("", model="en_core_web_xl"), OSError, "spacy download en_core_web_xl"),
    ],
)
def test_bad_calls_say_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_trained_pipeline_is_guarded_from_what_its_tokenizer_cannot_take(small_model):
    text = "\ud800 " + "!" * 200_000 + " The heat pump failed."
    (phrase,) = extract(text, "sgrank", model=small_model)
    assert [text[start:end] for start, end in phrase.offsets] == ["heat pump"]


def test_a_saved_pipeline_keeps_its_method_and_takes_new_controls(tmp_path, text):
    nlp = spacy.blank("en")
    nlp.add_pipe("sgrank", config={"exclude": ["heat pump"]})
    nlp.to_disk(tmp_path)
    assert extract(text, model=tmp_path, top_n=2) == nlp(text)._.keyphrases[:2]


def test_a_phrase_of_a_books_last_chapters_is_found(labelled):
    chapters = [row["text"] for row in labelled] * 8
    ending = [f"{text} The tidal barrage was debated." for text in chapters[:60]]
    assert "tidal barrage" in [
        phrase.key for phrase in extract("\n\n".join(chapters + ending), top_n=50)
    ]


def test_a_long_run_with_no_space_is_read_on_a_trained_pipeline(small_model):
    text = "<li>Docker</li><li>Kubernetes</li>" * 30
    assert {phrase.text for phrase in extract(text, model=small_model)} == {"Docker", "Kubernetes"}
