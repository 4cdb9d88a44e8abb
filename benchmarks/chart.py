"""F1 against speed, for every method and each installed peer, in one run."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from spacy_keygames import extract_many
from spacy_keygames.engine.methods import methods
from spacy_keygames.scoring.metrics import match
from spacy_keygames.words.scanner import scanner_for

from . import peers
from .common import TEST_SETS, count_words, documents, label, percent, publish, save

# The first so many test documents of each corpus, since the slowest peer takes minutes on them.
SAMPLE = {"inspec": 100, "duc": 30, "semeval": 8, "krapivin": 8}
OURS, DEFAULT, PEER = "#4c78a8", "#d1491f", "#6b6b6b"
System = Callable[[list[str]], list[list[str]]]


def ours(method: str, texts: list[str]) -> list[list[str]]:
    return [[phrase.text for phrase in phrases] for phrases in extract_many(texts, method)]


def measure(system: System) -> tuple[list[float], float]:
    """F1@10 on each corpus, and words a second as the geometric mean over them."""
    system([doc.text for corpus in ("inspec", "duc") for doc in documents(corpus)[-10:]])
    scores, speeds = [], []
    for corpus, size in SAMPLE.items():
        sample = documents(corpus)[:size]
        texts = [document.text for document in sample]
        started = time.perf_counter()
        predictions = system(texts)
        speeds.append(count_words(texts) / (time.perf_counter() - started))
        scores.append(match(predictions, sample).micro(10).f1)
    return scores, float(np.exp(np.log(speeds).mean()))


def draw(points: dict[str, tuple[float, float, str]]) -> Figure:
    figure = Figure((9, 5), layout="constrained")
    axes = figure.subplots()
    # Ours crowd together, so their names stand in a column to the right, joined by lines.
    column = sorted(
        (name for name in points if points[name][2] != PEER), key=lambda name: points[name][1]
    )
    right = 2.2 * max(speed for speed, _, _ in points.values())
    heights = np.linspace(
        *(function(f1 for _, f1, _ in points.values()) for function in (min, max)), len(column)
    )
    for name, (speed, score, colour) in points.items():
        axes.scatter(speed, score, color=colour, s=110 if colour == DEFAULT else 40, zorder=3)
        if colour == PEER:
            beside = {"textcoords": "offset points", "ha": "right", "va": "center"}
            axes.annotate(name, (speed, score), (-7, 0), color=colour, **beside)
        else:
            line = {"arrowstyle": "-", "color": colour, "alpha": 0.3, "relpos": (0, 0.5)}
            text = name + " (supervised)" * (colour == DEFAULT)
            axes.annotate(
                text,
                (speed, score),
                (right, heights[column.index(name)]),
                color=colour,
                va="center",
                arrowprops=line,
            )
    slowest = min(speed for speed, _, _ in points.values())
    axes.set(
        xscale="log",
        xlim=(slowest / 3, right * 9),
        xlabel="words a second, from raw text, on one core",
    )
    axes.set(
        ylabel="F1@10, mean of four test sets", title="spacy-keygames (colour) and its peers (grey)"
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


if __name__ == "__main__":
    systems: dict[str, System] = {method: partial(ours, method) for method in methods()}
    systems |= {
        name: lambda texts, peer=peer: list(map(peer, texts))
        for name, peer in peers.installed().items()
    }
    rows, points = [], {}
    for name, system in systems.items():
        # No method may gain from the words that the one before it has seen.
        scanner_for.cache_clear()
        scores, speed = measure(system)
        colour = DEFAULT if name == "keyphrases" else OURS if name in methods() else PEER
        points[name] = (speed, 100 * float(np.mean(scores)), colour)
        shown = name if colour == PEER else label(name)
        rows.append(
            [shown, *(percent(score, 1) for score in (*scores, np.mean(scores))), f"{speed:,.0f}"]
        )
    publish(
        "chart",
        ["F1@10", *(TEST_SETS[corpus] for corpus in SAMPLE), "mean", "words a second"],
        rows,
    )
    save(draw(points), "chart")
