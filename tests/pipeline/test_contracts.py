"""What spaCy's own components do, and what another package's ranker can do."""

import os

import numpy as np
import pytest
import spacy
from spacy.lang.en import English
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_keygames import extract, plot, train
from spacy_keygames.rankers.protocols import Graph
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.util import storage


def pipeline(*factories, **config):
    nlp = spacy.blank("en")
    for factory in factories:
        nlp.add_pipe(factory, config=config)
    return nlp


class LengthRanker:
    """Learns how often a phrase of each length is gold."""

    def __init__(self):
        self.rates = np.full(10, 0.5)

    def __call__(self, candidates):
        if "explode" in candidates.keys():  # noqa: SIM118
            raise RuntimeError("boom")
        return self.rates[candidates.size]

    def to_bytes(self):
        return self.rates.tobytes()

    def from_bytes(self, data):
        self.rates = np.frombuffer(data).copy()

    def study(self, candidates, is_gold):
        return [(candidates.size[rows], is_gold[rows]) for rows in candidates.documents()]

    def start_training(self, samples):
        size, is_gold = map(np.concatenate, zip(*samples, strict=True))
        self.rates = np.bincount(size, is_gold, 10) / (np.bincount(size, minlength=10) + 1)

    def update(self, samples, dropout):
        return 0.0

    def finish_update(self, optimizer):
        pass

    def graph(self, candidates):
        return Graph(candidates.texts(), np.ones((len(candidates),) * 2), self(candidates))


@pytest.fixture
def register():
    import catalogue

    before = dict(catalogue.REGISTRY)
    yield lambda name, make: spacy.registry.keyphrase_rankers.register(name, func=make)
    for added in set(catalogue.REGISTRY) - set(before):
        if "keyphrase_rankers" in added:
            del catalogue.REGISTRY[added]


def test_another_packages_ranker_can_train_save_and_plot(register, labelled, tmp_path, text):
    register("length.v1", LengthRanker)
    heads = [(row["text"], [p.split()[-1] for p in row["keyphrases"]]) for row in labelled]
    train(heads, tmp_path / "own", ranker="length.v1", candidates="ngrams")
    found = extract(text, model=tmp_path / "own")
    assert all(" " not in phrase.text and phrase.score != 0.5 for phrase in found) and found
    assert plot(text, "length.v1").axes[0].texts


def test_a_ranker_that_can_only_half_be_saved_is_refused(register):
    class Half:
        def __call__(self, candidates):
            return np.ones(len(candidates))

        def to_bytes(self):
            return b"weights"

    register("half.v1", Half)
    with pytest.raises(ValueError, match="both to_bytes and from_bytes"):
        pipeline("keyphrases", ranker="half.v1")


def test_a_short_name_is_always_the_first_version(register, text):
    before = extract(text, "yake")
    register("spacy_keygames.yake.v2", LengthRanker)
    assert extract(text, "yake", top_n=9) == extract(text, ranker="yake", top_n=9) == before[:9]
    assert extract(text, "spacy_keygames.yake.v2")[0].score == 0.5


def test_the_error_handler_gets_just_the_doc_at_fault(register):
    register("length.v1", LengthRanker)
    nlp = pipeline("keyphrases", ranker="length.v1", candidates="ngrams")
    texts = ["Heat pumps", "explode", "Gas boilers"]
    with pytest.raises(RuntimeError, match="boom"):
        list(nlp.pipe(texts))
    failed = []
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.append((name, docs[0].text)))
    assert [doc.text for doc in nlp.pipe(texts)] == ["Heat pumps", "Gas boilers"]
    assert failed == [("keyphrases", "explode")]
    assert isinstance(nlp.get_pipe("keyphrases"), Pipe)


@pytest.mark.parametrize("batch_size", [1, 7])
def test_no_more_than_a_batch_is_waited_for(batch_size):
    texts = iter(["Heat pumps"] * 100)
    next(pipeline("keyphrases").pipe(texts, batch_size=batch_size))
    assert len(list(texts)) == 100 - batch_size


def test_components_keep_their_own_results(text):
    for order in (["keyphrases", "pke_candidates"], ["pke_candidates", "keyphrases"]):
        nlp = pipeline(*order)
        assert nlp(text)._.keyphrases == extract(text) == extract(text, model=nlp)
    nlp.add_pipe("sgrank", config={"extension": "by_sgrank"})
    (doc,) = DocBin(docs=[nlp(text)], store_user_data=True).get_docs(nlp.vocab)
    assert (doc._.keyphrases, doc._.by_sgrank) == (extract(text), extract(text, "sgrank"))


def test_spans_carry_their_scores(text):
    nlp = pipeline("pke_candidates", spans_key="best", top_n=None)
    doc = Doc(nlp.vocab).from_bytes(nlp(text).to_bytes())
    score_at = {start: phrase.score for phrase in doc._.keyphrases for start, _ in phrase.offsets}
    for group in (doc.spans["best"], doc.spans["candidates"]):
        expected = [score_at[span.start_char] for span in group]
        assert list(group.attrs["scores"]) == pytest.approx(expected) and len(set(expected)) > 5


