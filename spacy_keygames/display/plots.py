"""Plots of how a method ranked one document: a game's dynamics, or a graph."""

from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.tokens import Doc

from spacy_keygames.api import router_for
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.rankers.protocols import Graph, HasDynamics, HasGraph
from spacy_keygames.util.arrays import Floats, Ints, ratio
from spacy_keygames.util.extras import import_extra
from spacy_keygames.util.settings import whole
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.languages import AUTO
from spacy_keygames.words.tokenizing import safe_doc

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INCHES = (9, 5.5)
_MOST_GREY_LINES = 200
_EDGES_A_NODE = 3


def plot(
    doc: Doc | str, method: str = "keygames", top_n: int = 12, lang: str = AUTO, **settings: Any
) -> "Figure":
    """Draws how a method ranks a text: its scores from round to round, or its graph.

    Args:
        doc: A Doc or a text.
        method: One that plays a game, such as "keyphrases", or ranks a graph, such as "sgrank".
        top_n: How many of the best phrases, or nodes, to name.
        lang: The language of a text. A Doc has its own.
        **settings: The method's settings, as in `extract`.

    Example:
        plot("Heat pumps outsold gas boilers.", "sgrank").savefig("graph.png")
    """
    whole(1).check("top_n", top_n)
    text, lang = (doc.text, doc.lang_) if isinstance(doc, Doc) else (check_text(doc), lang)
    router = router_for(method, lang, None, settings | {"top_n": top_n})
    extractor = router.extractor(router.language_of(text))
    flow = extractor.flow
    ranker = flow.ranker
    if not isinstance(ranker, HasDynamics | HasGraph):
        raise ValueError(
            f"'{method}' has neither a game nor a graph to plot. Try keygames or sgrank."
        )
    if not isinstance(doc, Doc):
        doc = safe_doc(extractor.nlp, text)
    candidates = flow.candidates([doc])
    scores = flow.scores(candidates)
    figure: Figure = import_extra("matplotlib.figure", "plot").Figure(_INCHES, layout="constrained")
    axes = figure.subplots()
    axes.set_title(method)
    if not len(candidates) or scores.max() < 0:
        axes.text(0.5, 0.5, "No candidates", ha="center")
        axes.set_axis_off()
    elif isinstance(ranker, HasDynamics):
        players, history = ranker.dynamics(candidates)
        (picks,) = flow.selection.picks(candidates, scores)
        draw_dynamics(axes, candidates, players, history, [candidate for candidate, _ in picks])
    else:
        _draw_graph(axes, ranker.graph(candidates), top_n)
    return figure


def draw_dynamics(
    axes: "Axes", candidates: Candidates, players: Ints, history: Floats, listed: list[int]
) -> None:
    """`history` is (rounds, players). The `listed` candidates are named, and the rest are grey."""
    column_of = {player: column for column, player in enumerate(players.tolist())}
    named = [column_of[candidate] for candidate in listed if candidate in column_of]
    by_strength = np.argsort(-history.sum(axis=0), kind="stable")
    for column in by_strength[~np.isin(by_strength, named)][:_MOST_GREY_LINES]:
        axes.plot(history[:, column], color="0.85", lw=0.8)
    # The palette has a dark and a light shade of each hue in turn.
    shades = import_extra("matplotlib", "plot").colormaps["tab20"].colors
    colours = cycle(shades[::2] + shades[1::2])
    lines = [axes.plot(history[:, column], color=next(colours), lw=1.8)[0] for column in named]
    labels = candidates.texts(players[named]) if named else []
    legend = axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)
    axes.set(
        xlabel="iteration", ylabel="P(keyphrase)", ylim=(-0.02, 1.02), xlim=(0, len(history) - 1)
    )


def _draw_graph(axes: "Axes", graph: Graph, top_n: int) -> None:
    """The best nodes on a circle, clockwise by rank, each with its strongest edges."""
    shown = np.argsort(-graph.scores, kind="stable")[:top_n]
    one_way = graph.weights[np.ix_(shown, shown)]
    both_ways = one_way + one_way.T
    # The root keeps weak edges visible.
    weights = ratio(both_ways, both_ways.max()) ** 0.5
    angle = np.pi / 2 - 2 * np.pi * (np.arange(len(shown)) + 0.5) / len(shown)
    x, y = np.cos(angle), np.sin(angle)
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :_EDGES_A_NODE]
    edges = {(min(a, b), max(a, b)) for a, row in enumerate(strongest.tolist()) for b in row}
    for edge in sorted(edges):
        ends, weight = list(edge), weights[edge]
        if weight > 0:
            axes.plot(
                x[ends], y[ends], color="#5b7fb5", lw=0.5 + 4 * weight, alpha=0.25 + 0.5 * weight
            )
    size = ratio(graph.scores[shown], graph.scores[shown].max())
    axes.scatter(x, y, s=60 + 600 * size, color="#ffb000", edgecolors="#7a5400", zorder=3)
    for node, across, up in zip(shown, x, y, strict=True):
        side = "left" if across >= 0 else "right"
        axes.text(
            1.14 * across, 1.14 * up, graph.names[node], ha=side, va="center", parse_math=False
        )
    axes.set(xlim=(-2.2, 2.2), ylim=(-1.3, 1.3), aspect="equal")
    axes.set_axis_off()
