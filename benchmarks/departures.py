"""What each departure from the KeyGames and SGRank papers is worth, on dev splits only.

Each row undoes one departure and keeps the others.
"""

import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.candidates.ngrams import SGRankCandidates
from spacy_keygames.engine.methods import make_flow
from spacy_keygames.evaluation.report import paired_p_value
from spacy_keygames.evaluation.runs import Bench, Run
from spacy_keygames.rankers.keygames import KeyGamesPlus
from spacy_keygames.scoring.metrics import over_generation
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.util.fuzzy import fuzzy_match
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Kind

from .accuracy import LITERAL
from .common import bench, label, matches, percent, publish

DEV_SETS = {"inspec": "abstracts", "news": "news", "semeval": "papers"}
SIGNIFICANT = 0.05
Variants = dict[str, dict[str, Any]]
# Stands for a table that is counted from the corpus being scored.
OWN_FREQUENCIES = object()


def without_stop_words(words: Words) -> Candidates:
    """The paper bars stop words, also from a name."""
    candidates = SGRankCandidates()(words)
    return candidates.subset(candidates.word_total(words.kind == Kind.STOP) == 0)


KEYGAMES: Variants = {
    "no centring": {"centre": False},
    "position weighs 0.5": {"position_weight": 0.5},
    "only names stand alone": {"candidates": PkeCandidates(single_words="names")},
    "only nouns inside chunks": {"candidates": PkeCandidates(within_chunks=True)},
    "all four undone": LITERAL["keygames"],
    "every repeated noun stands alone": {"candidates": PkeCandidates(single_words="repeated")},
    "generic modifiers are kept": {"candidates": PkeCandidates(drop_generic=False)},
    "the shipped vectors": {"vectors": "shipped"},
}
KEYGAMES_PLUS: Variants = {
    "every F counts": {"min_fuzzy": 0},
    "F holds back both phrases": {"penalise": "both"},
    "every candidate plays": {"max_players": LITERAL["keygames_plus"]["max_players"]},
}
SGRANK: Variants = {
    "all verbs are allowed": {"candidates": SGRankCandidates(verbs="all")},
    "the head need not be a noun": {"candidates": SGRankCandidates(noun_head=False)},
    "both undone": LITERAL["sgrank"],
    "no stop word inside a name": {"candidates": without_stop_words},
    "the corpus's own frequencies": {"frequencies": OWN_FREQUENCIES},
}


def predict(on: Bench, method: str, settings: dict[str, Any]) -> Run:
    if settings.get("frequencies") is not OWN_FREQUENCIES:
        return on.run(method, **settings)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "frequencies.bin")
        table.write_bytes(count_frequencies(on.texts).to_bytes())
        return on.run(method, frequencies=str(table))


def compare(benches: list[Bench], method: str, variants: Variants) -> list[list[str]]:
    """The method as shipped, and each variant, starred where a paired t-test tells them apart."""
    rows, as_shipped = [], {}
    for name, settings in ({f"{label(method)} as shipped": {}} | variants).items():
        started = time.process_time()
        runs = [predict(on, method, settings) for on in benches]
        print(f"{name}: {time.process_time() - started:.1f} s", flush=True)
        row = [name]
        for on, run in zip(benches, runs, strict=True):
            found = matches(on, run)
            by_document = found.by_document(10)[2]
            p_value = paired_p_value(by_document, as_shipped.setdefault(on.label, by_document))
            differs = p_value is not None and p_value < SIGNIFICANT
            row.append(percent(found.micro(10).f1, 1) + "*" * differs)
        rows.append([*row, percent(fmean(over_generation(run.predictions) for run in runs), 1)])
    return rows


def premises(on: Bench) -> list[str]:
    """The two facts from which centring and the floor on F start."""
    flow, game = make_flow(on.nlp, "keygames_plus", {}), KeyGamesPlus()
    medians, unrelated = [], []
    for doc in on.docs:
        candidates = flow.candidates([doc])
        if len(candidates) < 2:
            continue
        confidence = game.confidence(candidates, game.phrase_vectors(candidates))
        medians.append(np.median(confidence))
        keys = candidates.subset(candidates.best(confidence, game.max_players)).keys(slice(None))
        parts = [set(key.split()) for key in keys]
        share_no_word = np.array([[one.isdisjoint(other) for other in parts] for one in parts])
        unrelated += fuzzy_match(keys)[share_no_word].tolist()
    low = np.mean(np.array(medians) < 0.5)
    return [
        DEV_SETS[on.label],
        percent(low, 1),
        f"{fmean(medians):.2f}",
        f"{fmean(unrelated) / 100:.2f}",
    ]


def main() -> None:
    benches = [bench(corpus, "md", "dev") for corpus in DEV_SETS]
    header = ["F1@10", *DEV_SETS.values(), "over-generation"]
    publish("keygames departures", header, compare(benches, "keygames", KEYGAMES))
    publish("sgrank departures", header, compare(benches, "sgrank", SGRANK))
    publish("keygames_plus departures", header, compare(benches, "keygames_plus", KEYGAMES_PLUS))
    facts = ["texts whose median C is under 0.5", "mean median C", "mean F with no word in common"]
    publish("premises", ["dev set", *facts], list(map(premises, benches)))


if __name__ == "__main__":
    main()
