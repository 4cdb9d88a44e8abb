import sys

import pytest
import spacy

from spacy_keygames import extract
from spacy_keygames.evaluation import evaluate


def train(python, root, *arguments, **options):
    paths = ["--paths.train", "train.jsonl", "--paths.dev", "train.jsonl"]
    return python("-m", "spacy", "train", root / "configs/adapt.cfg", *paths, *arguments, **options)


@pytest.fixture
def heads_only(labelled):
    """A style far from the shipped ones: only each keyphrase's last word."""
    return [
        row | {"keyphrases": [phrase.split()[-1] for phrase in row["keyphrases"]]}
        for row in labelled
    ]


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_adapting_learns_the_users_style(lang, python, root, jsonl, heads_only, tmp_path):
    jsonl("train.jsonl", heads_only[:120])
    done = train(python, root, "--output", "out", "--training.max_steps", "201", "--nlp.lang", lang)
    assert "training keyphrases are absent" in done.stdout + done.stderr
    adapted = tmp_path / "out" / "model-last"
    scores = evaluate(
        jsonl("test.jsonl", heads_only[120:]), ["keyphrases"], pipelines=[adapted]
    ).systems
    assert scores[str(adapted)]["F1@10"] > scores["keyphrases"]["F1@10"] + 0.1


def test_training_is_seeded(python, root, jsonl, labelled, tmp_path):
    jsonl("train.jsonl", labelled[:20])
    for name in "ab":
        train(
            python,
            root,
            "--output",
            name,
            "--training.max_steps",
            "10",
            "--training.eval_frequency",
            "5",
        )
    first, second = (
        (tmp_path / name / "model-last/keyphrases/component.bin").read_bytes() for name in "ab"
    )
    assert first == second


def test_training_one_pipeline_leaves_the_shipped_model_alone(text):
    before = extract(text)
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases")
    reference = nlp.make_doc(text)
    reference.spans["keyphrases"] = [reference[10:11]]
    examples = [spacy.training.Example(nlp.make_doc(text), reference)]
    optimizer = nlp.initialize(lambda: examples)
    losses = [nlp.update(examples, sgd=optimizer)["keyphrases"] for _ in range(20)]
    assert losses[-1] < losses[0]
    assert nlp(text)._.keyphrases != before == extract(text)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [{"text": "A heat pump.", "keyphrases": ["heat pump"]}, {"text": "No labels."}],
            "line 2: no field 'keyphrases'",
        ),
        (
            [{"text": "A heat pump.", "keyphrases": ["absent", "missing"]}],
            "None of the 2 training keyphrases",
        ),
    ],
)
def test_bad_training_data_is_named(rows, message, python, root, jsonl):
    jsonl("train.jsonl", rows)
    done = train(python, root, check=False)
    assert done.returncode != 0 and message in done.stdout + done.stderr


def test_fit_counts_documents(keygames, jsonl, tmp_path):
    jsonl("papers.jsonl", [{"text": "The boiler."}] * 20 + [{"text": "A river."}] * 2)
    assert "22 documents" in keygames("fit", "papers.jsonl", "--output", "own.df").stdout
    text = "The boiler, the boiler and the river."
    assert extract(text, "tfidf")[0].key == "boiler"
    assert extract(text, "tfidf", frequencies=tmp_path / "own.df")[0].key == "river"


def test_vectors_train_on_the_users_text(keygames, python, jsonl, labelled, tmp_path, text):
    jsonl("papers.jsonl", labelled)
    command = ["vectors", "papers.jsonl", "--output", "own.floret", "--width", "8", "--rows", "500"]
    if sys.version_info >= (3, 13):
        assert "needs floret" in keygames(*command, status=2).stderr
        return
    keygames(*command)
    python("-m", "spacy", "init", "vectors", "en", "own.floret", "vectors", "--mode", "floret")
    assert extract(text, "embedrank", model=tmp_path / "vectors") not in (
        [],
        extract(text, "embedrank"),
    )
