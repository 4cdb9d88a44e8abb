"""What the benchmarks share: the corpora, a stopwatch, and the way into the docs."""

import gc
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_keygames.evaluation.runs import Bench, Run
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import Matches, match
from spacy_keygames.util.terminal import markdown_table

DOCS = Path("docs")
TEST_SETS = {"inspec": "Inspec", "semeval": "SemEval", "duc": "DUC", "krapivin": "Krapivin"}


@cache
def documents(corpus: str, split: str = "test") -> list[LabelledText]:
    return read_labelled(Path("corpus", corpus, f"{split}.jsonl"))


def texts(corpus: str, split: str = "test") -> list[str]:
    return [document.text for document in documents(corpus, split)]


def count_words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


@cache
def pipeline(name: str) -> Language:
    """ "blank", "sm" or "md" in English; else a language's code or a package's name."""
    if name in ("sm", "md") or "_" in name:
        return spacy.load(name if "_" in name else f"en_core_web_{name}", exclude=["ner"])
    return spacy.blank("en" if name == "blank" else name)


def bench(corpus: str, name: str = "blank", split: str = "test") -> Bench:
    return Bench(documents(corpus, split), pipeline(name), Path("parses"), corpus)


def matches(on: Bench, run: Run) -> Matches:
    return match(run.predictions, on.documents, on.nlp.lang or "en")


def f1(on: Bench, method: str | None, k: int = 10, **settings: Any) -> float:
    return matches(on, on.run(method, top_n=k, **settings)).micro(k).f1


def label(method: str) -> str:
    return f"`{method}` (supervised)" if method == "keyphrases" else f"`{method}`"


def percent(share: float, digits: int = 2) -> str:
    return f"{100 * share:.{digits}f}"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of several runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """After one untimed run, which loads what the work needs and learns its words."""
    work()
    # Or the one sweep of all that was loaded may fall on a short run.
    gc.collect()
    return statistics.median(seconds(work) for _ in range(repeats))


def medians_in_turn(timers: Sequence[Callable[[], float]], rounds: int) -> list[float]:
    """Each timer's median. They take turns, so that a slow spell of the machine hits all alike."""
    times = [[timer() for timer in timers] for _ in range(rounds)]
    return list(map(statistics.median, zip(*times, strict=True)))


def peak_memory(process: int | str) -> float:
    """In MB, on Linux. `ru_maxrss` would not do, as a process inherits its parent's."""
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def in_fresh_process(module: str, *arguments: object) -> Any:
    """What a module prints as JSON."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def publish(name: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints a table, and writes it between the marks that bear its name in the docs."""
    table = markdown_table(header, rows)
    print(f"\n{name}\n{table}", flush=True)
    block = re.compile(rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)")
    for page in DOCS.glob("*.md"):
        content = page.read_text(encoding="utf-8")
        if block.search(content):
            page.write_text(block.sub(lambda _: table, content, count=1), encoding="utf-8")


def save(figure: Any, name: str) -> None:
    (DOCS / "images").mkdir(parents=True, exist_ok=True)
    figure.savefig(DOCS / "images" / f"{name}.png", dpi=110, metadata={"Software": None})
