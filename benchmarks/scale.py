"""The command line's speed with one and two workers, and its memory on a million abstracts."""

import json
import random
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import spacy
import srsly

from spacy_keygames import extract_many

from .common import in_fresh_process, medians_in_turn, peak_memory, publish, seconds, texts

COMMAND = [sys.executable, "-m", "spacy_keygames", "extract", "--format", "jsonl"]
# By Heaps' law a collection's rate of new words falls; this one's never does.
NEW_WORDS = 3
ROUNDS = 5


def command_seconds(path: Path, workers: int) -> float:
    command = [*COMMAND, path, "--workers", str(workers)]
    return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


def api_seconds(path: str) -> float:
    corpus = [row["text"] for row in srsly.read_jsonl(path)]
    deque(extract_many(["Heat pumps outsold gas boilers."]), 0)
    return seconds(lambda: deque(extract_many(corpus), 0))


def workers(folder: Path) -> None:
    corpora = {
        "Krapivin's test set": texts("krapivin"),
        "20,000 abstracts": [json.loads(line)["text"] for line in abstracts(20_000)],
    }
    # Enough to start both workers, and next to nothing to do.
    tiny_api, *tiny_commands = median_times(folder, ["Heat pumps outsold gas boilers."] * 3100)
    one_start, two_starts = (command - tiny_api for command in tiny_commands)
    rows = []
    for name, corpus in corpora.items():
        api, one, two = median_times(folder, corpus)
        one, two = one - one_start, two - two_starts
        rows.append(
            [
                name,
                f"{api:.1f}",
                f"{one:.1f}",
                f"{one / api - 1:+.0%}",
                f"{two:.1f}",
                f"{one / two:.2f}x",
            ]
        )
    header = [
        "seconds, start-up aside",
        "`extract_many`",
        "command",
        "over it",
        "`--workers 2`",
        "speed-up",
    ]
    publish("workers", header, rows)


def median_times(folder: Path, corpus: list[str]) -> list[float]:
    """Of `extract_many`, one worker and two."""
    path = folder / "in.jsonl"
    srsly.write_jsonl(path, [{"text": text} for text in corpus])
    timers = [
        partial(in_fresh_process, __spec__.name, "api", path),
        partial(command_seconds, path, 1),
        partial(command_seconds, path, 2),
    ]
    return medians_in_turn(timers, ROUNDS)


def abstracts(count: int) -> Iterator[str]:
    rng = random.Random(0)
    real = [
        text.split(" ") for split in ("train", "dev", "test") for text in texts("inspec", split)
    ]
    for index in range(count):
        words = list(real[index % len(real)])
        for _ in range(NEW_WORDS):
            words[rng.randrange(len(words))] = "".join(rng.choices("etaoinshrdlucmfwypvbgk", k=9))
        yield json.dumps({"id": index, "text": " ".join(words)}) + "\n"


def peak_megabytes(count: int, *options: object) -> float:
    with subprocess.Popen(
        [*COMMAND, *map(str, options)], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdin is not None
        process.stdin.writelines(abstracts(count))
        # All but the last block has been read, and the kernel has kept the high-water mark.
        peak = peak_memory(process.pid)
        process.stdin.close()
        if process.wait():
            sys.exit("The command failed.")
    return peak


def memory(folder: Path) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.to_disk(folder / "pipeline")
    routes = {
        "default": (100_000, 1_000_000, []),
        "through spaCy's Docs": (30_000, 100_000, ["--model", folder / "pipeline"]),
    }
    rows = []
    for name, (few, many, options) in routes.items():
        low, high = (peak_megabytes(count, *options) for count in (few, many))
        rows.append(
            [name, f"{few:,}", f"{low:.0f}", f"{many:,}", f"{high:.0f}", f"{high / low:.2f}x"]
        )
    publish("memory", ["route", "abstracts", "peak MB", "abstracts", "peak MB", "ratio"], rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["api"]:
        print(api_seconds(sys.argv[2]))
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ("workers", "memory"):
            {"workers": workers, "memory": memory}[part](Path(scratch))
