"""spaCy's contracts."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_keygames import extract
from spacy_keygames.training.frequencies import count_frequencies

FACTORIES = ["keyphrases", "keygames", "keygames_plus", "sgrank", "pke_candidates"]
every_factory = pytest.mark.parametrize("factory", FACTORIES)
CONFIGS = sorted((Path(__file__).parents[2] / "configs").glob("*.cfg"))


def pipeline(factory, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    return nlp


@every_factory
def test_results_survive_every_way_of_saving_a_doc(factory, text):
    nlp = pipeline(factory)
    doc = nlp(text)
    assert doc._.keyphrases == extract(text, factory) != []
    copies = [
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        *DocBin()
        .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
        .get_docs(nlp.vocab),
        pickle.loads(pickle.dumps(doc)),
        Doc(nlp.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=["keyphrases"])))),
    ]
    assert [copy._.keyphrases for copy in copies] == [doc._.keyphrases] * 4


@every_factory
def test_a_pipeline_survives_disk_bytes_and_pickle(factory, tmp_path, text):
    nlp = pipeline(factory, top_n=4, exclude=["Oslo"])
    expected = nlp(text)._.keyphrases
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert copy(text)._.keyphrases == expected


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_two_processes_with_no_import_of_the_package(start_method, python, tmp_path, texts):
    (tmp_path / "run.py").write_text(
        f"""
import json, multiprocessing, sys, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({start_method!r})
    texts = json.load(sys.stdin)
    for factory in {FACTORIES}:
        nlp = spacy.blank("en")
        nlp.add_pipe(factory)
        serial = [nlp(text)._.keyphrases for text in texts]
        print(serial == [doc._.keyphrases for doc in nlp.pipe(texts, n_process=2, batch_size=4)], any(serial))
