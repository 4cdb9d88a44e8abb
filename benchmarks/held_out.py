"""The default method on corpora whose labels it never learned from, beside the best peer.

Our methods are run afresh. The peers' predictions come from metrics/, if they are there.
"""

from dataclasses import replace

from .common import percent, publish
from .comparison import (
    COFFEE,
    DEFAULT,
    DUC,
    PEERS,
    SYSTEMS,
    Scope,
    System,
    TestSet,
    available,
    f1,
    predictions,
)

# Each with how it is shown, and who labelled it.
HELD_OUT = (
    (DUC, "DUC-2001 news", "readers"),
    (
        TestSet("BBC", "general", "phrases", 50, ("news", "dev"), id_prefix="bbc/"),
        "BBC news",
        "a model",
    ),
    (COFFEE, "Coffee questions", "askers"),
    (TestSet("18F", "blog", "tags", 40, ("blog", "dev"), k=5), "18F blog posts", "the site"),
    (
        TestSet("FAO", "fao", "keywords", 15, ("fao", "train"), split="dev"),
        "FAO reports",
        "indexers",
    ),
)


def best_peer(peers: list[System], test_set: TestSet) -> str:
    """The one with the highest F1. If that is on a sample, the default's there is given too."""

    def scores(peer: System) -> tuple[float, float]:
        return f1(peer, test_set, peer.scope), f1(SYSTEMS[DEFAULT], test_set, peer.scope)

    both = {peer: scores(peer) for peer in peers}
    for peer, pair in both.items():
        print(test_set.name, peer.name, "and the default:", *(percent(score, 1) for score in pair))
    best = max(both, key=lambda peer: both[peer][0])
    theirs, ours = (percent(score, 1) for score in both[best])
    if best.scope is Scope.WHOLE:
        return f"{theirs}, {best.name}"
    return f"{theirs}, {best.name} (ours: {ours} on the same {len(test_set.documents(best.scope))})"


def main() -> None:
    peers, default, tfidf = available(PEERS), SYSTEMS[DEFAULT], SYSTEMS["tfidf"]
    rows = []
    for test_set, name, labellers in HELD_OUT:
        runs = [
            (default, test_set),
            (default, replace(test_set, style="phrases")),
            (tfidf, test_set),
        ]
        for run in dict.fromkeys(runs):
            predictions(*run, afresh=True)
        described = [
            name,
            len(test_set.documents()),
            labellers,
            f"F1@{test_set.k}",
            f"`{test_set.style}`",
        ]
        rows.append(
            [*described, *(percent(f1(*run), 1) for run in runs), best_peer(peers, test_set)]
        )
    header = ["corpus", "texts", "labelled by", "metric", "style", "in that style", "in `phrases`"]
    publish("held out", [*header, "`tfidf`", "best peer"], rows)


if __name__ == "__main__":
    main()
