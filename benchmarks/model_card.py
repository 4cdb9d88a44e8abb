"""The default extractor on dev data, and the reliability of its scores."""

import numpy as np
from matplotlib.figure import Figure

from spacy_keygames import extract_many
from spacy_keygames.scoring.metrics import normaliser_for

from .common import bench, documents, f1, percent, publish, save, texts

CALIBRATED_ON = ("inspec", "semeval", "krapivin", "news", "general")
OTHERS = ("kdd", "www", "pubmed", "kpcrowd", "fao")
BINS = np.linspace(0, 1, 11)
FEWEST_IN_BIN = 20


def scores_and_hits(corpus: str) -> np.ndarray:
    """(2, phrases): the score of each phrase in a top 20, and whether it is gold."""
    normalise = normaliser_for("en")
    pairs = []
    for document, phrases in zip(
        documents(corpus, "dev"), extract_many(texts(corpus, "dev"), top_n=20), strict=True
    ):
        gold = frozenset().union(*normalise.gold(document))
        pairs += [(phrase.score, normalise(phrase.text) in gold) for phrase in phrases]
    return np.array(pairs).T


def reliability() -> None:
    figure = Figure((10, 4.6), layout="constrained")
    rows = []
    panels = {"Dev sets used to calibrate": CALIBRATED_ON, "Other dev sets": OTHERS}
    for (title, corpora), axes in zip(panels.items(), figure.subplots(1, 2), strict=True):
        axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
        for corpus in corpora:
            score, hit = scores_and_hits(corpus)
            count, promised, found = (
                np.histogram(score, BINS, weights=w)[0] for w in (None, score, hit)
            )
            full = count >= FEWEST_IN_BIN
            axes.plot(
                promised[full] / count[full], found[full] / count[full], marker="o", label=corpus
            )
            on = bench(corpus, split="dev")
            scores = [percent(f1(on, method), 1) for method in ("keyphrases", "keygames", "sgrank")]
            rows.append(
                [
                    corpus,
                    len(on.documents),
                    *scores,
                    f"{np.abs(promised - found).sum() / count.sum():.3f}",
                ]
            )
        axes.set(
            title=title, xlabel="score", ylabel="share that are gold", xlim=(0, 1), ylim=(0, 1)
        )
        axes.legend(frameon=False)
    header = [
        "dev set",
        "documents",
        "`keyphrases` (supervised)",
        "`keygames`",
        "`sgrank`",
        "calibration error",
    ]
    publish("dev sets", header, rows)
    save(figure, "reliability")


if __name__ == "__main__":
    reliability()
