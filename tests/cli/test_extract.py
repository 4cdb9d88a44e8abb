import csv
import io
import json
import os
import pty
import subprocess
import sys

import pytest

from spacy_keygames import extract


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_jsonl_rows_match_the_api_in_order(keygames, jsonl, texts):
    jsonl("in.jsonl", [{"ID": index, "Body": text} for index, text in enumerate(texts)])
    done = keygames(
        "extract",
        "in.jsonl",
        "--text-field",
        "body",
        "--format",
        "jsonl",
        "--method",
        "sgrank",
        "--top-n",
        "3",
    )
    expected = [
        {"id": i, "lang": "en", "keyphrases": [p._asdict() for p in extract(t, "sgrank", top_n=3)]}
        for i, t in enumerate(texts)
    ]
    assert rows(done.stdout) == json.loads(json.dumps(expected))
    assert done.stderr == ""


def test_offsets_index_the_text_field_even_with_a_title(keygames, jsonl):
    jsonl("in.jsonl", [{"title": "Heat pumps", "text": "We like heat pumps."}])
    (row,) = rows(keygames("extract", "in.jsonl", "--format", "jsonl").stdout)
    assert row["keyphrases"][0]["offsets"] == [[8, 18]]


def test_standard_input_and_folders(keygames, tmp_path, text):
    assert "Heat pumps" in keygames("extract", input=text).stdout
    assert keygames(
        "extract", "-", input=json.dumps({"id": "mine", "text": text})
    ).stdout.startswith("mine\n")
    for name in ("docs/b.md", "docs/deep/a.txt", "docs/.hidden"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    done = keygames("extract", "docs", "docs/b.md", "--format", "jsonl")
    assert [row["id"] for row in rows(done.stdout)] == ["docs/b.md", "docs/deep/a.txt"]


def test_controls_models_and_configs(keygames, root, tmp_path, text):
    (tmp_path / "tags.txt").write_text(
        "heat pump\r\nOslo\r\ngas boiler\r\nradiator\r\n", encoding="utf-16"
    )
    controls = [
        "--vocabulary",
        "tags.txt",
        "--exclude",
        "gas boilers, radiators",
        "--exclude-ents",
        "GPE",
    ]
    done = keygames(
        "extract", "--model", "en_core_web_sm", *controls, "--format", "jsonl", input=text
    )
    assert [phrase["key"] for phrase in rows(done.stdout)[0]["keyphrases"]] == ["heat pump"]
    by_config = keygames("extract", "--config", root / "configs/sgrank.cfg", input=text)
    assert by_config.stdout == keygames("extract", "--method", "sgrank", input=text).stdout


def test_bad_input_is_reported_and_the_rest_is_done(keygames, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "heat pump"}\nbroken\n{"text": "gas boiler"}\n')
    done = keygames("extract", "absent.txt", "in.jsonl", "--output", "out.jsonl", status=1)
    assert "absent.txt: No such file" in done.stderr and "in.jsonl, line 2" in done.stderr
    assert len(rows((tmp_path / "out.jsonl").read_text())) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "en_core_web_xl"], "python -m spacy download en_core_web_xl"),
        (["--text-field", "body"], "columns: id, text"),
        (["--min-score", "7"], "'min_score' accepts"),
        (["--exclude-ents", "GPE"], "needs an entity recognizer"),
        (["--vocabulary", "absent.txt"], "absent.txt"),
        (["--scheduler", "tcp://127.0.0.1:1"], "must be a folder"),
    ],
)
def test_a_failed_run_leaves_the_earlier_output(keygames, tmp_path, arguments, message):
    (tmp_path / "in.csv").write_text("id,text\n1,heat pump\n")
    (tmp_path / "out.csv").write_text("earlier")
    assert message in keygames("extract", "in.csv", "-o", "out.csv", *arguments, status=2).stderr
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


@pytest.mark.parametrize(
    "arguments", [["in/a.txt", "-o", "in/a.txt"], ["in", "-o", "link.txt"], ["in", "-o", "in"]]
)
def test_the_output_never_replaces_an_input(keygames, tmp_path, arguments):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("heat pump")
    (tmp_path / "link.txt").symlink_to("in/a.txt")
    assert "also an input" in keygames("extract", *arguments, status=2).stderr
    assert (tmp_path / "in/a.txt").read_text() == "heat pump"


@pytest.mark.parametrize("command", ["extract", "corpus"])
def test_users_text_stays_text(keygames, jsonl, command):
    jsonl("in.jsonl", [{"id": "=cmd()\x1b[2J\x9b\ud800", "text": "heat pump"}])
    table, sheet, lines = (
        keygames(command, "in.jsonl", "--format", name).stdout for name in ("table", "csv", "jsonl")
    )
    assert not {"\x1b", "\x9b"} & set(table + sheet + lines)
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(sheet)) for cell in row)
    assert "'=cmd()" in sheet and "\\ud800" in lines


def test_a_closed_pipe_ends_quietly(jsonl, text):
    command = [
        sys.executable,
        "-m",
        "spacy_keygames",
        "extract",
        jsonl("in.jsonl", [{"text": text}] * 3000),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_progress_shows_at_a_terminal(jsonl, tmp_path, text):
    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "spacy_keygames",
        "extract",
        jsonl("in.jsonl", [{"text": text}] * 10),
        "-o",
        "out.csv",
    ]
    subprocess.run(
        command,
        stderr=terminal,
        cwd=tmp_path,
        check=True,
        env=os.environ | {"TQDM_NCOLS": "80", "TQDM_NROWS": "24"},
    )
    os.write(terminal, b"end")
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b" documents" in shown


def test_corpus_by_group(keygames, tmp_path):
    lines = [
        "Product;Text",
        *[f"phone;The battery life is {word}." for word in ("poor", "short", "fine")],
        *["kettle;A limescale filter."] * 2,
    ]
    (tmp_path / "in.csv").write_text("\n".join(lines))
    found = rows(keygames("corpus", "in.csv", "--by", "product", "--format", "jsonl").stdout)
    assert [(row["group"], row["key"], row["documents"]) for row in found] == [
        ("phone", "battery life", 3),
        ("kettle", "limescale filter", 1),
    ]


def test_groups_are_one_whatever_their_case(keygames):
    table = "product,text\nphone,The battery life is poor.\nPhone ,Great battery life!\nkettle,A filter."
    found = rows(keygames("corpus", "--by", "product", "--format", "jsonl", input=table).stdout)
    assert [(row["group"], row["documents"]) for row in found] == [("phone", 2), ("kettle", 1)]


def test_a_mistyped_list_file_is_not_taken_for_a_phrase_in_silence(keygames, tmp_path, text):
    command = ["extract", "--exclude", "lists/stop"]
    assert "no file lists/stop, so it is taken as a phrase" in keygames(*command, input=text).stderr
    (tmp_path / "lists").mkdir()
    assert "There is no file lists/stop" in keygames(*command, input=text, status=2).stderr
