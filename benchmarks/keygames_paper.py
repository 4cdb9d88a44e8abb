"""Tables 4, 5 and 6 and Figure 2 of the KeyGames paper, and what the paper left out."""

import numpy as np
from matplotlib.figure import Figure

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.candidates.runs import trimmed_runs
from spacy_keygames.display.plots import draw_dynamics
from spacy_keygames.engine.methods import make_flow
from spacy_keygames.evaluation.report import paired_p_value
from spacy_keygames.evaluation.runs import Bench
from spacy_keygames.rankers.keygames import KeyGames
from spacy_keygames.rankers.yake import Yake
from spacy_keygames.scoring.metrics import normaliser_for, over_generation
from spacy_keygames.util.arrays import Floats
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Kind, Tag

from .common import TEST_SETS, bench, f1, label, matches, percent, publish, save
from .published import KEYGAMES_CORPORA, TABLE_5, TABLE_6

GAMES = ("keygames", "keygames_plus")
WORKED_EXAMPLE = "397"


def confidence_alone(candidates: Candidates) -> Floats:
    game = KeyGames()
    return game.confidence(candidates, game.phrase_vectors(candidates))


def yake_worst_first(candidates: Candidates) -> Floats:
    """YAKE's own scores are lower for better phrases. This is what sorting them downward gives."""
    return 1 - np.maximum(Yake()(candidates), 0)


def tables_5_and_6(benches: dict[str, Bench]) -> None:
    repeated: dict[str, list[object]] = {name: [] for name in TABLE_6}
    for column, (corpus, on) in enumerate(benches.items()):
        runs = {method: on.run(method, candidates="pke") for method in TABLE_5}
        found = {method: matches(on, run) for method, run in runs.items()}
        rival = max((m for m in TABLE_5 if m not in GAMES), key=lambda m: found[m].micro(10).f1)
        rows = []
        for method, figures in TABLE_5.items():
            p_value = paired_p_value(*(found[m].by_document(10)[2] for m in (method, rival)))
            tested = f"{p_value:.2g} ({rival})" if method in GAMES else "-"
            literal = f1(on, method, candidates=PkeCandidates("names", False, True))
            ours = [*map(percent, found[method].micro(10))]
            paper = " / ".join(map(str, figures[column]))
            rows.append(
                [label(method), *ours, paper, percent(literal), percent(f1(on, method)), tested]
            )
        reversed_yake = f1(on, "keyphrases", ranker=yake_worst_first)
        rows.append(["`yake`, worst first", "-", "-", percent(reversed_yake), "-", "-", "-", "-"])
        header = [
            "method",
            "P",
            "R",
            "F1",
            "paper's P / R / F1",
            "F1, plain chunks",
            "F1, own candidates",
        ]
        publish(f"table 5 {corpus}", [*header, "p against the best baseline"], rows)

        lists = {"gold": [[forms[0] for forms in doc.keyphrases] for doc in on.documents]}
        for name, phrases in (lists | {game: runs[game].predictions for game in GAMES}).items():
            repeated[name] += [percent(over_generation(phrases)), TABLE_6[name][column]]
    header = [name for corpus in benches for name in (TEST_SETS[corpus], "paper")]
    publish("table 6", ["", *header], [[name, *figures] for name, figures in repeated.items()])


def worked_example(inspec: Bench) -> None:
    index = [document.id for document in inspec.documents].index(WORKED_EXAMPLE)
    doc, normalise = inspec.docs[index], normaliser_for("en")
    gold = frozenset().union(*normalise.gold(inspec.documents[index]))
    figure = Figure((10, 8), layout="constrained")
    columns = []
    for game, axes in zip(GAMES, figure.subplots(2), strict=True):
        flow = make_flow(inspec.nlp, game, {})
        candidates = flow.candidates([doc])
        best = (-flow.scores(candidates)).argsort(kind="stable")[:14].tolist()
        draw_dynamics(axes, candidates, *flow.ranker.dynamics(candidates), best)
        axes.set_title(game)
        phrases = [phrase.text for phrase in flow.keyphrases(candidates)[0]]
        columns.append([f"**{text}**" if normalise(text) in gold else text for text in phrases])
    publish("table 4", ["rank", *map(label, GAMES)], list(zip(range(1, 11), *columns, strict=True)))
    save(figure, "figure_2")


def uncleaned_chunks(words: Words) -> Candidates:
    """The parser's chunks with only their leading stop words trimmed."""
    chunk = words.tokens.noun_chunk
    member = (chunk > 0) & (words.kind <= Kind.CLITIC)
    spans = trimmed_runs(member, words.is_content, words.is_content, 8, chunk != np.roll(chunk, 1))
    candidates = Candidates.group(words, *spans)
    return candidates.subset((candidates.size > 1) | (words.tag[candidates.left] == Tag.PROPN))


def gaps_on_duc(duc: Bench) -> None:
    """How far the two things that the paper leaves open move the baselines."""
    rows = [
        [
            f"{label(method)} on uncleaned chunks",
            percent(f1(duc, method, candidates=uncleaned_chunks)),
            TABLE_5[method][2][2],
        ]
        for method in ("singlerank", "topicrank", "positionrank", "multipartiterank")
    ]
    shipped = f1(duc, "embedrank", candidates="pke", vectors="shipped")
    rows.append(
        [
            "`embedrank` on pke+ candidates, with the shipped vectors",
            percent(shipped),
            TABLE_5["embedrank"][2][2],
        ]
    )
    publish("gaps on duc", ["F1@10 on DUC", "ours", "paper"], rows)


def beyond_the_paper(benches: dict[str, Bench]) -> None:
    variants = {
        "the game": ("keygames", {}),
        "its confidence alone": ("keyphrases", {"ranker": confidence_alone}),
        "the theme from the whole document": ("keygames", {"theme": "document"}),
        "only the players that end as keys": ("keygames", {"keys_only": True}),
        "repeated common nouns as candidates": (
            "keygames",
            {"candidates": PkeCandidates("repeated")},
        ),
        "`embedrank` with MMR, pke+ candidates": ("embedrank", {"mmr": True, "candidates": "pke"}),
        "`tfidf`, own candidates": ("tfidf", {}),
    }
    rows = [
        [name, *(percent(f1(on, method, **settings)) for on in benches.values())]
        for name, (method, settings) in variants.items()
    ]
    publish("beyond keygames", ["F1@10", *(TEST_SETS[corpus] for corpus in benches)], rows)


if __name__ == "__main__":
    benches = {corpus: bench(corpus, "md") for corpus in KEYGAMES_CORPORA}
    worked_example(benches["inspec"])
    tables_5_and_6(benches)
    gaps_on_duc(benches["duc"])
    beyond_the_paper(benches)
