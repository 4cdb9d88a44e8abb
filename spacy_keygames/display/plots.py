"""Plots of how a method ranked one document: a game's dynamics, or a graph."""

from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.tokens import Doc

from spacy_keygames.api import router_for
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.rankers.protocols import Graph, HasDynamics, HasGraph
from spacy_keygames.util.arrays import Floats, ratio
from spacy_keygames.util.extras import import_extra
from spacy_keygames.util.settings import whole
from spacy_keygames.util.texts import check_text
from spacy_keygames.words.languages import AUTO
from spacy_keygames.words.tokenizing import safe_doc

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_EDGES_A_NODE = 3


def plot(
    doc: Doc | str, method: str = "keygames", top_n: int = 12, lang: str = AUTO, **settings: Any
) -> "Figure":
    """P(K) by iteration for a game, or the graph of a graph method, for the `top_n` best."""
    whole(1).check("top_n", top_n)
    text, lang = (doc.text, doc.lang_) if isinstance(doc, Doc) else (check_text(doc), lang)
    router = router_for(method, lang, None, settings)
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
    figure: Figure = import_extra("matplotlib.figure", "plot").Figure(
        (9, 5.5), layout="constrained"
    )
    axes = figure.subplots()
    axes.set_title(method)
    if not len(candidates) or flow.scores(candidates).max() < 0:
        axes.text(0.5, 0.5, "No candidates", ha="center")
        axes.set_axis_off()
    elif isinstance(ranker, HasDynamics):
        players, history = ranker.dynamics(candidates)
        draw_dynamics(axes, candidates, players, history, top_n)
    else:
        _draw_graph(axes, ranker.graph(candidates), top_n)
    return figure


def draw_dynamics(
    axes: "Axes", candidates: Candidates, players: np.ndarray, history: Floats, top_n: int
) -> None:
    """`history` is (steps, players), and its first row is the start."""
    order = np.argsort(-history.sum(axis=0), kind="stable")
    colours = import_extra("matplotlib", "plot").colormaps["tab20"].colors
    axes.plot(history[:, order[top_n:][:200]] if len(order) > top_n else [], color="0.85", lw=0.8)
    lines = [
        axes.plot(history[:, column], color=(colours[::2] + colours[1::2])[rank % 20], lw=1.8)[0]
        for rank, column in enumerate(order[:top_n])
    ]
    labels = candidates.texts(players[order[:top_n]])
    legend = axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)
    axes.set(
        xlabel="iteration", ylabel="P(keyphrase)", ylim=(-0.02, 1.02), xlim=(0, len(history) - 1)
    )


def _draw_graph(axes: "Axes", graph: Graph, top_n: int) -> None:
    """The best nodes on a circle, clockwise by rank, each with its strongest edges."""
    shown = np.argsort(-graph.scores, kind="stable")[:top_n]
    weights = graph.weights[np.ix_(shown, shown)]
    weights = ratio(weights + weights.T, (weights + weights.T).max()) ** 0.5
    angle = np.pi / 2 - 2 * np.pi * (np.arange(len(shown)) + 0.5) / len(shown)
    x, y = np.cos(angle), np.sin(angle)
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :_EDGES_A_NODE]
    for pair in sorted(
        {tuple(sorted((a, int(b)))) for a, row in enumerate(strongest) for b in row}
    ):
        ends, weight = list(pair), weights[pair]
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
