"""What a release saved must open in every later one."""

import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_keygames.evaluation import evaluate
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.rankers.frequencies import DocumentFrequencies
from spacy_keygames.rankers.learned.history import history_keys
from spacy_keygames.util import storage

# spaCy warns of a pipeline that another of its versions saved.
pytestmark = pytest.mark.filterwarnings(r"ignore:\[W095\]")
SAVED = Path(__file__).parent / "fixtures" / "format_1"
TEXT = "Heat pumps outsold gas boilers in Norway. A heat pump needs loft insulation."


def test_a_saved_doc_opens():
    (doc,) = DocBin().from_disk(SAVED / "doc.spacy").get_docs(spacy.blank("en").vocab)
    assert doc.text == TEXT
    assert doc._.keyphrases[0] == ("Heat pumps", 1.0, "heat pump", ((0, 10), (44, 53)))


def test_a_saved_table_opens_and_its_keys_still_match():
    table = DocumentFrequencies.from_bytes((SAVED / "table.df").read_bytes())
    nlp = spacy.blank("en")
    candidates = nlp.add_pipe("sgrank").flow.candidates([TEXT])
    counts = dict(zip(candidates.keys(), table.of(candidates.key).tolist(), strict=True))
    assert (table.n_docs, counts["heat pump"], counts["norway"], counts["loft"]) == (5, 3, 2, 1)


def test_a_saved_pipeline_opens_with_its_table_weights_and_lists():
    nlp = spacy.load(SAVED / "pipeline")
    assert DocumentFrequencies.from_bytes(nlp.get_pipe("sgrank").flow.ranker.to_bytes()).n_docs == 5
    assert nlp.get_pipe("keyphrases").flow.ranker.model is not None
    keys = [phrase.key for phrase in nlp(TEXT)._.keyphrases]
    assert "heat pump" in keys and "gas boiler" not in keys


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-20], "corrupt"),
        (lambda data: b"", "corrupt"),
        (lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:], "corrupt"),
        (lambda data: data.replace(b"keygames\x01", b"keygames\x09", 1), "version 9.*Upgrade"),
        (lambda data: storage.pack("lexicon", {}), "holds lexicon, not component"),
    ],
)
def test_a_corrupt_or_newer_component_is_a_clear_error(damage, message, tmp_path):
    shutil.copytree(SAVED / "pipeline", tmp_path / "copy")
    path = tmp_path / "copy" / "sgrank" / "component.bin"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=f"'sgrank' .*{message}"):
        spacy.load(tmp_path / "copy")


def test_newer_stored_keyphrases_are_a_clear_error():
    doc = spacy.blank("en")("")
    doc.user_data["._.", "keyphrases", None, None] = [9, []]
    with pytest.raises(ValueError, match="version 9"):
        _ = doc._.keyphrases


def test_a_pickle_inside_a_file_is_never_run(tmp_path):
    marker = tmp_path / "ran"
    payload = f"cos\nmkdir\n(V{marker}\ntR.".encode()
    array = {b"nd": True, b"type": "|O", b"kind": b"O", b"shape": [1], b"data": payload}
    with pytest.raises(ValueError, match="corrupt"):
        DocumentFrequencies.from_bytes(storage.pack("document frequencies", {"keys": array}))
    assert not marker.exists()


@pytest.fixture(scope="module")
def change_in_adapted_f1():
    """Format 1 adapted it to list only the last word of each keyphrase, and scored 65.85."""
    report = evaluate(SAVED / "adapted_held_out.jsonl", pipelines=[SAVED / "adapted"])
    (figures,) = report.systems.values()
    return figures["F1@10"] - 0.6585


def test_an_adapted_pipeline_loses_less_than_a_point(change_in_adapted_f1):
    assert change_in_adapted_f1 >= -0.01


@pytest.mark.xfail(strict=True, reason="On today's tagger and candidates it gains 1.25 points.")
def test_an_adapted_pipeline_gains_less_than_a_point(change_in_adapted_f1):
    assert change_in_adapted_f1 <= 0.01


def test_a_spanish_table_is_looked_up_by_the_keys_that_it_was_counted_by(tmp_path):
    """Format 1 counted "abierta" under "abrir", in 7 of 60 texts."""
    again = tmp_path / "saved"
    nlp = spacy.blank("es")
    nlp.add_pipe(
        "keyphrases",
        config={
            "ranker": {
                "@keyphrase_rankers": "spacy_keygames.tfidf.v1",
                "frequencies": str(SAVED / "spanish.df"),
            }
        },
    )
    nlp.to_disk(again)
    for flow in (nlp.get_pipe("keyphrases").flow, spacy.load(again).get_pipe("keyphrases").flow):
        candidates = flow.candidates(["abierta, millones, zorba"])
        counts = 61 / 2 ** flow.ranker.idf(candidates, phrases_are_rare=False)
        assert candidates.keys()[0] != "abrir"
        assert counts.round().tolist() == [7, 9, 1]


def test_a_spanish_adapted_pipeline_finds_its_history_and_loses_less_than_a_point():
    """Format 1 scored 38.53."""
    held_out, folder = SAVED / "adapted_spanish_held_out.jsonl", SAVED / "adapted_spanish"
    (figures,) = evaluate(held_out, pipelines=[folder]).systems.values()
    assert figures["F1@10"] >= 0.3853 - 0.01
    flow = spacy.load(folder).get_pipe("keyphrases").flow
    texts = [document.text for document in read_labelled(held_out)]
    model, candidates = flow.ranker.model, flow.candidates(texts)
    found, lost = (model.history.of(history_keys(candidates, former)) for former in (True, False))
    assert model.has_former_keys and found.sum() > lost.sum()
