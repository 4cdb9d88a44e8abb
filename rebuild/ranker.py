"""Trains and calibrates a shipped confidence model, by the recipe in a TOML file."""

import random
import re
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from spacy.strings import hash_string
from thinc.api import Adam, fix_random_seed, warmup_linear
from tqdm import trange

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.engine.flow import Flow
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
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.resources import shipped_path

from .calibration import calibrated
from .taggers.places import resources_by_treebank
from .texts import documents

# An opening is as long as a news story or a short report, in characters.
OPENING_LENGTHS = (1500, 9000)
GENRES = ("everyday", "papers")
DOCUMENTS_A_STEP = 24
WARMUP_STEPS = 100
Recipe = dict[str, Any]
Parts = dict[str, list[Sample]]


def _documents(name: str, part: Recipe) -> list[LabelledText]:
    whole = documents(part.get("corpus", part.get("openings_of", name)), part.get("split", "train"))
    chosen = [doc for doc in whole if re.search(part.get("ids", ""), doc.id)][: part.get("most")]
    if "openings_of" not in part:
        return chosen
    lengths = random.Random(0)
    return [replace(doc, text=doc.text[: lengths.randint(*OPENING_LENGTHS)]) for doc in chosen]


def flow_for(recipe: Recipe, lang: str) -> Flow:
    flow = make_flow(blank(lang), "keyphrases", {})
    if recipe["lang"] != ENGLISH:
        flow.resources = resources_by_treebank(lang)
    return flow


def read_parts(recipe: Recipe) -> Parts:
    parts: dict[str, list[Sample | None]] = {}
    for name, part in recipe["parts"].items():
        flow = flow_for(recipe, part.get("lang", ENGLISH))
        # The model that is shipped now has no part in making samples.
        flow.ranker = Studying(recipe["features"])
        labelled = [(doc.text, doc) for doc in _documents(name, part)]
        parts[name] = [each.sample for each in study(flow, labelled)]
        # An opening repeats its paper's labels, so it must not be counted again or see them.
        for sample, paper in zip(parts[name], parts[part.get("openings_of", name)], strict=True):
            if sample and paper:
                sample.fingerprint = paper.fingerprint
    return {name: list(filter(None, samples)) for name, samples in parts.items()}


class Studying(LearnedRanker):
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
        # Each language has a history of its own, so its keys are kept apart from the others'.
        salt = np.uint64(0 if recipe["lang"] == ENGLISH else hash_string(part.get("lang", ENGLISH)))
        pools.append([replace(each, keys=each.keys + salt, **role) for each in parts[name]])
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
    return replace(model, history=History(), remembered=frozenset())


def with_history(
    model: ConfidenceModel, recipe: Recipe, parts: Parts, lang: str
) -> ConfidenceModel:
    """The model as it is shipped for one language."""
    samples = [
        replace(sample, channel=part["history"])
        for name, part in recipe["parts"].items()
        if part.get("lang", ENGLISH) == lang and "history" in part and "openings_of" not in part
        for sample in parts[name]
    ]
    return replace(learning.remember(model, samples), remembered=frozenset())


def read_recipe(path: Path | str) -> Recipe:
    """A part that names several languages becomes a part for each."""
    recipe = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    for name, part in list(recipe["parts"].items()):
        if languages := part.pop("languages", "").split():
            del recipe["parts"][name]
            share = part["share"] / len(languages)
            for lang in languages:
                recipe["parts"][f"{name}_{lang}"] = part | {"lang": lang, "share": share}
    return recipe


def ship(recipe: Recipe, model: ConfidenceModel, parts: Parts) -> None:
    models = {lang: with_history(model, recipe, parts, lang) for lang in recipe["shipped_for"]}

    def set_up(lang: str) -> tuple[Flow, ConfidenceModel]:
        return flow_for(recipe, lang), models.get(lang, model)

    styles = {
        name: calibrated(
            model.style(name),
            {corpus: set_up(lang) for corpus, lang in style["calibrate_on"].items()},
        )
        for name, style in recipe["styles"].items()
    }
    for lang, own in models.items():
        shipped_path(lang, "ranker").write_bytes(replace(own, styles=styles).to_bytes())


if __name__ == "__main__":
    recipe = read_recipe(sys.argv[1])
    parts = read_parts(recipe)
    ship(recipe, train_model(recipe, parts), parts)
