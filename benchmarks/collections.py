"""How true a collection's counts are, and what they cost. Name some parts to run only those."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from spacy_keygames import corpus_keyphrases
from spacy_keygames.cli.main import main as keygames
from spacy_keygames.collection import mentions
from spacy_keygames.collection.counts import CorpusCounts
from spacy_keygames.collection.results import Summary
from spacy_keygames.scoring.metrics import Normaliser

from .common import documents, in_fresh_process, peak_memory, publish, seconds, texts
from .scale import abstracts

SPLITS = ("train", "dev", "test")
# Each collection is the one before it with these corpora added.
GROWING = {
    "English abstracts": ("papyrus", "kp20k", "inspec", "kdd", "www", "icml"),
    "with French and German ones, news, questions and reviews": (
        *("papyrus_fr", "tibsid", "bbc", "kpcrowd", "travel", "cooking", "robotics", "ai"),
        *("alexa", "laptops", "restaurants", "banking"),
    ),
}
ROUNDS = 3
COMPARED = ["--by", "venue", "--date-field", "date"]


def truth(_: Path) -> None:
    papers = [paper for split in SPLITS for paper in documents("icml", split)]
    dates = [paper.id[: len("YYYY-MM-DD")] for paper in papers]
    counts = corpus_keyphrases([paper.text for paper in papers], dates=dates)
    topics = [topic for topic in counts.top(200) if " " in topic.key][:30]
    stemmed = Normaliser("en")
    haystacks = [f" {stemmed(paper.text)} " for paper in papers]

    def search(phrases: Iterable[str]) -> int:
        needles = [f" {stemmed(phrase)} " for phrase in phrases]
        return sum(any(needle in text for needle in needles) for text in haystacks)

    rows = []
    for name, found in (
        ("the topic's variants", [search(topic.variants) for topic in topics]),
        ("its name alone", [search([topic.text]) for topic in topics]),
    ):
        pairs = list(zip(topics, found, strict=True))
        far = [
            f"{t.key} ({t.documents} against {n})"
            for t, n in pairs
            if abs(t.documents - n) > n / 10
        ]
        equal = sum(topic.documents == n for topic, n in pairs)
        rows.append([name, equal, len(topics) - len(far), ", ".join(far) or "none"])
    publish("true counts", ["search on stems for", "equal", "within 10%", "further off"], rows)
    rising = [
        [t.text, *(period.documents for period in t.trend), f"{t.score:.1f}"]
        for t in counts.rising(3)
    ]
    publish("rising", ["topic", *counts.summary.periods, "evidence"], rising)


def bound(_: Path) -> None:
    rows, usual, counts = [], mentions.MOST_PHRASES, corpus_keyphrases([])
    for name, corpora in GROWING.items():
        files = sorted(
            file for corpus in corpora for file in Path("corpus", corpus).glob("*.jsonl")
        )
        counts.merge(
            corpus_keyphrases(text for file in files for text in texts(file.parent.name, file.stem))
        )
        whole, _, _ = top_within(counts, sys.maxsize)
        for most in (usual, usual // 4):
            found, summary, fewest = top_within(counts, most)
            left_out = summary.phrases_left_out
            figures = (summary.documents, most, left_out, len(found & whole), fewest)
            rows.append([name, *(f"{figure:,}" for figure in figures)])
    header = ["texts", "documents", "bound", "phrases left out", "of the top 1,000, the same"]
    publish("rare phrases", [*header, "documents of the 1,000th"], rows)


def top_within(counts: CorpusCounts, most: int) -> tuple[set[tuple[str, int]], Summary, int]:
    """With this bound: the top 1,000 with their counts, the summary, and the last one's count."""
    with patch.object(mentions, "MOST_PHRASES", most):
        # To merge is to count again.
        again = corpus_keyphrases([]).merge(counts)
        top = again.top(1000)
    return {(topic.key, topic.documents) for topic in top}, again.summary, top[-1].documents


def write_abstracts(path: Path, count: int) -> None:
    with path.open("w") as file:
        for index, line in enumerate(abstracts(count)):
            fields = {"venue": index % 12, "date": f"{2000 + index % 23}-03-{1 + index % 28:02}"}
            file.write(json.dumps(json.loads(line) | fields) + "\n")


def processor_seconds(*arguments: object) -> float:
    command = [sys.executable, "-m", "spacy_keygames", *map(str, arguments)]
    before = os.times()
    subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def speed(folder: Path) -> None:
    path = folder / "in.jsonl"
    write_abstracts(path, 20_000)
    commands = {
        "`extract`": ["extract", path, "--format", "jsonl"],
        "`corpus`": ["corpus", path],
        "`corpus`, as a report with groups and dates": ["corpus", path, *COMPARED, "--format=html"],
    }
    # In turn, so that other work on the machine slows each alike.
    rounds = [[processor_seconds(*command) for command in commands.values()] for _ in range(ROUNDS)]
    runs = dict(zip(commands, map(min, zip(*rounds, strict=True)), strict=True))
    extract = runs["`extract`"]
    rows = [[name, f"{time:.1f}", f"{time / extract:.2f}x"] for name, time in runs.items()]
    publish("corpus speed", ["20,000 abstracts", "processor seconds", "against `extract`"], rows)


def size(folder: Path) -> None:
    path, report, rows = folder / "in.jsonl", folder / "report.html", []
    for count in (100_000, 1_000_000):
        write_abstracts(path, count)
        memory = in_fresh_process("benchmarks.collections", "memory", path, report)
        megabytes = report.stat().st_size / 1e6
        rows.append(
            [f"{count:,}", f"{memory:,.0f}", f"{megabytes:.1f}", f"{opening_seconds(report):.2f}"]
        )
        publish(
            "corpus size",
            ["abstracts", "peak memory, MB", "report, MB", "seconds to open it"],
            rows,
        )


def opening_seconds(report: Path) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        return seconds(
            lambda: (page.goto(report.as_uri()), page.locator("#top .bar").first.wait_for())
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["memory"]:
        assert keygames(["corpus", sys.argv[2], *COMPARED, "--output", sys.argv[3]]) == 0
        print(peak_memory("self"))
        sys.exit()
    for part in (truth, bound, speed, size):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
