"""Every method and control, through every interface, on every size of text, in one command.

The docs get the summaries, and metrics/everywhere.json gets every timing.
"""

import contextlib
import io
import json
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly

from spacy_keygames import extract, extract_many
from spacy_keygames.cli.main import main as command_line
from spacy_keygames.engine.methods import make_flow, methods
from spacy_keygames.pipeline.component import KeyphraseComponent
from spacy_keygames.pipeline.outputs import Outputs

from .common import (
    bench,
    count_words,
    f1,
    in_fresh_process,
    label,
    peak_memory,
    percent,
    pipeline,
    publish,
    seconds,
    texts,
)

# A size in words, and how many texts of it to time.
SIZES = {
    "tweet": (25, 150),
    "abstract": (150, 80),
    "story": (700, 25),
    "paper": (8000, 3),
    "book": (100_000, 1),
}
SOURCES = {"en": ("fao", "train"), "es": ("cacic", "test"), "fr": ("wikinews", "test")}
FACTORIES = ("keyphrases", "keygames", "keygames_plus", "sgrank", "pke_candidates")
INTERFACES = ("extract_many", "extract", "nlp.pipe", "nlp(text)", "command")
timings: dict[str, float] = {}


@cache
def sample(lang: str, size: str) -> list[str]:
    """Stretches of text in which no method was tuned. A short corpus is gone through again."""
    length, count = SIZES[size]
    words = "\n\n".join(texts(*SOURCES[lang])[:150]).split(" ")
    words = words[len(words) // 3 :] + words * (length * count // len(words) + 1)
    return [" ".join(words[at * length : (at + 1) * length]) for at in range(count)]


def runner(
    interface: str, method: str, lang: str, settings: dict[str, Any], file: Path
) -> Callable[[list[str]], Any]:
    nlp = pipeline(lang)
    component = KeyphraseComponent(
        method,
        make_flow(nlp, method, settings),
        Outputs(candidates_key="candidates" if method == "pke_candidates" else None),
    )
    flags = [f"--set={name}={json.dumps(value)}" for name, value in settings.items()]

    def command(_: list[str]) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            command_line(
                [
                    "extract",
                    str(file),
                    "--format=jsonl",
                    f"--method={method}",
                    f"--lang={lang}",
                    *flags,
                ]
            )

    return {
        "extract_many": lambda batch: deque(extract_many(batch, method, lang, **settings), 0),
        "extract": lambda batch: [extract(text, method, lang, **settings) for text in batch],
        "nlp.pipe": lambda batch: deque(component.pipe(nlp.pipe(batch)), 0),
        "nlp(text)": lambda batch: [component(nlp(text)) for text in batch],
        "command": command,
    }[interface]


def cost(
    size: str,
    interface: str = "extract_many",
    method: str = "keyphrases",
    lang: str = "en",
    **settings: Any,
) -> str:
    """Microseconds a word, with its words known."""
    batch = sample(lang, size)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "texts.jsonl")
        srsly.write_jsonl(file, [{"text": text} for text in batch])
        run = runner(interface, method, lang, settings, file)
        measured = 1e6 * seconds(lambda: run(batch), repeats=2) / count_words(batch)
    timings[" ".join((method, lang, interface, size, *settings))] = round(measured, 2)
    return f"{measured:.1f}"


def by_method_and_interface() -> None:
    for interface in INTERFACES:
        rows = [
            [label(method), *(cost(size, interface, method) for size in SIZES)]
            for method in methods()
        ]
        if interface in ("extract_many", "extract"):
            publish(f"everywhere {interface}", ["µs a word", *SIZES], rows)
    rows = [
        [f"`{name}`", *(f"{timings[f'keyphrases en {name} {size}']:.1f}" for size in SIZES)]
        for name in INTERFACES
    ]
    for lang in ("es", "fr"):
        for method in methods():
            costs = [cost(size, method=method, lang=lang) for size in SIZES]
            rows += [[f"`extract_many`, {lang}", *costs]] * (method == "keyphrases")
    publish("everywhere interfaces", ["µs a word", *SIZES], rows)


