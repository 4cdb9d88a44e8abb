import csv
import json
import os
import pty
import re
import signal
import subprocess
import sys

import pytest
import spacy

from spacy_keygames.training.adapting import CONFIG


@pytest.fixture
def gold(labelled):
    """A style far from the shipped one: only each keyphrase's last word."""
    return [
        {"text": row["text"], "keyphrases": [phrase.split()[-1] for phrase in row["keyphrases"]]}
        for row in labelled[:60]
    ]


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_trained_model_extracts_in_the_users_style(keygames, jsonl, gold, text):
    jsonl("gold.jsonl", gold)
    done = keygames("train", "gold.jsonl", "--output", "own", "--top-n", "3")
    before, after = re.search(r"([\d.]+) before, ([\d.]+) after", done.stdout).groups()
    assert float(after) > float(before)
    row = json.loads(keygames("extract", "--model", "own", "--format", "jsonl", input=text).stdout)
    assert [len(phrase["text"].split()) for phrase in row["keyphrases"]] == [1, 1, 1]


def test_a_csv_file_trains_with_the_language_and_settings_given(keygames, gold, tmp_path):
    with (tmp_path / "gold.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(row["text"], ";".join(row["keyphrases"])) for row in gold[:15]]
        csv.writer(file).writerows([("Text", "Keyphrases"), *rows])
    keygames("train", "gold.csv", "-o", "own", "--lang", "nl", "--seed", "3", "--set", "top_n=2")
    nlp = spacy.load(tmp_path / "own")
    assert (nlp.lang, nlp.get_pipe_config("keyphrases")["top_n"]) == ("nl", 2)


def test_a_bad_row_is_named_by_its_line(keygames, jsonl, gold, tmp_path):
    jsonl("gold.jsonl", [*gold[:20], {"text": "No labels."}, *gold[20:]])
    (line,) = keygames("train", "gold.jsonl", "--output", "own", status=2).stderr.splitlines()
    assert "gold.jsonl, line 21: no field 'keyphrases'" in line
    assert not (tmp_path / "own").exists()


def test_too_few_documents_are_refused(keygames, jsonl, gold, tmp_path):
    jsonl("gold.jsonl", gold[:4])
    (line,) = keygames("train", "gold.jsonl", "--output", "own", status=2).stderr.splitlines()
    assert "at least 10 different documents with keyphrases, and there are 4" in line
    assert not (tmp_path / "own").exists()


@pytest.mark.parametrize(("interruption", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_run_leaves_the_earlier_model(jsonl, gold, tmp_path, interruption, status):
    jsonl("gold.jsonl", gold)
    spacy.blank("en").to_disk(tmp_path / "own")
    earlier = everything_in(tmp_path)
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "spacy_keygames", "train", "gold.jsonl", "--output", "own"],
        cwd=tmp_path,
        stderr=terminal,
        env=os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"},
        # A job in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        # The progress bar says that training has begun.
        while b"Training" not in shown:
            chunk = os.read(screen, 1000)
            assert chunk, shown
            shown += chunk
        process.send_signal(interruption)
        assert process.wait() == status
    os.close(screen)
    assert everything_in(tmp_path) == earlier


def test_the_written_config_is_the_packaged_one_and_trains(keygames, python, jsonl, gold, tmp_path):
    keygames("config", "--output", "adapt.cfg")
    assert (tmp_path / "adapt.cfg").read_text() == keygames("config").stdout == CONFIG.read_text()
    jsonl("gold.jsonl", gold[:10])
    paths = ["--paths.train", "gold.jsonl", "--paths.dev", "gold.jsonl"]
    python("-m", "spacy", "train", "adapt.cfg", "-o", "own", *paths, "--training.max_steps", "2")
    assert (tmp_path / "own/model-last").is_dir()
