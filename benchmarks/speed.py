"""The default extractor beside yake-rust, yake and spaCy's tokenizer, from raw text."""

import gc
import json
import os
import statistics
import subprocess
import sys
from collections import deque

from spacy_keygames import extract, extract_many

from . import peers
from .common import count_words, in_fresh_process, pipeline, publish, seconds, texts

GENRES = {"abstracts": "inspec", "news": "duc", "papers": "semeval"}
PROCESSES = 3
LOADING = """
import json, time, psutil, spacy
nlp = spacy.blank("en")
memory, started = psutil.Process().memory_info().rss, time.perf_counter()
nlp.add_pipe("keyphrases")
nlp("Heat pumps outsold gas boilers.")
print(json.dumps([time.perf_counter() - started, psutil.Process().memory_info().rss - memory]))
"""


def other_text() -> list[str]:
    return texts("inspec", "train") + texts("kpcrowd", "train") + texts("semeval", "train")


def measure(corpus: str, interface: str) -> float:
    """Words a second in this process, which has not seen the test documents."""
    nlp = pipeline("blank")
    if interface == "nlp.pipe":
        nlp.add_pipe("keyphrases")
    if interface in ("yake-rust", "yake"):
        peer = peers.yake_rust() if interface == "yake-rust" else peers.yake()
    runs = {
        "extract_many": extract_many,
        "fresh": extract_many,
        "extract": lambda batch: map(extract, batch),
        "nlp.pipe": lambda batch: (doc._.keyphrases for doc in nlp.pipe(batch)),
        "tokenizer": nlp.tokenizer.pipe,
    }
    run = runs.get(interface, lambda batch: map(peer, batch))
    is_warmed = interface in runs and interface != "fresh"
    deque(run(other_text() if is_warmed else ["Heat pumps outsold gas boilers."]), 0)
    sample = texts(corpus)[
        : 100
        if interface == "yake" and corpus != "semeval"
        else 10
        if interface == "yake"
        else None
    ]
    # Or the one sweep of all that was imported may fall on so short a run.
    gc.collect()
    return count_words(sample) / seconds(lambda: deque(run(sample), 0))


def main() -> None:
    names = {
        "yake-rust": "`yake-rust`",
        "yake": "`yake`",
        "extract_many": "`extract_many`, after other text",
        "fresh": "`extract_many`, in a fresh process",
        "extract": "`extract`, one document a call",
        "nlp.pipe": "`nlp.pipe`, which also tokenizes",
        "tokenizer": "spaCy's tokenizer alone",
    }
    speeds: dict[tuple[str, str], list[float]] = {
        (i, c): [] for c in GENRES.values() for i in names
    }
    # Interleaved, so that a slow spell of the machine falls on all alike.
    for _ in range(PROCESSES):
        for (interface, corpus), measured in speeds.items():
            measured.append(in_fresh_process("benchmarks.speed", corpus, interface))
    median = {key: statistics.median(measured) for key, measured in speeds.items()}
    rows = [
        [
            name,
            *(
                f"{median[i, c] / 1000:,.0f} ({median[i, c] / median['yake-rust', c]:.2f}x)"
                for c in GENRES.values()
            ),
        ]
        for i, name in names.items()
    ]
    publish("speed", ["thousand words a second", *GENRES], rows)
    loads = [
        json.loads(subprocess.check_output([sys.executable, "-c", LOADING]))
        for _ in range(PROCESSES)
    ]
    time, memory = map(statistics.median, zip(*loads, strict=True))
    publish(
        "loading",
        ["", "seconds", "MB"],
        [["`add_pipe` and a first call", f"{time:.3f}", f"{memory / 1e6:.0f}"]],
    )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        print(measure(*sys.argv[1:]))
    else:
        main()