def by_control() -> None:
    phrases = make_flow(pipeline("en"), "tfidf", {}).candidates(texts("fao", "dev")).texts()
    listed = list(dict.fromkeys(phrases))[:100_000]
    controls = {
        "none": {},
        "`exclude`, 1,000": {"exclude": listed[:1000]},
        "`exclude_words`, 100": {
            "exclude_words": [text for text in listed if " " not in text][:100]
        },
        f"`vocabulary`, {len(listed):,}": {"vocabulary": listed},
        "`boost`, 3": {"boost": ["soil erosion", "fisheries", "credit"]},
        "`max_words`": {"max_words": 2},
        "`diversity`": {"diversity": 0.5},
    }
    rows = []
    for name, settings in controls.items():
        for interface in INTERFACES[1:-1]:
            cost("abstract", interface, **settings)
        rows.append([name, *(cost(size, **settings) for size in SIZES)])
    publish("everywhere controls", ["µs a word", *SIZES], rows)


def beside_a_trained_pipeline() -> None:
    nlp = spacy.load("en_core_web_sm")
    rows = {name: [label(name)] for name in (*FACTORIES, "exclude_ents")}
    rows["exclude_ents"] = ["`keyphrases` with `exclude_ents`"]
    components = {name: nlp.create_pipe(name) for name in FACTORIES}
    components["exclude_ents"] = nlp.create_pipe("keyphrases", config={"exclude_ents": ["PERSON"]})
    for size, piped in (
        ("abstract", True),
        ("story", True),
        ("paper", True),
        ("abstract", False),
        ("story", False),
    ):
        batch = sample("en", size)
        docs = list(nlp.pipe(batch))
        base = seconds(
            lambda batch=batch, piped=piped: deque(nlp.pipe(batch) if piped else map(nlp, batch), 0)
        )
        for name, own in components.items():
            added = seconds(
                lambda own=own, docs=docs, piped=piped: deque(
                    own.pipe(docs) if piped else map(own, docs), 0
                ),
                3,
            )
            rows[name].append(percent(added / base, 1))
    header = [
        "% added to en_core_web_sm",
        "abstract",
        "story",
        "paper",
        "abstract, `nlp(text)`",
        "story, `nlp(text)`",
    ]
    publish("everywhere trained", header, list(rows.values()))


def one_long_text(method: str, characters: int) -> list[float]:
    """Seconds, and the memory of the whole process before and at its peak, in MB."""
    text = Path("metrics/book.txt").read_text(encoding="utf-8")[:characters]
    extract(text[-3000:], method)
    before = peak_memory("self")
    started = time.perf_counter()
    extract(text, method)
    return [
        time.perf_counter() - started,
        before,
        peak_memory("self"),
    ]


def growth() -> None:
    Path("metrics/book.txt").write_text(
        "\n\n".join(texts("fao", "train"))[:5_000_000], encoding="utf-8"
    )
    rows = []
    for method in methods():
        (short, _, low), (long, _, high) = (
            in_fresh_process("benchmarks.everywhere", method, n) for n in (500_000, 5_000_000)
        )
        rows.append(
            [
                label(method),
                f"{short:.2f}",
                f"{long:.2f}",
                f"{long / short:.1f}x",
                f"{low:.0f}",
                f"{high:.0f}",
                f"{high / low:.1f}x",
            ]
        )
    header = [
        "method",
        "s, 0.5M characters",
        "s, 5M",
        "ratio",
        "peak MB, 0.5M",
        "peak MB, 5M",
        "ratio",
    ]
    publish("everywhere growth", header, rows)


def bounds() -> None:
    """What the limits on candidates cost in accuracy, on dev papers."""
    lifted = {
        "keyphrases": {
            "ranker": {"@keyphrase_rankers": "spacy_keygames.learned.v1", "shortlist": 10**6}
        },
        "keygames_plus": {"max_players": 10**6},
        "topicrank": {"max_candidates": 10**6, "window": 30_000},
        "multipartiterank": {"max_candidates": 10**6, "window": 30_000},
    }
    benches = [bench(corpus, split="dev") for corpus in ("semeval", "krapivin")]
    rows = [
        [
            label(method),
            *(percent(f1(on, method, **chosen), 1) for on in benches for chosen in ({}, settings)),
        ]
        for method, settings in lifted.items()
    ]
    publish("bounds", ["F1@10", "SemEval dev", "unbounded", "Krapivin dev", "unbounded"], rows)


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[2].isdigit():
        print(one_long_text(sys.argv[1], int(sys.argv[2])))
        sys.exit()
    Path("metrics").mkdir(exist_ok=True)
    parts = {
        f.__name__: f
        for f in (by_method_and_interface, by_control, beside_a_trained_pipeline, growth, bounds)
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
    srsly.write_json("metrics/everywhere.json", timings)
