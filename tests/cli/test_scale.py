"""Real worker processes, and a real Dask cluster on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack
from itertools import cycle, islice

import psutil
import pytest

from spacy_keygames.files.documents import Document
from spacy_keygames.jobs.folder import _TASK_BYTES
from spacy_keygames.jobs.job import parcels

SHARDS = 12
# Work is handed out by size, so short texts with padding make several tasks at little cost.
SHORT_ROWS, SHORT_TEXT, PADDING = 250, 60, " " * 2000


@pytest.fixture
def shards(jsonl, labelled):
    """The ids, in order."""
    whole, documents = [row["text"] for row in labelled], []
    for shard in range(SHARDS):
        cut = (text[shard * 10 :][:SHORT_TEXT] + PADDING for text in cycle(whole))
        texts = enumerate([*whole[shard::SHARDS], *islice(cut, SHORT_ROWS)])
        rows = [{"id": f"{shard}-{at}", "text": text} for at, text in texts]
        assert jsonl(f"in/{shard:02}.jsonl", rows).stat().st_size >= _TASK_BYTES
        documents += [Document(**row) for row in rows]
    assert len(list(parcels(documents))) > 2
    return [document.id for document in documents]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def begin(*arguments):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            process = stack.enter_context(
                subprocess.Popen([sys.executable, "-m", *arguments], cwd=tmp_path, **quiet)
            )
            stack.callback(process.kill)
            return process

        yield begin


@pytest.fixture
def cluster(start, tmp_path, wait_for):
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "dask.json",
    ]
    start("dask", "scheduler", "--port", "0", *local)
    workers = [start("dask", "worker", "--nthreads", "1", "--no-nanny", *local) for _ in range(2)]
    file = tmp_path / "dask.json"
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    return json.loads(file.read_text())["address"], workers


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.jsonl"))}


def finished(folder):
    return len(list(folder.glob("*.jsonl")))


def ids(folder):
    return [
        json.loads(line)["id"] for text in contents(folder).values() for line in text.splitlines()
    ]


def pool_workers(process):
    return [
        child
        for child in psutil.Process(process.pid).children()
        if "spawn_main" in " ".join(child.cmdline())
    ]


def test_all_three_routes_agree_even_when_a_dask_worker_is_killed(
    keygames, shards, cluster, start, tmp_path, wait_for
):
    address, workers = cluster
    serial = keygames("extract", "in", "--format", "jsonl").stdout
    assert keygames("extract", "in", "--format", "jsonl", "--workers", "2").stdout == serial
    counting = ["corpus", "in", "--format", "json", "--limit", "1000"]
    tables = keygames(*counting).stdout
    assert keygames(*counting, "--scheduler", address).stdout == tables
    assert keygames(*counting, "--workers", "2").stdout == tables
    job = start("spacy_keygames", "extract", "in", "--output", "dask/", "--scheduler", address)
    wait_for(lambda: finished(tmp_path / "dask"))
    workers[0].kill()
    assert finished(tmp_path / "dask") < SHARDS
    assert job.wait() == 0
    assert "".join(contents(tmp_path / "dask").values()) == serial


def test_killing_a_worker_and_then_the_job_loses_and_doubles_nothing(
    keygames, shards, start, tmp_path, wait_for
):
    command = ["extract", "in", "--output", "out/", "--workers", "2"]
    job = start("spacy_keygames", *command)
    wait_for(lambda: finished(tmp_path / "out"))
    pool_workers(job)[0].kill()
    wait_for(lambda: finished(tmp_path / "out") >= SHARDS // 2)
    orphans = pool_workers(job)
    job.kill()
    wait_for(
        lambda: (
            not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in orphans)
        )
    )
    assert finished(tmp_path / "out") < SHARDS
    assert "up to date" in keygames(*command).stderr
    assert ids(tmp_path / "out") == shards
    assert not list(tmp_path.rglob("*.part"))


def test_a_rerun_redoes_only_what_changed(keygames, tmp_path):
    (tmp_path / "in").mkdir()
    for name in "abc":
        (tmp_path / "in" / f"{name}.txt").write_text("heat pump")
    (tmp_path / "in" / "bad.jsonl").write_text('{"text": "fine"}\nbroken\n')
    command = ["extract", "in", "--output", "out/"]
    keygames(*command, status=1)
    (tmp_path / "in/a.txt").write_text("gas stove")
    (tmp_path / "out/b.txt.jsonl").unlink()
    rerun = keygames(*command, status=1).stderr
    assert "2 of 4 file(s) were up to date" in rerun and "bad.jsonl, line 2" in rerun
    assert (
        "gas stove" in contents(tmp_path / "out")["a.txt.jsonl"]
        and len(contents(tmp_path / "out")) == 4
    )
    assert "up to date" not in keygames(*command, "--top-n", "1", status=1).stderr


def test_inputs_with_one_name_keep_separate_outputs(keygames, jsonl, tmp_path):
    for folder in "ab":
        jsonl(f"{folder}/part.jsonl", [{"id": folder, "text": "heat pump"}])
    keygames("extract", "b", "--output", "out/")
    for inputs in (["a"], ["a", "b"]):
        keygames("extract", *inputs, "--output", "out/")
        assert sorted(ids(tmp_path / "out")) == ["a", "b"]


def test_dask_workers_notice_a_table_that_a_config_names(keygames, cluster, root, tmp_path):
    config = (root / "configs/keyphrases.cfg").read_text() + (
        '[components.keyphrases.ranker]\n@keyphrase_rankers = "spacy_keygames.tfidf.v1"\n'
        'frequencies = "own.df"\n'
    )
    (tmp_path / "own.cfg").write_text(config)
    (tmp_path / "a.txt").write_text("We like pumps, and we like boilers.")
    command = ["extract", "a.txt", "--config", "own.cfg", "--format", "jsonl"]
    results = []
    for worker in cluster[1][1:]:
        worker.kill()
    for common in ("pumps", "boilers"):
        rows = [f'{{"text": "We like {common}."}}'] * 5 + ['{"text": "It is cold."}'] * 5
        keygames("fit", "-o", "own.df", input="\n".join(rows))
        keygames(*command, "--output", "out/", "--scheduler", cluster[0])
        results.append(contents(tmp_path / "out")["a.txt.jsonl"])
    assert results[0] != results[1] == keygames(*command).stdout
