"""P, R and F1 of the factories on the four test sets, beside the papers' figures."""

import sys

from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.candidates.ngrams import SGRankCandidates
from spacy_keygames.scoring.metrics import over_generation

from .common import TEST_SETS, bench, label, matches, percent, publish
from .published import f1_at_10

CUTOFFS = (5, 10, 15)
_LITERAL_GAME = {
    "position_weight": 0.5,
    "centre": False,
    "candidates": PkeCandidates(single_words="names", within_chunks=True),
}
LITERAL = {
    "keygames": _LITERAL_GAME,
    "keygames_plus": _LITERAL_GAME | {"min_fuzzy": 0, "penalise": "both", "max_players": 10_000},
    "sgrank": {"candidates": SGRankCandidates(verbs="all", noun_head=False)},
}


def main(pipelines: list[str]) -> None:
    header = ["method", "pipeline", *(f"{m}@{k}" for k in CUTOFFS for m in ("P", "R", "F1"))]
    for corpus in TEST_SETS:
        benches = {name: bench(corpus, name) for name in ("blank", *pipelines)}
        systems = [("keyphrases", "blank", {})]
        for method, literal in LITERAL.items():
            systems += [(method, name, {}) for name in pipelines]
            systems += [(method, "md", literal)] * ("md" in pipelines)
        systems += [("pke_candidates", name, {}) for name in pipelines]
        rows = []
        for method, name, settings in systems:
            run = benches[name].run(method, top_n=max(CUTOFFS), **settings)
            found = matches(benches[name], run)
            scores = [percent(score) for k in CUTOFFS for score in found.micro(k)]
            repeated = percent(over_generation(phrases[:10] for phrases in run.predictions), 1)
            paper = f1_at_10(method, corpus) or "-"
            rows.append(
                [label(method), name + ", literal" * bool(settings), *scores, paper, repeated]
            )
        publish(f"accuracy {corpus}", [*header, "paper's F1@10", "over-generation"], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or ["md", "sm", "blank"])
