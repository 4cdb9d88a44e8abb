import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from spacy_keygames.cli.app import COMMANDS


@pytest.fixture
def notes(tmp_path, text):
    (tmp_path / "notes.txt").write_text(text)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_plain_and_has_examples(keygames, monkeypatch, command):
    monkeypatch.setenv("FORCE_COLOR", "1")
    # Typer reads that as it is imported, which one new interpreter is enough to check.
    shown = keygames(*command.split(), "-h", fresh=command == "extract").stdout
    assert f"examples:\n  keygames {command}" in shown
    assert shown.isascii() and "\x1b" not in shown and "completion" not in shown
    has_controls = command in ("extract", "corpus", "evaluate", "train")
    assert ("--exclude-words LIST" in shown) == ("--set NAME=VALUE" in shown) == has_controls


def test_main_returns_the_status(python, notes):
    script = """
from spacy_keygames.cli.main import main
calls = ["--version", "--help", "extract notes.txt", "extract notes.txt absent.txt", "extract --no"]
print([main(call.split()) for call in calls])
"""
    lines = python("-c", script).stdout.splitlines()
    assert (lines[0], lines[-1]) == (version("spacy-keygames"), "[0, 0, 0, 1, 2]")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Name a command: extract, corpus"),
        ("extrct", "no command 'extrct'. Choose from extract"),
        ("extract --\x1b[2J", "No such option"),
        ("extract --top-n 0", "'--top-n': expected a whole number of at least 1, not '0'"),
        (
            "extract --format xml",
            "expected one of table, jsonl, csv, html, xlsx, parquet, not 'xml'",
        ),
        ("extract --set boost", "expected NAME=VALUE"),
        ("extract --exclude --output out.csv", "--exclude needs a value"),
        ("extract --m yake", "--m could be --method or --model"),
        ("extract --model own --config own.cfg", "--model or --config, not both"),
        ("corpus --workers 2 --scheduler tcp://127.0.0.1:1", "--workers or --scheduler, not both"),
        ("train gold.jsonl", "Missing option '--output'"),
    ],
)
def test_a_wrong_call_is_told_in_one_line(keygames, arguments, message):
    done = keygames(*arguments.split(), status=2)
    (line,) = done.stderr.splitlines()
    assert line.startswith("keygames: ") and message in line and line.isprintable()
    assert done.stdout == ""


def test_options_may_be_shortened_or_joined_to_their_values(keygames, tmp_path, text):
    (tmp_path / "--top").write_text(text)
    keygames("extract", "--top", "2", "--exclude=--x", "-o=out.jsonl", "--", "--top")
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert (row["id"], len(row["keyphrases"])) == ("--top", 2)


def test_arguments_are_not_expanded_or_read_as_markup(keygames, notes):
    names = ["*.txt", "$HOME", "~", "[bold]x"]
    reported = keygames("extract", *names, status=2).stderr
    assert all(f"keygames: {name}: No such file" in reported for name in names)


def test_help_into_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "spacy_keygames", "--help"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        ("--version", ["files", "jobs", "evaluation", "training"]),
        ("extract notes.txt", ["evaluation", "training", "cli.corpus", "collection"]),
        ("fit notes.txt -o own.df", ["evaluation", "training.adapting", "jobs.executors"]),
    ],
)
def test_a_command_imports_only_what_it_needs(python, notes, arguments, unneeded):
    script = "import sys; from spacy_keygames.cli.main import main; assert not main(); print(*sys.modules)"
    imported = set(python("-c", script, *arguments.split()).stdout.split())
    assert not imported & {"rich", *(f"spacy_keygames.{name}" for name in unneeded)}