"""
    )
    assert python("run.py", input=json.dumps(texts[:12])).stdout.split() == ["True"] * 10


def test_making_a_pipeline_imports_nothing_heavy(python):
    script = "import sys, spacy; spacy.blank('en').add_pipe('keyphrases'); print(*sys.modules)"
    loaded = set(python("-c", script).stdout.split())
    assert not loaded & {
        "scipy",
        "rapidfuzz",
        "wordfreq",
        "matplotlib",
        "floret",
        "spacy_keygames.training",
    }


def test_a_custom_table_is_saved_and_packaged(tmp_path, python, text):
    table = tmp_path / "own.df"
    table.write_bytes(count_frequencies(["Norway. Oslo. Warmth."] * 50).to_bytes())
    nlp = pipeline("sgrank", frequencies=str(table), top_n=None)
    table.unlink()
    expected = nlp(text)._.keyphrases
    assert expected != extract(text, "sgrank", top_n=None)
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "packages").mkdir()
    python("-m", "spacy", "package", "saved", "packages", "--build", "none", "--name", "own")
    shutil.rmtree(tmp_path / "saved")
    (package,) = (tmp_path / "packages").iterdir()
    assert "spacy-keygames" in (package / "meta.json").read_text().replace("_", "-")
    python("setup.py", "--version", cwd=package)
    script = "import sys, en_own; print(en_own.load()(sys.stdin.read())._.keyphrases)"
    assert python("-c", script, cwd=package, input=text).stdout.strip() == str(expected)


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_every_config_assembles(config, python, tmp_path, text):
    python("-m", "spacy", "assemble", config, "assembled")
    assert "heat pump" in [
        phrase.key for phrase in spacy.load(tmp_path / "assembled")(text)._.keyphrases
    ]


def test_fasttext_vectors_are_used(root, python, tmp_path):
    rows = ["volcano 1 0", "eruption 1 0", "lava 1 0", "flow 1 0", "ticket 0 1", "price 0 1"]
    (tmp_path / "small.vec").write_text("\n".join(["6 2", *rows]))
    python("-m", "spacy", "init", "vectors", "en", "small.vec", "vectors")
    overrides = ["--paths.vectors", "vectors", "--components.keygames.position_weight", "0"]
    python(
        "-m", "spacy", "assemble", root / "configs/keygames_fasttext.cfg", "assembled", *overrides
    )
    nlp = spacy.load(tmp_path / "assembled")
    doc = nlp("A volcano eruption\n\nA lava flow has changed the ticket price.")
    scores = {phrase.key: phrase.score for phrase in doc._.keyphrases}
    assert scores["lava flow"] == scores["volcano eruption"] > scores["ticket price"]


def test_spacy_evaluate_reports_keyphrase_scores(python, keygames, jsonl, tmp_path, text):
    pipeline("keyphrases", top_n=2).to_disk(tmp_path / "saved")
    jsonl("gold.jsonl", [{"text": text, "keyphrases": ["heat pump", "absent", "missing", "gone"]}])
    keygames("convert", "gold.jsonl", "--output", "gold.spacy")
    python("-m", "spacy", "evaluate", "saved", "gold.spacy", "--output", "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert [scores[f"keyphrases_{part}"] for part in "prf"] == pytest.approx([1 / 2, 1 / 4, 1 / 3])


@pytest.mark.parametrize(
    ("factory", "setting", "value", "accepts"),
    [
        ("keyphrases", "top_n", 0, "a whole number of at least 1, or None"),
        ("keyphrases", "top_n", "5", "a whole number"),
        ("keyphrases", "ranker", "rake", "one of .*'topicrank'"),
        ("keyphrases", "exclude", "heat pump", "a list of strings"),
        ("keygames", "min_score", 2, "a number from 0 to 1"),
        ("keygames", "theme", "heading", "one of 'title', 'document'"),
        ("keygames", "candidates", "chunks", "one of .*'pke'"),
        ("keygames_plus", "max_players", -1, "a whole number"),
        ("sgrank", "frequencies", "absent.df", "a file from `keygames fit`"),
        ("pke_candidates", "spans_key", "", "a non-empty string"),
    ],
)
def test_a_bad_setting_fails_at_add_pipe(factory, setting, value, accepts):
    with pytest.raises(ValueError, match=f"'{setting}' accepts {accepts}"):
        pipeline(factory, **{setting: value})


def test_an_unknown_setting_fails_at_add_pipe():
    with pytest.raises(ValueError, match="topn"):
        pipeline("keygames", topn=3)


def test_spans(text):
    doc = pipeline("pke_candidates", top_n=1, spans_key="best")(text)
    assert [span.text for span in doc.spans["best"]] == ["Heat pumps", "Heat pumps", "heat pump"]
    assert {"gas boiler", "government grant", "Oslo"} <= {
        span.text for span in doc.spans["candidates"]
    }


@pytest.mark.parametrize("factory", ["keygames", "sgrank", "keyphrases"])
def test_candidates_from_a_span_ruler(factory, text):
    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler").add_patterns(
        [{"label": "T", "pattern": p} for p in ("outside air", "waiting list")]
    )
    block = {"@keyphrase_candidates": "spacy_keygames.spans.v1", "key": "ruler"}
    nlp.add_pipe(factory, config={"candidates": block})
    assert {phrase.text for phrase in nlp(text)._.keyphrases} == {"outside air", "waiting list"}


def test_a_span_group_that_is_not_there_is_an_error(text):
    with pytest.raises(ValueError, match=r"doc.spans\['candidates'\], which is not set"):
        pipeline("keygames", candidates="spans")(text)


def test_the_title_can_be_set(text):
    nlp = pipeline("keygames", position_weight=0)
    doc = nlp.make_doc(text)
    doc.spans["title"] = [doc.char_span(text.index("smart thermostats"), len(text) - 1)]
    assert nlp(doc)._.keyphrases[0].text == "smart thermostats" != nlp(text)._.keyphrases[0].text


def test_the_pipelines_tags_and_lemmas_are_used():
    nlp = pipeline("sgrank")
    words = ["Quickly", "swam", "and", "red", "automobile", "and", "red", "car"]
    pos = ["ADJ", "NOUN", "CCONJ", "ADJ", "NOUN", "CCONJ", "ADJ", "NOUN"]
    doc = Doc(
        nlp.vocab, words, pos=pos, lemmas=[word.replace("automobile", "car") for word in words]
    )
    assert {p.key: len(p.offsets) for p in nlp(doc)._.keyphrases} == {
        "quickly swam": 1,
        "red car": 2,
    }


def test_memory_zones(texts):
    nlp = pipeline("keygames")
    results = []
    for _ in range(2):
        with nlp.memory_zone():
            results.append([doc._.keyphrases for doc in nlp.pipe(texts)])
    assert results[0] == results[1] == [extract(text, "keygames") for text in texts]


def test_the_tokenizer_remembers_more_words_and_cuts_the_same(labelled, tmp_path):
    nlp, untouched = pipeline("keyphrases"), spacy.blank("en")
    nlp.to_disk(tmp_path)
    for own in (nlp, spacy.load(tmp_path)):
        assert own.tokenizer.max_cache_size > untouched.tokenizer.max_cache_size
    texts = [f"(word{number})," for number in range(15_000)] + [row["text"] for row in labelled]
    for text in texts * 2:
        assert nlp.make_doc(text).to_array("ORTH").tolist() == [t.orth for t in untouched(text)]


def test_a_tokenizer_keeps_the_size_of_cache_that_its_user_chose():
    nlp = spacy.blank("en")
    nlp.tokenizer.max_cache_size = 0
    nlp.add_pipe("keyphrases")
    assert nlp.tokenizer.max_cache_size == 0
