"""F1 against speed, for our methods and each installed peer.

    python -m benchmarks.chart                     measures both, in about twenty minutes
    python -m benchmarks.chart accuracy [NAME...]  measures the F1 of all, or of those named
    python -m benchmarks.chart speed [NAME...]     measures their speed, in under two minutes
    python -m benchmarks.chart draw                only writes the table and the picture

Whatever is not measured comes from the cache.
"""

import argparse
import time
from itertools import groupby, product
from multiprocessing import Pool
from statistics import fmean, geometric_mean
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import peers
from .common import count_words, documents, percent, publish, save
from .comparison import (
    COFFEE,
    DEFAULT,
    DUC,
    METHODS,
    SYSTEMS,
    Scope,
    System,
    TestSet,
    available,
    best_length,
    drawn,
    f1,
    kept,
    predictions,
)

TEST_SETS = (
    TestSet("Inspec", "inspec", "phrases", 100, ("inspec", "dev")),
    TestSet("SemEval", "semeval", "phrases", 15, ("semeval", "dev")),
    DUC,
    TestSet("Krapivin", "krapivin", "phrases", 15, ("krapivin", "dev")),
    TestSet("KP20k", "kp20k", "keywords", 100, ("kp20k", "dev"), k=5),
    TestSet("Papyrus", "papyrus", "keywords", 100, ("papyrus", "dev"), k=5),
    COFFEE,
)
# The words of each test set that are timed, in whole documents. Slower systems get fewer.
TIMED_WORDS = {Scope.WHOLE: 40_000, Scope.SAMPLE: 4_000, Scope.SMALL_SAMPLE: 500}
DEFAULT_COLOUR, OUR_COLOUR, PEER_COLOUR = "#d1491f", "#4c78a8", "#6b6b6b"
# Where names would collide, some stand to the left of their points, or so many points higher.
NAMED_ON_THE_LEFT = {"keygames_plus"}
NUDGED = {"sgrank": 7, "keygames": -8, "pytextrank": 8}


def words_a_second(name: str) -> float:
    """The geometric mean over the test sets, by processor time, on texts that it has not met."""
    system = SYSTEMS[name]
    warm_up = [document.text for document in documents("inspec", "dev")[:3]]
    speeds = []
    for test_set in TEST_SETS:
        extract = system.extractor(test_set)
        extract(warm_up)
        words = TIMED_WORDS[system.scope]
        texts = [document.text for document in drawn(test_set.documents(), words)]
        started = time.process_time()
        extract(texts)
        speeds.append(count_words(texts) / (time.process_time() - started))
    return geometric_mean(speeds)


def speed(system: System, afresh: bool = False) -> float:
    def in_own_process() -> float:
        """So that no method gains from the words that another has seen."""
        with Pool(1) as pool:
            return pool.apply(words_a_second, [system.name])

    return kept(f"{system.name}/speed", in_own_process, afresh)


class Point(NamedTuple):
    system: System
    scope: Scope
    scores: list[float]
    speed: float

    @property
    def mean(self) -> float:
        return fmean(self.scores)

    @property
    def is_yardstick(self) -> bool:
        """Whether this is the default on a slow peer's sample, where it has no speed of its own."""
        return self.scope is not self.system.scope

    @property
    def note(self) -> str:
        return "" if self.scope is Scope.WHOLE else f", {self.scope.value}"


def points(systems: list[System]) -> list[Point]:
    """Those on whole test sets, and then those on each sample, led by the default."""
    measured = []
    for scope in Scope:
        group = [system for system in systems if system.scope is scope]
        if group and scope is not Scope.WHOLE:
            group.insert(0, SYSTEMS[DEFAULT])
        measured += [
            Point(system, scope, [f1(system, on, scope) for on in TEST_SETS], speed(system))
            for system in group
        ]
    return measured


def count_documents(scope: Scope) -> int:
    return sum(len(test_set.documents(scope)) for test_set in TEST_SETS)


