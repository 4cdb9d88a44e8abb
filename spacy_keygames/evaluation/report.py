"""Scores several systems' runs on the same documents, as a table and as JSON."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from spacy_keygames.files.problems import Problem
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import PRF, Matches, normaliser_for, over_generation
from spacy_keygames.util.settings import FLAG, Rule, Settings, setting, whole
from spacy_keygames.util.terminal import markdown_table

from .runs import Run

_CUTOFFS = Rule(
    "a list of whole numbers of at least 1",
    lambda ks: isinstance(ks, list | tuple) and bool(ks) and all(map(whole(1).holds, ks)),
)


@dataclass
class Scoring(Settings):
    k: Sequence[int] = setting((5, 10, 15), _CUTOFFS)
    by_document: bool = setting(False, FLAG)
    padded: bool = setting(False, FLAG)
    present_only: bool = setting(False, FLAG)
    details: bool = setting(False, FLAG)

    @property
    def main_k(self) -> int:
        """The cutoff for over-generation and the t-test."""
        return 10 if 10 in self.k else self.k[0]

    def scores(self, matches: Matches, k: int | None) -> PRF:
        return (matches.macro if self.by_document else matches.micro)(k, self.padded)

    def f1_by_document(self, matches: Matches) -> np.ndarray:
        _, _, f1 = matches.by_document(self.main_k, self.padded)
        return f1


@dataclass
class Report:
    """What `evaluate` found.

    Attributes:
        documents, gold_keyphrases: How many of each were scored.
        scoring, against: The options that were used.
        systems: Each system's figures, by its name. Shares are from 0 to 1.
        problems: The rows that could not be used.

    Example:
        evaluate("gold.jsonl").systems["keyphrases"]["F1@10"]
    """

    documents: int
    gold_keyphrases: int
    scoring: Scoring
    against: str | None
    systems: dict[str, dict[str, Any]]
    problems: list[Problem]

    def to_json(self) -> dict[str, Any]:
        """The whole report, as plain dicts and lists."""
        return asdict(self) | {"problems": [problem._asdict() for problem in self.problems]}

    def table(self) -> str:
        """The figures in Markdown, with shares in percent."""
        columns = [f"{name}@{k}" for k in self.scoring.k for name in ("P", "R", "F1")]
        columns += ["F1@M", "ceiling", "over-generation", "words/s"] if self.scoring.details else []
        columns += ["p"] if self.against else []
        rows = [
            [
                f"{name} (supervised)" if figures["supervised"] else name,
                *(_cell(column, figures.get(column)) for column in columns),
            ]
            for name, figures in self.systems.items()
        ]
        return markdown_table(["system", *columns], rows)


def _cell(column: str, value: float | None) -> str:
    if value is None:
        return "-"
    if column == "p":
        return f"{value:.2g}"
    if column == "words/s":
        return f"{value:,.0f}"
    return f"{100 * value:.2f}"


def paired_p_value(first: np.ndarray, second: np.ndarray) -> float | None:
    """Two-sided, by Student's t; None where the test has nothing to go on."""
    from scipy.stats import ttest_rel

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        p_value = float(ttest_rel(first, second).pvalue)
    return None if np.isnan(p_value) else p_value


def score_runs(
    runs: dict[str, Run],
    documents: Sequence[LabelledText],
    lang: str,
    scoring: Scoring,
    against: str | None = None,
    problems: Sequence[Problem] = (),
) -> Report:
    normalise = normaliser_for(lang)
    golds = list(map(normalise.present if scoring.present_only else normalise.gold, documents))
    matches = {name: Matches.of(run.predictions, golds, normalise) for name, run in runs.items()}
    n_words = sum(len(document.text.split()) for document in documents)
    systems = {}
    for name, run in runs.items():
        figures: dict[str, Any] = {"supervised": run.supervised}
        for k in scoring.k:
            precision, recall, f1 = scoring.scores(matches[name], k)
            figures |= {f"P@{k}": precision, f"R@{k}": recall, f"F1@{k}": f1}
        figures["F1@M"] = scoring.scores(matches[name], None).f1
        tops = (phrases[: scoring.main_k] for phrases in run.predictions)
        figures["over-generation"] = over_generation(tops)
        figures["words/s"] = n_words / run.seconds if run.seconds else None
        if scoring.details and run.candidates:
            of_candidates = Matches.of(run.candidates, golds, normalise)
            figures["ceiling"] = scoring.scores(of_candidates, None).recall
        if against and name != against:
            own, other = map(scoring.f1_by_document, (matches[name], matches[against]))
            figures["p"] = paired_p_value(own, other)
        systems[name] = figures
    return Report(len(documents), sum(map(len, golds)), scoring, against, systems, list(problems))
