import json
import unicodedata

import pytest
import spacy
from scipy.stats import ttest_rel

from spacy_keygames.cli.main import main
from spacy_keygames.evaluation import evaluate
from spacy_keygames.scoring.metrics import over_generation

GOLD = [
    {
        "id": 1,
        "text": "Heat pumps beat gas boilers.",
        "keyphrases": ["heat pump", "Gas Boilers", "absent idea"],
    },
    {"id": 2, "text": "A red fox.", "keyphrases": [["red fox", "vulpes"]]},
]
PREDICTED = [
    {"id": "1", "keyphrases": ["HEAT-PUMPS", "heat pump", "beat", "gas boiler"]},
    {"id": "2", "keyphrases": [{"text": "vulpes", "label": "ANIMAL"}]},
]


@pytest.mark.parametrize(
    ("scoring", "precision", "recall"),
    [
        ({}, 2 / 3, 2 / 4),
        ({"padded": True}, 2 / 4, 2 / 4),
        ({"present_only": True}, 2 / 3, 2 / 3),
        ({"by_document": True}, (1 / 2 + 1) / 2, (1 / 3 + 1) / 2),
    ],
)
def test_scores_worked_by_hand(jsonl, scoring, precision, recall):
    report = evaluate(
        jsonl("gold.jsonl", GOLD), predictions=[jsonl("p.jsonl", PREDICTED)], k=[2], **scoring
    )
    (figures,) = report.systems.values()
    assert (figures["P@2"], figures["R@2"]) == pytest.approx((precision, recall))
    assert report.problems == []


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        ("The café closed.", unicodedata.normalize("NFD", "café")),
        (unicodedata.normalize("NFD", "The café closed."), "café"),
        ("The ﬁnancial crisis ended.", "ﬁnancial crisis"),
        ("The finan\xadcial crisis ended.", "financial crisis"),
        ("The CO₂ emissions fell.", "CO₂ emissions"),
        ("The Kevlar broke.", "Kevlar™"),
    ],
)
def test_gold_matches_however_its_letters_are_encoded(jsonl, text, gold):
    path = jsonl("gold.jsonl", [{"text": text, "keyphrases": [gold]}])
    assert evaluate(path, lang="en", present_only=True).systems["keyphrases"]["R@5"] == 1


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("本文研究机器学习在图像识别中的应用。", "机器学习", "深度学习"),
        ("本文使用CNN模型。", "CNN 模型", "NN模型"),
        ("東京で機械学習を学ぶ。", "機械学習", "深層学習"),
        ("A party began.", "party", "art"),
    ],
)
def test_present_gold_is_found_with_or_without_spaces(jsonl, text, present, absent):
    for phrase, count in ((present, 1), (absent, 0)):
        path = jsonl("gold.jsonl", [{"text": text, "keyphrases": [phrase]}])
        assert evaluate(path, lang="en", present_only=True).gold_keyphrases == count


def test_a_model_with_its_own_component_is_scored_as_extract_runs_it(jsonl, tmp_path):
    gold, own = jsonl("gold.jsonl", GOLD), tmp_path / "own"
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases", config={"vocabulary": ["gas boiler"]})
    nlp.to_disk(own)
    assert evaluate(gold, model=own).systems["keyphrases"]["R@5"] == 1 / 4
    assert evaluate(gold, ["keyphrases"], model=own).systems["keyphrases"]["R@5"] == 3 / 4


def test_two_systems_of_one_name_are_refused(jsonl, keygames):
    jsonl("gold.jsonl", GOLD)
    jsonl("yake", PREDICTED)
    done = keygames("evaluate", "gold.jsonl", "--method", "yake", "--predictions", "yake", status=2)
    assert "Two systems are named 'yake'" in done.stderr


@pytest.mark.parametrize("data", [[], GOLD])
def test_data_that_is_no_file_gets_a_clear_error(data):
    with pytest.raises(ValueError, match="as a file"):
        evaluate(data)


def test_f1_at_m_takes_whole_lists(jsonl):
    report = evaluate(jsonl("gold.jsonl", GOLD), predictions=[jsonl("p.jsonl", PREDICTED)], k=[1])
    assert [figures["F1@M"] for figures in report.systems.values()] == [2 * 3 / (4 + 4)]