def tabulate(measured: list[Point]) -> None:
    rows = [
        [
            point.system.label + point.note,
            *(percent(score, 1) for score in (*point.scores, point.mean)),
            "-" if point.is_yardstick else f"{point.speed:,.0f}",
        ]
        for point in measured
    ]
    publish("chart", ["F1", *(on.name for on in TEST_SETS), "mean", "words a second"], rows)
    for make in (peers.yake_rust, peers.rapid_textrank):
        lengths = {on.name: best_length(make, on) for on in TEST_SETS}
        print(f"Most words in a phrase, {make.__name__}: {lengths}")


def mark(axes: Axes, point: Point) -> None:
    name = point.system.name
    colour = (
        DEFAULT_COLOUR
        if name == DEFAULT
        else OUR_COLOUR
        if point.system in METHODS
        else PEER_COLOUR
    )
    place = (point.speed, 100 * point.mean)
    face = colour if point.scope is Scope.WHOLE else "white"
    size = 110 if name == DEFAULT else 45
    axes.scatter(*place, s=size, facecolor=face, edgecolor=colour, linewidth=1.5, zorder=3)
    text = name + "\n(default, supervised)" * (name == DEFAULT) + point.note
    side = -1 if name in NAMED_ON_THE_LEFT else 1
    axes.annotate(
        text,
        place,
        (9 * side, NUDGED.get(name, 0)),
        textcoords="offset points",
        ha="left" if side > 0 else "right",
        va="center",
        color=colour,
    )


def caption(measured: list[Point]) -> str:
    """The test sets, grouped by how they are scored and by the default's style on them."""
    groups = groupby(TEST_SETS, key=lambda on: (on.k, on.style))
    scoring = "; ".join(
        f"{', '.join(on.name for on in sets)}: F1@{k}, “{style}”" for (k, style), sets in groups
    )
    samples = dict.fromkeys(point.scope for point in measured if point.scope is not Scope.WHOLE)
    sizes = " or ".join(f"a random {s.value} of {count_documents(s)}" for s in samples)
    hollow = f" Hollow: {sizes}." if samples else ""
    return (
        f"Filled: whole test sets, {count_documents(Scope.WHOLE):,} documents.{hollow}\n"
        f"{scoring}.\nThe default runs in the style in quotes. "
        "The YAKEs and rapid-textrank have the phrase length that was best on dev data."
    )


def draw(measured: list[Point]) -> Figure:
    figure = Figure((9, 5.6), layout="constrained")
    axes = figure.subplots()
    speeds = [point.speed for point in measured]
    left, right = min(speeds) / 2, max(speeds) * 7
    for point in measured:
        if point.is_yardstick:
            rivals = [other.speed for other in measured if other.system.scope is point.scope]
            start, end, height = min(rivals) / 1.8, max(rivals) * 1.8, 100 * point.mean
            axes.hlines(height, start, end, DEFAULT_COLOUR, "dashed", linewidth=1)
            text = f"the default on the\nsame {point.scope.value}"
            axes.text(start, height + 0.4, text, color=DEFAULT_COLOUR)
        else:
            mark(axes, point)
    axes.set(
        xscale="log",
        xlim=(left, right),
        ylim=(0, 110 * max(point.mean for point in measured)),
        xlabel="words a second, from raw text in batches, on one core",
        ylabel=f"F1, mean of {len(TEST_SETS)} English test sets",
        title="spacy-keygames (colour) and its peers (grey)",
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel(caption(measured), fontsize=8.5, color="0.3", linespacing=1.4)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=("accuracy", "speed", "draw"))
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(SYSTEMS))
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(SYSTEMS):
        parser.error(f"{name} is none of {', '.join(SYSTEMS)}")
    systems = available(SYSTEMS.values())
    asked = [s for s in systems if s.is_installed and s.name in (arguments.names or SYSTEMS)]
    # Speed comes first, as a forked process would inherit the words that this one has read.
    for system in asked:
        speed(system, afresh=arguments.part in (None, "speed"))
    if arguments.part in (None, "accuracy"):
        for system, test_set in product(asked, TEST_SETS):
            predictions(system, test_set, afresh=True)
    measured = points(systems)
    tabulate(measured)
    save(draw(measured), "chart")


if __name__ == "__main__":
    main()
