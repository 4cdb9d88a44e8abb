"""Every method and feature, through every interface, on every size of text, in one command.

Name parts to run only those: by_method, by_feature, beside_a_trained_pipeline, bounds.
metrics/everywhere.json gets every timing.
"""

import json
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import spacy
import srsly

from spacy_keygames import corpus_keyphrases, extract, extract_many
from spacy_keygames.cli.main import main as command_line
from spacy_keygames.engine.methods import DEFAULT_METHOD, make_flow, methods
from spacy_keygames.pipeline.loading import new_blank

from .common import bench, f1, label, median_seconds, percent, pipeline, publish, seconds, texts

# A size in characters, and how many texts of it to time.
SIZES = {
    "tweet": (150, 100),
    "abstract": (1000, 60),
    "story": (4500, 20),
    "paper": (50_000, 2),
    "book": (600_000, 1),
}
SOURCES = {
    "en": ("fao", "train"),
    "es": ("cacic", "test"),
    "de": ("tibsid", "test"),
    "ru": ("russian", "test"),
    "zh": ("csl", "test"),
}
FACTORIES = ("keyphrases", "keygames", "keygames_plus", "sgrank", "pke_candidates")
INTERFACES = (
    *("extract_many", "extract", "nlp.pipe", "nlp(text)", "keygames extract"),
    *("corpus_keyphrases", "keygames corpus"),
)
WORST_GAPS = 15
timings: dict[str, float] = {}


@cache
def sample(lang: str, size: str) -> list[str]:
    """Stretches of text in which no method was tuned. A short corpus is gone through again."""
    length, count = SIZES[size]
    text = "\n\n".join(texts(*SOURCES[lang]))[: 2 * length * count]
    text *= length * count // len(text) + 1
    return [text[at * length : (at + 1) * length] for at in range(count)]


def runner(
    interface: str, method: str, lang: str, settings: dict[str, Any], file: Path
) -> Callable[[list[str]], Any]:
    if interface.startswith("nlp"):
        nlp = new_blank(lang)
        nlp.add_pipe(method, config=settings)
        return lambda batch: deque(nlp.pipe(batch) if "pipe" in interface else map(nlp, batch), 0)
    flags = [f"--set={name}={json.dumps(value)}" for name, value in settings.items()]

    def command(_: list[str]) -> None:
        paths = str(file), f"--output={file.with_name('results.csv')}"
        chosen = f"--method={method}", f"--lang={lang}", *flags
        if command_line([interface.removeprefix("keygames "), *paths, *chosen]):
            sys.exit("The command failed.")

    return {
        "extract_many": lambda batch: deque(extract_many(batch, method, lang, **settings), 0),
        "extract": lambda batch: [extract(text, method, lang, **settings) for text in batch],
        "corpus_keyphrases": lambda batch: corpus_keyphrases(
            batch, method=method, lang=lang, **settings
        ).top(),
    }.get(interface, command)


def costs(
    name: str, interface: str, method: str = DEFAULT_METHOD, lang: str = "en", **settings: Any
) -> dict[str, float]:
    """Microseconds a character by size, once its words are known and its settings are read."""
    measured = {}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "texts.jsonl")
        run = runner(interface, method, lang, settings, file)
        for size in SIZES:
            batch = sample(lang, size)
            srsly.write_jsonl(file, [{"text": text} for text in batch])
            taken = median_seconds(lambda batch=batch: run(batch))
            measured[size] = 1e6 * taken / sum(map(len, batch))
            timings[f"{name} | {interface} | {size}"] = round(measured[size], 2)
    return measured


def shown(measured: dict[str, float]) -> list[str]:
    return [f"{cost:.2f}" for cost in measured.values()]


def by_method() -> None:
    for interface in ("extract_many", "extract"):
        rows = [[label(each), *shown(costs(each, interface, each))] for each in methods()]
        publish(f"methods through {interface}", ["µs a character", *SIZES], rows)


def features() -> dict[str, dict[str, Any]]:
    phrases = make_flow(pipeline("en"), "tfidf", {}).candidates(texts("fao", "dev")).texts()
    listed = list(dict.fromkeys(phrases))[:20_000]
    words = [text for text in listed if " " not in text]
    labels = dict(zip(listed[::2], ([synonym] for synonym in listed[1::2]), strict=True))
    return {
        "keywords": {"style": "keywords"},
        "tags": {"style": "tags"},
        "every phrase": {"top_n": None},
        "exclude, 1,000": {"exclude": listed[:1000]},
        "exclude_words, 100": {"exclude_words": words[:100]},
        "vocabulary, 20,000": {"vocabulary": listed},
        "labels, 10,000": {"vocabulary": labels},
        "boost, 3": {"boost": ["soil erosion", "fisheries", "credit"]},
        "max_words": {"max_words": 2},
        "diversity": {"diversity": 0.5},
        **{lang: {"lang": lang} for lang in SOURCES if lang != "en"},
    }


def by_feature() -> None:
    plain = {interface: costs("default", interface) for interface in INTERFACES}
    rows = [[f"`{interface}`", *shown(own)] for interface, own in plain.items()]
    publish("interfaces", ["µs a character", *SIZES], rows)
    gaps = []
    for (name, settings), interface in product(features().items(), INTERFACES):
        own = costs(name, interface, **settings)
        over = {size: own[size] / plain[interface][size] for size in SIZES}
        print(f"{name:20} {interface:18}", *(f"{ratio:5.2f}x" for ratio in over.values()))
        worst = max(over, key=over.__getitem__)
        gaps.append((over[worst], name, interface, worst))
    rows = [[*where, f"{over:.1f}x"] for over, *where in sorted(gaps, reverse=True)[:WORST_GAPS]]
    publish("worst gaps", ["feature", "interface", "size", "time over the default's"], rows)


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
    Path("metrics").mkdir(exist_ok=True)
    parts = {f.__name__: f for f in (by_method, by_feature, beside_a_trained_pipeline, bounds)}
    for part in sys.argv[1:] or parts:
        parts[part]()
    srsly.write_json("metrics/everywhere.json", timings)
