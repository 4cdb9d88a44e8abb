"""Real runs that are killed, that race each other, or that have nothing to write."""

import io
import os
import signal
import subprocess
import sys
import time

import openpyxl
import psutil
import pyarrow.parquet
import pytest

from spacy_keygames.files.writers import WRITERS

COMMAND = [sys.executable, "-m", "spacy_keygames", "extract"]


@pytest.fixture
def waiting_run(tmp_path, wait_for):
    """Starts a run that has its output open, and waits for the rest of its input."""
    runs = []

    def start(output, *options, count=1):
        run = subprocess.Popen(
            [*COMMAND, "-o", output, *options], cwd=tmp_path, stdin=subprocess.PIPE
        )
        runs.append(run)
        wait_for(lambda: len(list(tmp_path.glob("*.part"))) == count)
        return run

    yield start
    for run in runs:
        with run:
            run.kill()


def content(path):
    if path.suffix == ".xlsx":
        return str(list(openpyxl.load_workbook(io.BytesIO(path.read_bytes())).active.values))
    if path.suffix == ".parquet":
        return str(pyarrow.parquet.read_table(path).to_pylist())
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("format", WRITERS)
def test_killed_and_racing_runs_leave_one_whole_output(keygames, waiting_run, tmp_path, format):
    output = tmp_path / f"out{WRITERS[format].suffix}"
    output.write_text("earlier")
    killed, slow = waiting_run(output), waiting_run(output, count=2)
    killed.kill()
    killed.wait()
    assert output.read_text() == "earlier"
    keygames("extract", "-o", output, input="The limescale filter broke.")
    assert "limescale filter" in content(output) and len(list(tmp_path.glob("*.part"))) == 1
    slow.communicate(b"The battery life is poor.")
    assert slow.returncode == 0 and list(tmp_path.iterdir()) == [output]
    assert "battery life" in content(output) and "limescale" not in content(output)


def test_a_second_run_into_a_folder_is_refused_until_the_first_is_gone(keygames, tmp_path):
    os.mkfifo(tmp_path / "slow.txt")
    (tmp_path / "a.txt").write_text("heat pump")
    with subprocess.Popen([*COMMAND, "slow.txt", "-o", "out/"], cwd=tmp_path) as first:
        with (tmp_path / "slow.txt").open("w"):
            refused = keygames("extract", "a.txt", "-o", "out/", status=2)
            first.kill()
        assert "Another run is writing to out" in refused.stderr
    keygames("extract", "a.txt", "-o", "out/", "--format", "xlsx")
    assert "heat pump" in content(tmp_path / "out/a.txt.xlsx")


@pytest.mark.parametrize("options", [[], ["--keep-fields"]])
def test_inputs_with_no_document_keep_the_earlier_output(keygames, tmp_path, options):
    inputs = {"a.txt": "", "b.csv": "id,text\n", "c.jsonl": '{"body": "x"}', "d.json": "[]"}
    for name, text in {**inputs, "out.csv": "earlier"}.items():
        (tmp_path / name).write_text(text)
    done = keygames("extract", *inputs, "-", "-o", "out.csv", *options, status=2)
    assert all(name in done.stderr for name in (*inputs, "stdin"))
    assert (tmp_path / "out.csv").read_text() == "earlier"


def test_the_output_of_an_input_that_is_gone_stays(keygames, tmp_path):
    def extract(folder):
        keygames("extract", f"{folder}/report.txt", "-o", "out/")
        return sorted(map(content, tmp_path.glob("out/*.jsonl")))

    for month, text in (("jan", "heat pump"), ("feb", "gas boiler")):
        (tmp_path / month).mkdir()
        (tmp_path / month / "report.txt").write_text(text)
    (january,) = extract("jan")
    (tmp_path / "jan").rename(tmp_path / "old")
    assert extract("feb")[1] == january
    assert len(extract("old")) == 2


def test_the_longest_names_can_be_inputs_and_outputs(keygames, tmp_path):
    names = ["é" * 123 + f"{number}.txt" for number in (10, 11)]
    for name in names:
        (tmp_path / name).write_text("heat pump")
    keygames("extract", *names, "-o", "out/")
    assert len(list(tmp_path.glob("out/*.jsonl"))) == 2
    keygames("extract", names[0], "-o", "x" * 251 + ".csv")


def test_ctrl_c_while_a_worker_starts_is_quiet(jsonl, text, wait_for):
    command = [*COMMAND, jsonl("in.jsonl", [{"text": text}] * 500), "--workers", "2"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as run:
        children = psutil.Process(run.pid).children
        wait_for(lambda: any("spawn_main" in str(child.cmdline()) for child in children()))
        time.sleep(0.2)
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", 130)


def test_a_document_that_memory_cannot_hold_is_named_and_the_rest_is_done(python, jsonl):
    script = """
import resource, sys, psutil
from spacy_keygames import extract
from spacy_keygames.cli.main import main
extract("Heat pumps work.")
room = psutil.Process().memory_info().vms + 200_000_000
resource.setrlimit(resource.RLIMIT_AS, (room, room))
sys.exit(main())
"""
    jsonl("in.jsonl", [{"id": "huge", "text": "a b, " * 1_900_000}, {"text": "Heat pumps work."}])
    done = python("-c", script, "extract", "in.jsonl", "--lang", "en", check=False)
    assert "huge: it needs more memory" in done.stderr and "Heat pumps" in done.stdout
