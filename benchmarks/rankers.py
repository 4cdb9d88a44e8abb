"""Each ranker's speed beside the peers' versions of it, on the same parsed Docs."""

from collections import deque
from functools import partial

from spacy.tokens import Doc

from spacy_keygames.engine.methods import make_flow, methods
from spacy_keygames.pipeline.component import KeyphraseComponent
from spacy_keygames.pipeline.outputs import Outputs

from . import peers
from .common import bench, label, pipeline, publish, seconds

# A corpus, and the step between its sampled documents.
# textacy's SGRank is too slow to run on the papers.
SAMPLES = {"abstracts": ("inspec", 1), "news": ("duc", 4), "papers": ("semeval", 12)}
PAPER_WORDS = 8000


def versions() -> dict[str, dict[str, peers.OnDoc]]:
    yake = peers.yake()
    single = {"window_size": 10, "edge_weighting": "count"}
    return {
        "keygames": {"pytextrank": peers.pytextrank()},
        "sgrank": {"textacy": peers.textacy("sgrank")},
        "textrank": {"textacy": peers.textacy("textrank"), "pytextrank": peers.pytextrank()},
        "singlerank": {"textacy": peers.textacy("textrank", **single)},
        "positionrank": {
            "textacy": peers.textacy("textrank", position_bias=True, **single),
            "pytextrank": peers.pytextrank("positionrank"),
        },
        "topicrank": {"pytextrank": peers.pytextrank("topicrank")},
        "yake": {"textacy": peers.textacy("yake"), "yake": lambda doc: yake(doc.text)},
    }


def our_seconds(method: str, docs: list[Doc]) -> float:
    component = KeyphraseComponent(method, make_flow(pipeline("md"), method, {}), Outputs())
    return seconds(lambda: deque(component.pipe(docs), 0), repeats=3)


def main() -> None:
    samples = {genre: bench(corpus, "md").docs[::step] for genre, (corpus, step) in SAMPLES.items()}
    rows = []
    for method, others in versions().items():
        ours = {genre: our_seconds(method, docs) for genre, docs in samples.items()}
        for name, peer in others.items():
            peer(samples["abstracts"][-1])
            ratios = [
                "-"
                if (method, genre) == ("sgrank", "papers")
                else f"{seconds(partial(deque, map(peer, docs), 0)) / ours[genre]:,.1f}x"
                for genre, docs in samples.items()
            ]
            rows.append([label(method), name, *ratios])
    publish("rankers against peers", ["ours", "as fast as", *samples], rows)
    paper = min(
        bench("semeval", "md").docs, key=lambda doc: abs(len(doc.text.split()) - PAPER_WORDS)
    )
    times = [[label(method), f"{1000 * our_seconds(method, [paper]):.0f}"] for method in methods()]
    publish("rankers on a paper", ["method", "ms for 8,000 parsed words"], times)


if __name__ == "__main__":
    main()
