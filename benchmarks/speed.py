"""The default extractor beside yake-rust and rapid-textrank, from raw text; and its start-up.

Name parts to run only those: throughput, start_up.
"""

import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from pathlib import Path

import spacy

from spacy_keygames import extract, extract_many
from spacy_keygames.words.detection import detect_language

from . import peers
from .common import (
    count_words,
    in_fresh_process,
    medians_in_turn,
    pipeline,
    publish,
    seconds,
    texts,
)

GENRES = {
    "reviews": ("alexa", "train"),
    "questions": ("cooking", "train"),
    "abstracts": ("inspec", "test"),
    "news": ("duc", "test"),
    "papers": ("semeval", "test"),
}
MOST_WORDS = 150_000
PROCESSES, STARTS = 3, 9
SHORT_TEXT = "Heat pumps outsold gas boilers in the U.S. last year."
NAMES = {
    "yake-rust": "`yake-rust`",
    "rapid-textrank": "`rapid-textrank`",
    "extract_many": "`extract_many`",
    "fresh": "`extract_many`, with no other text before",
    "extract": "`extract`, one text a call",
    "nlp.pipe": "`nlp.pipe`, which also tokenizes",
    "tokenizer": "spaCy's tokenizer alone",
}
# Each of ours has a process to itself, so that it gains nothing from the words of another.
PROCESS_GROUPS = (("extract_many", "rapid-textrank"), ("extract",), ("nlp.pipe", "tokenizer"))
Run = Callable[[list[str]], Iterable[object]]


def other_text() -> list[str]:
    return texts("inspec", "train") + texts("kpcrowd", "train") + texts("semeval", "train")


def sample(genre: str) -> list[str]:
    whole = texts(*GENRES[genre])
    words_so_far = accumulate(len(text.split()) for text in whole)
    return [text for text, words in zip(whole, words_so_far, strict=True) if words <= MOST_WORDS]


def runner(name: str) -> Run:
    if name in ("yake-rust", "rapid-textrank"):
        peer = peers.yake_rust() if name == "yake-rust" else peers.rapid_textrank()
        return lambda batch: map(peer, batch)
    if name == "tokenizer":
        return pipeline("blank").tokenizer.pipe
    if name == "nlp.pipe":
        nlp = spacy.blank("en")
        nlp.add_pipe("keyphrases")
        return lambda batch: (doc._.keyphrases for doc in nlp.pipe(batch))
    return (lambda batch: map(extract, batch)) if name == "extract" else extract_many


def measure(names: list[str], genres: list[str]) -> dict[str, dict[str, float]]:
    """Words a second by genre and name, with yake-rust taking its turn in the same process."""
    runs = {name: runner(name) for name in (*names, "yake-rust")}
    for name in set(names) - {"fresh", "rapid-textrank"}:
        deque((extract_many if name == "extract" else runs[name])(other_text()), 0)
    speeds: dict[str, dict[str, float]] = defaultdict(dict)
    for genre in genres:
        own = sample(genre)
        # Loading is timed apart, also that of the language of a stray text.
        for lang in set(map(detect_language, own)):
            extract(SHORT_TEXT, lang=lang)
        for name, run in runs.items():
            deque(run([SHORT_TEXT]), 0)
            # Or the one sweep of all that was imported may fall on so short a run.
            gc.collect()
            taken = seconds(lambda run=run, own=own: deque(run(own), 0))
            speeds[genre][name] = count_words(own) / taken
    return speeds


def throughput() -> None:
    jobs = [(group, list(GENRES)) for group in PROCESS_GROUPS]
    jobs += [(("fresh",), [genre]) for genre in GENRES]
    speeds, ratios = defaultdict(list), defaultdict(list)
    for names, genres in jobs * PROCESSES:
        measured = in_fresh_process(__spec__.name, "measure", ",".join(names), ",".join(genres))
        for genre, by_name in measured.items():
            for name, speed in by_name.items():
                speeds[name, genre].append(speed)
                ratios[name, genre].append(speed / by_name["yake-rust"])

    def cell(name: str, genre: str) -> str:
        speed, ratio = (statistics.median(own[name, genre]) for own in (speeds, ratios))
        return f"{speed / 1000:,.0f} ({ratio:.2f}x)"

    rows = [[shown, *(cell(name, genre) for genre in GENRES)] for name, shown in NAMES.items()]
    publish("speed", ["thousand words a second", *GENRES], rows)


def start_up() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "short.txt")
        file.write_text(SHORT_TEXT, encoding="utf-8")
        first_call = "from spacy_keygames import extract; extract({!r})".format
        commands = {
            "": ["-c", "import spacy"],
            "`keygames extract` on one small file": ["-m", "spacy_keygames", "extract", str(file)],
            "a first `extract` in English": ["-c", first_call(SHORT_TEXT)],
            "a first `extract` in French": [
                "-c",
                first_call("Les pompes à chaleur se vendent mieux que les chaudières à gaz."),
            ],
        }
        timers = [partial(seconds, partial(_python, *command)) for command in commands.values()]
        times = dict(zip(commands, medians_in_turn(timers, STARTS), strict=True))
    spacy_alone = times.pop("")
    rows = [[name, f"{own - spacy_alone:.2f}"] for name, own in times.items()]
    plugin = statistics.median(_import_of_plugin() for _ in range(STARTS))
    rows.append(["our plugin, in a program that only calls `spacy.blank`", f"{plugin:.3f}"])
    publish("start-up", [f"added to the {spacy_alone:.1f} s of `import spacy`", "seconds"], rows)


def _python(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], check=True, capture_output=True, text=True
    ).stdout


def _import_of_plugin() -> float:
    timed = "t = time.perf_counter(); import spacy_keygames_plugin; print(time.perf_counter() - t)"
    return float(_python("-c", f"import time, spacy; {timed}"))


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(*(listed.split(",") for listed in sys.argv[2:]))))
    else:
        parts = {part.__name__: part for part in (throughput, start_up)}
        for part in sys.argv[1:] or parts:
            parts[part]()
