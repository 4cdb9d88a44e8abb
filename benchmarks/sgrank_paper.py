"""Tables 2, 4, 6, 7 and 8 of the SGRank paper, and its precision-recall curves."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.ngrams import NGrams, SGRankCandidates
from spacy_keygames.evaluation.report import paired_p_value
from spacy_keygames.evaluation.runs import Bench
from spacy_keygames.rankers.kpminer import KPMiner
from spacy_keygames.rankers.sgrank import SGRank
from spacy_keygames.util.arrays import Floats
from spacy_keygames.words.batch import Words

from .common import TEST_SETS, bench, f1, label, matches, percent, publish, save
from .published import SGRANK_TABLES, TABLE_7, TABLE_8


def kx_fbk_position(terms: Candidates) -> Floats:
    """Equation 6."""
    length = terms.words.doc_length[terms.doc]
    return ((length - terms.first_position) / length) ** 2


def any_part_of_speech(words: Words) -> Candidates:
    return SGRankCandidates().frequent(NGrams(max_length=6)(words))


def without_graph(candidates: Candidates) -> Floats:
    weight = SGRank().statistical_weight(candidates)
    return np.where(weight > 0, candidates.relative(weight), -1)


class TopFifteenSubsumption(SGRank):
    """Only the 15 best terms take occurrences from the terms that they hold."""

    def subsumed(self, terms: Candidates, tfidf: Floats) -> Floats:
        inner, outer = terms.containment
        return np.bincount(inner, (terms.count * terms.best(tfidf, 15))[outer], len(terms))


ABLATIONS: dict[str, dict[str, Any]] = {
    "the whole method": {"ranker": SGRank()},
    "subsumption in the top 15": {"ranker": TopFifteenSubsumption()},
    "KX-FBK's position factor": {"ranker": SGRank(position_factor=kx_fbk_position)},
    "KP-Miner's position factor": {
        "ranker": SGRank(position_factor=lambda terms: 1.0 * (terms.first_position < 400))
    },
    "KP-Miner's compound boost": {"ranker": SGRank(length_factor=KPMiner().compound_boost)},
    "edges of 1 within 100 words": {"ranker": SGRank(window=100, edge_weight=np.ones_like)},
    "TopicRank's edges": {
        "ranker": SGRank(window=20_000, edge_weight=np.reciprocal, average_edges=False)
    },
    "no part-of-speech filter": {"ranker": SGRank(), "candidates": any_part_of_speech},
    "no graph": {"ranker": without_graph, "candidates": "sgrank"},
}


def tables_2_4_and_6(benches: dict[str, Bench]) -> None:
    figure = Figure((11, 3.8), layout="constrained")
    rows = []
    for (corpus, on), axes in zip(benches.items(), figure.subplots(1, 3), strict=True):
        found = {method: matches(on, on.run(method, top_n=15)) for method in SGRANK_TABLES[corpus]}
        for method, published in SGRANK_TABLES[corpus].items():
            ours = [percent(found[method].micro(k).f1) for k in (5, 10, 15)]
            p_value = paired_p_value(*(found[m].by_document(10)[2] for m in (method, "sgrank")))
            tested = "-" if p_value is None else f"{p_value:.2g}"
            rows.append(
                [TEST_SETS[corpus], label(method), *ours, " / ".join(map(str, published)), tested]
            )
            precision, recall, _ = 100 * np.array([found[method].micro(k) for k in range(1, 16)]).T
            axes.plot(recall, precision, marker="o", markersize=3, label=method)
        axes.set(title=TEST_SETS[corpus], xlabel="recall, %", ylabel="precision, %", ylim=(0, None))
    figure.axes[0].legend(frameon=False)
    header = ["corpus", "method", "F1@5", "F1@10", "F1@15", "paper", "p against `sgrank` at 10"]
    publish("sgrank tables", header, rows)
    save(figure, "precision_recall")


def explain_gaps(benches: dict[str, Bench]) -> None:
    """The readings of KP-Miner and TextRank that account for their gaps from the paper."""
    variants = {
        "`kpminer` with a least count of 3 in short texts too": (
            "kpminer",
            {"candidates": _kpminer(words_per_count=1)},
        ),
        "`kpminer` with a least count of 2 in abstracts": (
            "kpminer",
            {"candidates": _kpminer(words_per_count=75)},
        ),
        "`textrank` on all noun phrases, not its best third of the words": (
            "textrank",
            {"candidates": "noun_runs"},
        ),
    }
    rows = [
        [name, *(percent(f1(on, method, **settings)) for on in benches.values())]
        for name, (method, settings) in variants.items()
    ]
    publish("sgrank gaps", ["F1@10", *(TEST_SETS[corpus] for corpus in benches)], rows)


def _kpminer(**settings: int) -> dict[str, object]:
    return {"@keyphrase_candidates": "spacy_keygames.kpminer.v1", **settings}


def table_7(benches: dict[str, Bench]) -> None:
    rows = [
        [
            label(method),
            percent(f1(benches["inspec"], method)),
            inspec,
            percent(f1(benches["semeval"], method)),
            semeval,
        ]
        for method, (inspec, semeval) in TABLE_7.items()
    ]
    publish("table 7", ["F1@10", "Inspec", "paper", "SemEval", "paper"], rows)


def table_8(benches: dict[str, Bench]) -> None:
    rows = []
    for name, settings in ABLATIONS.items():
        ours = [percent(f1(on, "keyphrases", 15, **settings), 1) for on in benches.values()]
        rows.append(
            [name, *(cell for pair in zip(ours, TABLE_8[name], strict=True) for cell in pair)]
        )
    publish(
        "table 8",
        ["F1@15", *(name for corpus in benches for name in (TEST_SETS[corpus], "paper"))],
        rows,
    )


if __name__ == "__main__":
    benches = {corpus: bench(corpus, "md") for corpus in SGRANK_TABLES}
    tables_2_4_and_6(benches)
    explain_gaps(benches)
    table_7(benches)
    table_8(benches)