def test_the_scorer_is_a_setting(text):
    def recall(**config):
        nlp = pipeline("keyphrases", **config)
        reference = nlp.make_doc(text)
        reference._.keyphrases = extract(text)
        return nlp.evaluate([Example(nlp.make_doc(text), reference)]).get("keyphrases_r")

    at_two = {"@scorers": "spacy_keygames.scorer.v1", "k": 2}
    assert (recall(), recall(scorer=at_two), recall(scorer=None)) == (1, 0.2, None)


@pytest.mark.parametrize("route", ["rename", "source", "from_config"])
def test_a_saved_table_outlives_its_file(route, tmp_path, text):
    table = tmp_path / "own.df"
    table.write_bytes(count_frequencies(["Norway. Oslo. Warmth."] * 50).to_bytes())
    nlp = original = pipeline("sgrank", frequencies=str(table), top_n=None)
    expected = nlp(text)._.keyphrases
    if route == "rename":
        nlp.rename_pipe("sgrank", "terms")
    elif route == "source":
        nlp = spacy.blank("en")
        nlp.add_pipe("sgrank", source=original)
    else:
        nlp = English.from_config(original.config)
    nlp.to_disk(tmp_path / "saved")
    table.unlink()
    assert spacy.load(tmp_path / "saved")(text)._.keyphrases == expected
    with pytest.raises(ValueError, match="'frequencies' accepts a file"):
        English.from_config(original.config).initialize()


@pytest.mark.parametrize("factory", ["keyphrases", "keygames", "sgrank"])
def test_a_saved_pipeline_reads_none_of_the_shipped_weights(factory, python, tmp_path, text):
    pipeline(factory).to_disk(tmp_path / "saved")
    script = f"""
import pathlib, spacy
from spacy_keygames.words import resources
resources.shipped_resources("en")._files.clear()
print(spacy.load("saved")({text!r})._.keyphrases)
"""
    assert python("-c", script).stdout.strip() == str(extract(text, factory))
    saved = storage.unpack(
        "component", (tmp_path / "saved" / factory / "component.bin").read_bytes(), ""
    )
    assert {"tagger", "ranker", "vectors", "frequencies"} <= set(saved["resources"])


def test_a_list_may_hold_what_looks_like_a_variable(tmp_path, text):
    nlp = pipeline("keyphrases", exclude=["${x}", "gas boiler"])
    nlp.to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    assert spacy.load(tmp_path / "second")(text)._.keyphrases == nlp(text)._.keyphrases


def test_a_subclass_of_english_is_english(text):
    class Legal(English):
        lang = "legal_en"

    nlp = Legal()
    nlp.add_pipe("keyphrases")
    assert nlp(text)._.keyphrases == extract(text)


class QuietRecognizer:
    def __call__(self, doc):
        doc.ents = [doc.char_span(t.idx, t.idx + 6, "GPE") for t in doc if t.text == "Norway"]
        return doc


@Language.factory("quiet_recognizer")
def make_quiet_recognizer(nlp, name):
    return QuietRecognizer()


def test_a_recognizer_need_not_declare_what_it_assigns(text):
    nlp = pipeline("quiet_recognizer")
    nlp.add_pipe("keygames", config={"exclude_ents": ["GPE"], "top_n": None})
    assert {"norway", "oslo"} & {phrase.key for phrase in nlp(text)._.keyphrases} == {"oslo"}


def test_the_default_takes_its_rankers_settings(text):
    assert len(extract(text, noise_floor=0, top_n=None)) > len(extract(text, noise_floor=0.5))


def test_extract_runs_the_model_and_the_table_that_are_on_disk(tmp_path, text):
    for top_n, common in ((2, "heat pump"), (3, "gas boiler")):
        pipeline("keyphrases", top_n=top_n).to_disk(tmp_path / "saved")
        assert len(extract(text, model=tmp_path / "saved")) == top_n
        table = tmp_path / "own.df"
        table.write_bytes(count_frequencies([common] * 50).to_bytes())
        os.utime(table, (top_n, top_n))
        keys = {phrase.key for phrase in extract(text, "tfidf", frequencies=table)}
        assert keys & {"heat pump", "gas boiler"} == {"heat pump", "gas boiler"} - {common}


def test_a_loaded_model_keeps_no_words_of_the_texts():
    from spacy_keygames.api import router_for

    extract("A first zorbflange.", model="en_core_web_sm")
    strings = router_for(None, "en", "en_core_web_sm", {}).extractor("en").nlp.vocab.strings
    before = len(strings)
    for number in range(20):
        assert extract(f"The flange{number}x broke.", model="en_core_web_sm")
    assert len(strings) == before
