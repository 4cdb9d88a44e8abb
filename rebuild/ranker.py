"""Trains and calibrates a shipped confidence model, by the recipe in a TOML file."""

import random
import re
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Adam, fix_random_seed, warmup_linear
from tqdm import trange

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.engine.methods import make_flow
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.pipeline.trainer import study
from spacy_keygames.rankers.learned import learning
from spacy_keygames.rankers.learned.history import History
from spacy_keygames.rankers.learned.learning import Sample
from spacy_keygames.rankers.learned.model import ConfidenceModel
from spacy_keygames.rankers.learned.ranker import LearnedRanker
from spacy_keygames.rankers.learned.styles import Style
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.arrays import Mask
from spacy_keygames.util.network import build_network
from spacy_keygames.words.resources import shipped_path

from .calibration import calibrated
from .texts import documents

# An opening is as long as a news story or a short report, in characters.
OPENING_LENGTHS = (1500, 9000)
GENRES = ("everyday", "papers")
DOCUMENTS_A_STEP = 24
WARMUP_STEPS = 100
Recipe = dict[str, Any]
Parts = dict[str, list[Sample]]


def _documents(name: str, part: Recipe) -> list[LabelledText]:
    whole = documents(part.get("corpus", part.get("openings_of", name)))
    chosen = [doc for doc in whole if re.search(part.get("ids", ""), doc.id)]
    if "openings_of" not in part:
        return chosen
    lengths = random.Random(0)
    return [replace(doc, text=doc.text[: lengths.randint(*OPENING_LENGTHS)]) for doc in chosen]


def read_parts(recipe: Recipe) -> Parts:
    parts: dict[str, list[Sample | None]] = {}
    for name, part in recipe["parts"].items():
        flow = make_flow(blank(part.get("lang", "en")), "keyphrases", recipe.get("settings", {}))
        # The model that is shipped now has no part in making samples.
        flow.ranker = _Studying(recipe["features"])
        labelled = [(doc.text, doc) for doc in _documents(name, part)]
        parts[name] = [each.sample for each in study(flow, labelled)]
        # An opening repeats its paper's labels, so it must not be counted again or see them.
        for sample, paper in zip(parts[name], parts[part.get("openings_of", name)], strict=True):
            if sample and paper:
                sample.fingerprint = paper.fingerprint
    return {name: list(filter(None, samples)) for name, samples in parts.items()}


class _Studying(LearnedRanker):
    def __init__(self, groups: list[str]) -> None:
        super().__init__()
        self.groups = groups

    def study(self, candidates: Candidates, is_gold: Mask) -> list[Sample]:
        return self.samples(candidates, is_gold, self.groups)


def styles_of(recipe: Recipe) -> dict[str, Style]:
    def row(weights: dict[str, float]) -> list[float]:
        shares = [weights.get(labeller, 0) for labeller in recipe["labellers"]]
        return [*(share / sum(shares) for share in shares), 0]

    return {
        name: Style(
            np.array([list(map(row, style.get("blends") or style[genre])) for genre in GENRES]),
            **style.get("listing", {}),
        )
        for name, style in recipe["styles"].items()
    }


def train_model(recipe: Recipe, parts: Parts) -> ConfidenceModel:
    fix_random_seed(recipe.get("seed", 0))
    features = next(iter(parts.values()))[0].feature_names
    network = build_network([len(features), *recipe["hidden"], len(recipe["labellers"]) + 1])
    model = ConfidenceModel(features, network.initialize(), History(), styles_of(recipe))
    pools, shares, remembered = [], [], []
    for name, part in recipe["parts"].items():
        role = {
            "labeller": recipe["labellers"].index(part["labeller"]),
            "channel": part.get("history", 0),
        }
        pools.append([replace(sample, **role) for sample in parts[name]])
        shares.append(part["share"])
        remembered += pools[-1] if "history" in part and "openings_of" not in part else []
    model = learning.remember(model, remembered)

    rate = warmup_linear(recipe["learn_rate"], WARMUP_STEPS, recipe["steps"])
    optimizer = Adam(rate, L2=recipe["weight_decay"], L2_is_weight_decay=True, use_averages=False)
    for _ in trange(recipe["steps"], desc="Training the ranker", disable=None):
        samples = list(map(random.choice, random.choices(pools, shares, k=DOCUMENTS_A_STEP)))
        learning.add_gradient(model, model.style(None), samples, recipe["dropout"])
        model.network.finish_update(optimizer)
        optimizer.step_schedules()
    history = model.history if recipe["ship_history"] else History()
    return replace(model, history=history, remembered=frozenset())


def read_recipe(path: Path | str) -> Recipe:
    return tomllib.loads(Path(path).read_text(encoding="utf-8"))


def ship(recipe: Recipe, model: ConfidenceModel) -> None:
    styles = {
        name: calibrated(model, name, style["calibrate_on"])
        for name, style in recipe["styles"].items()
    }
    shipped_path(recipe["lang"], "ranker").write_bytes(replace(model, styles=styles).to_bytes())


if __name__ == "__main__":
    recipe = read_recipe(sys.argv[1])
    ship(recipe, train_model(recipe, read_parts(recipe)))
