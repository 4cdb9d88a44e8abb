import csv
import gc
import weakref

import numpy as np
import pytest
import spacy
from spacy.tokens import Span
from spacy.training import Example

from spacy_keygames import extract, train
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.engine.methods import make_flow
from spacy_keygames.pipeline import trainer
from spacy_keygames.rankers.learned import features
from spacy_keygames.rankers.learned.features import GROUPS
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.training.adapting import CONFIG
from spacy_keygames.util.features import named


@pytest.fixture
def heads(labelled):
    """A style far from the shipped ones: only each keyphrase's last word."""
    return [(row["text"], [p.split()[-1] for p in row["keyphrases"]]) for row in labelled]


def examples_of(nlp, pairs):
    for text, keyphrases in pairs:
        reference = nlp.make_doc(text)
        reference._.keyphrases = [(phrase, 1.0, phrase, ()) for phrase in keyphrases]
        yield Example(nlp.make_doc(text), reference)


def test_training_helps_and_says_by_how_much(heads, tmp_path, capsys, text):
    with (tmp_path / "gold.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [(text, "; ".join(phrases)) for text, phrases in heads]
        csv.writer(file).writerows([("Text", "Keyphrases"), *rows])
    nlp = train(tmp_path / "gold.csv", output=tmp_path / "own")
    result = nlp.meta["keyphrase_training"]
    assert (result["trained_on"], result["held_back"]) == (128, 32)
    assert result["f1_after"] > result["f1_before"] + 0.2
    printed = capsys.readouterr().out
    assert f"{100 * result['f1_after']:.1f} after" in printed and "did not help" not in printed
    assert extract(text, model=tmp_path / "own") == nlp(text)._.keyphrases != extract(text)


def test_training_that_cannot_help_says_so_and_changes_nothing(texts, capsys, text):
    perfect = [(each, [phrase.text for phrase in extract(each)]) for each in texts]
    nlp = train(perfect)
    assert "did not help" in capsys.readouterr().out
    assert nlp(text)._.keyphrases == extract(text)


def test_saving_again_keeps_the_users_other_files(heads, tmp_path):
    train(heads[:20], tmp_path / "own")
    (tmp_path / "own" / "notes.txt").write_text("mine")
    train(heads[20:40], tmp_path / "own", model=tmp_path / "own")
    assert (tmp_path / "own" / "notes.txt").read_text() == "mine"
    assert [path.name for path in tmp_path.iterdir()] == ["own"]


@pytest.mark.parametrize(
    ("examples", "settings", "message"),
    [
        ([("A heat pump.", ["heat pump"])] * 30, {}, "at least 10 different .* there are 1"),
        ([("A pump.", ["pump"]), {"text": "No labels."}], {}, "Example 1: no field 'keyphrases'"),
        (["Just a text."], {}, "Example 0: expected a dict or a"),
        ([], {"top_n": 0}, "'top_n' accepts"),
        ([], {"ranker": "yake"}, "cannot be trained"),
        ([], {"output": "."}, "is not a saved pipeline"),
    ],
)
def test_bad_input_says_what_is_wrong(examples, settings, message):
    with pytest.raises(ValueError, match=message):
        train(examples, **settings)


@pytest.mark.parametrize("reloaded", [False, True])
def test_no_document_is_shown_its_own_labels(reloaded):
    """Each corpus reader makes new Docs, and a saved model may be trained on the same ones."""
    pairs = [("The zorbflange needs a quillet.", ["zorbflange"]), ("A wug.", ["wug"])]
    nlp = spacy.blank("en")
    component = nlp.add_pipe("keyphrases")
    for _ in range(1 + reloaded):
        component.from_bytes(component.to_bytes())
        nlp.initialize(lambda: examples_of(nlp, pairs))

    def recalled(text):
        (sample,) = component.trainer.samples(
            component._labelled(examples_of(nlp, [(text, ["zorbflange"])]))
        )
        return sample.history_values(component.model.model)[sample.is_gold]

    assert not recalled(pairs[0][0]).any() and not recalled(pairs[0][0].upper()).any()
    assert recalled("Another zorbflange.")[0, 0] == pytest.approx(np.log(2))


def test_updates_keep_no_docs_and_a_bounded_number_of_samples(monkeypatch, heads):
    monkeypatch.setattr(trainer, "SPARE_SAMPLES", 5)
    nlp = spacy.blank("en")
    component = nlp.add_pipe("keyphrases")
    docs = []
    for example in examples_of(nlp, heads[:20]):
        docs += [weakref.ref(example.reference), weakref.ref(example.predicted)]
        component.update([example])
    del example
    gc.collect()
    assert not any(doc() for doc in docs) and len(component.trainer._studied) == 5


def test_a_text_is_studied_anew_when_its_entities_change():
    def entities(words):
        spans = [(0, span.start_char, span.end_char) for span in words.tokens.docs[0].ents]
        return Candidates.group(words, *words.under(spans))

    nlp = spacy.blank("en")
    studying = trainer.Trainer(make_flow(nlp, "keyphrases", {"candidates": entities}))
    doc = nlp("Oslo buys heat pumps.")
    gold = LabelledText("1", doc.text, [["heat pumps"]])
    for entity, is_gold in ((doc[:1], False), (doc[2:4], True)):
        doc.ents = [Span(doc, entity.start, entity.end, "THING")]
        (sample,) = studying.samples([(doc, gold)])
        assert sample.is_gold.tolist() == [is_gold]


def test_training_sees_what_annotating_components_add(text):
    nlp = spacy.blank("en")
    nlp.config["training"]["annotating_components"] = ["pke_candidates"]
    nlp.add_pipe("pke_candidates")
    nlp.add_pipe("keyphrases", config={"candidates": "spans"})
    examples = list(examples_of(nlp, [(text, ["waiting list"])]))
    nlp.initialize(lambda: examples)
    assert nlp.update(examples, annotates=["pke_candidates"])["keyphrases"] > 0


def test_a_new_feature_breaks_no_model_and_training_takes_it_up(monkeypatch, heads, tmp_path, text):
    train(heads[:40], tmp_path / "old")
    expected = [spacy.load(tmp_path / "old")(text)._.keyphrases, extract(text)]
    placement = features.placement

    def with_one_more(candidates):
        names, values = placement(candidates)
        return features.Features(
            ("long", *names), np.column_stack((np.float32(candidates.size > 2), values))
        )

    monkeypatch.setitem(features.GROUPS, "placement", with_one_more)
    assert [spacy.load(tmp_path / "old")(text)._.keyphrases, extract(text)] == expected
    nlp = train(heads[:40])
    assert "placement.long" in nlp.get_pipe("keyphrases").model.model.features
    monkeypatch.undo()
    with pytest.raises(ValueError, match=r"missing here \(placement.long\)"):
        nlp(text)


def test_spacy_train_keeps_the_best_model_of_a_few_documents(
    python, root, jsonl, heads, tmp_path, text
):
    assert (root / "configs/adapt.cfg").read_text() == CONFIG.read_text()
    for name, pairs in (("train", heads[:30]), ("dev", heads[30:60])):
        jsonl(f"{name}.jsonl", [{"text": text, "keyphrases": phrases} for text, phrases in pairs])
    paths = ["--paths.train", "train.jsonl", "--paths.dev", "dev.jsonl"]
    python("-m", "spacy", "debug", "config", CONFIG, *paths)
    python("-m", "spacy", "train", CONFIG, "--output", "out", *paths)
    assert spacy.load(tmp_path / "out/model-best").meta["performance"]["keyphrases_f"] > 0.4


def test_a_faulty_feature_is_named_by_its_group(labelled, monkeypatch):
    monkeypatch.setitem(GROUPS, "mine", lambda candidates: named(where=candidates.position))
    with pytest.raises(ValueError, match="feature group 'mine'"):
        train(labelled[:20])


def test_a_misnamed_column_is_reported_with_the_header(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("text,tags\nBlight spreads in wet summers.,blight; summer; rain\n")
    with pytest.raises(ValueError, match=r"columns: text, tags\); rename one"):
        train(path)