def test_over_generation():
    assert (
        over_generation([["lossy transmission", "transmission", "red fox"], ["red fox"]]) == 2 / 4
    )


def test_the_t_test_is_paired_by_document(jsonl):
    gold = jsonl("gold.jsonl", [{"id": id, "text": "", "keyphrases": ["a"]} for id in range(4)])
    one, two = (
        jsonl(
            f"{name}.jsonl", [{"id": id, "keyphrases": [letter]} for id, letter in enumerate(name)]
        )
        for name in ("aaab", "abbb")
    )
    report = evaluate(gold, predictions=[one, two], against=str(two))
    assert report.systems[str(one)]["p"] == pytest.approx(
        ttest_rel([1, 1, 1, 0], [1, 0, 0, 0]).pvalue
    )


def test_bad_rows_are_named_and_counted(jsonl, keygames):
    more = [{"id": 3, "text": "No gold.", "keyphrases": []}, {"id": 4, "text": "No field."}]
    jsonl("gold.jsonl", GOLD + more)
    rows = [PREDICTED[0], PREDICTED[0], {"id": 9, "keyphrases": []}, {"id": 3, "keyphrases": ["x"]}]
    with jsonl("p.jsonl", rows).open("a") as file:
        file.write("{broken\n")
    done = keygames(
        "evaluate", "gold.jsonl", "--predictions", "p.jsonl", "--format", "json", status=1
    )
    for problem in (
        "gold.jsonl, line 3: '3' has no gold",
        "gold.jsonl, line 4: no field 'keyphrases'",
        "p.jsonl, line 2: the id '1' repeats",
        "p.jsonl, line 3: the id '9' is not in the gold",
        "p.jsonl, line 5: not valid JSON",
        "no predictions for '2'",
        "6 problem(s)",
    ):
        assert problem in done.stderr
    figures = json.loads(done.stdout)["systems"]["p.jsonl"]
    assert (figures["P@10"], figures["R@10"]) == (2 / 4, 2 / 4)


def test_a_method_its_saved_pipeline_and_its_output_score_the_same(
    jsonl, keygames, labelled, tmp_path
):
    jsonl("gold.jsonl", labelled[:30])
    nlp = spacy.blank("en")
    nlp.add_pipe("keyphrases")
    nlp.to_disk(tmp_path / "saved")
    keygames("extract", "gold.jsonl", "--top-n", "15", "--output", "p.jsonl")
    systems = ["--method", "keyphrases,tfidf", "--pipeline", "saved", "--predictions", "p.jsonl"]
    done = keygames(
        "evaluate", "gold.jsonl", *systems, "--details", "--against", "tfidf", "-o", "scores.json"
    )
    scores = json.loads((tmp_path / "scores.json").read_text())["systems"]
    assert (
        scores["keyphrases"]["F1@15"]
        == scores["saved"]["F1@15"]
        == scores["p.jsonl"]["F1@15"]
        > scores["tfidf"]["F1@15"]
    )
    assert scores["keyphrases"]["ceiling"] > scores["keyphrases"]["R@15"]
    assert "keyphrases (supervised)" in done.stdout


def test_parses_are_made_once(jsonl, labelled, tmp_path):
    gold = jsonl("gold.jsonl", labelled[:5])
    first = evaluate(gold, ["keygames"], model="en_core_web_sm", cache=tmp_path)
    (cached,) = (tmp_path / "parses").iterdir()
    written = cached.stat().st_mtime_ns
    second = evaluate(gold, ["keygames"], model="en_core_web_sm", cache=tmp_path)
    assert (cached.stat().st_mtime_ns, second.table()) == (written, first.table())


def test_the_outputs_extension_is_held_against_the_formats_own_names(jsonl, tmp_path, capsys):
    gold, predicted = str(jsonl("gold.jsonl", GOLD)), str(jsonl("p.jsonl", PREDICTED))
    command = ["evaluate", gold, "--predictions", predicted, "--output"]
    assert main([*command, str(tmp_path / "out.csv")]) == 2
    assert "can be table, json, but not .csv" in capsys.readouterr().err
    for name in ("out.json", "out.jsonl"):
        assert main([*command, str(tmp_path / name)]) == 0
        assert json.loads((tmp_path / name).read_text())["documents"] == 2
