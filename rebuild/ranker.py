"""Trains and calibrates a shipped confidence model, by the recipe in a TOML file."""

import random
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Adam, fix_random_seed, warmup_linear
from tqdm import trange

from spacy_keygames.engine.flow import Flow
from spacy_keygames.engine.methods import make_flow
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.pipeline.trainer import study
from spacy_keygames.rankers.learned import learning
from spacy_keygames.rankers.learned.history import History
from spacy_keygames.rankers.learned.model import ConfidenceModel
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.network import build_network
from spacy_keygames.words.resources import shipped_path

from .calibration import calibrate

CORPUS = Path("corpus")
# An opening is as long as a news story or a short report, in characters.
OPENING_LENGTHS = (1500, 9000)
DOCUMENTS_A_STEP = 24
DROPOUT = 0.2
LEARN_RATE, WARMUP_STEPS, WEIGHT_DECAY = 0.003, 100, 0.3
Recipe = dict[str, Any]


def _samples(flow: Flow, documents: Iterable[LabelledText]) -> list[learning.Sample | None]:
    return [each.sample for each in study(flow, [(doc.text, doc) for doc in documents])]


def read_parts(recipe: Recipe) -> dict[str, list[learning.Sample]]:
    flow = make_flow(blank("en"), "keyphrases", recipe.get("settings", {}))
    lengths = random.Random(0)
    parts: dict[str, list[learning.Sample | None]] = {}
    for name, part in recipe["parts"].items():
        whole = part.get("openings_of")
        documents = read_labelled(CORPUS / (whole or name) / "train.jsonl")
        if whole:
            documents = [
                replace(d, text=d.text[: lengths.randint(*OPENING_LENGTHS)]) for d in documents
            ]
        parts[name] = _samples(flow, documents)
        # An opening repeats its paper's labels, so it must not be counted again or see them.
        for sample, paper in zip(parts[name], parts[whole or name], strict=True):
            if sample and paper:
                sample.fingerprint = paper.fingerprint
    return {
        name: [
            replace(sample, labeller=recipe["labellers"].index(recipe["parts"][name]["labeller"]))
            for sample in samples
            if sample
        ]
        for name, samples in parts.items()
    }


def train_model(recipe: Recipe, parts: dict[str, list[learning.Sample]]) -> ConfidenceModel:
    fix_random_seed(0)
    names = next(iter(parts.values()))[0].feature_names
    features = tuple(name for name in names if name.partition(".")[0] in recipe["feature_groups"])
    network = build_network([len(features), *recipe["hidden"], len(recipe["labellers"]) + 1])
    blend = np.pad(recipe["blend"], ((0, 0), (0, 1)))
    model = ConfidenceModel(features, network.initialize(), History(), blend)
    for name, samples in parts.items():
        if recipe["parts"][name]["labeller"] in recipe["remembered"]:
            model = learning.remember(model, samples)

    rate = warmup_linear(LEARN_RATE, WARMUP_STEPS, recipe["steps"])
    optimizer = Adam(rate, L2=WEIGHT_DECAY, L2_is_weight_decay=True, use_averages=False)
    shares = [recipe["parts"][name]["share"] for name in parts]
    for _ in trange(recipe["steps"], desc="Training the ranker", disable=None):
        drawn = random.choices(list(parts.values()), shares, k=DOCUMENTS_A_STEP)
        learning.add_gradient(model, [random.choice(samples) for samples in drawn], DROPOUT)
        model.network.finish_update(optimizer)
        optimizer.step_schedules()
    history = model.history if recipe["ship_history"] else History()
    return replace(model, history=history, remembered=frozenset())


if __name__ == "__main__":
    recipe = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    dev = [
        (make_flow(blank(lang), "keyphrases", {}), read_labelled(CORPUS / name / "dev.jsonl"))
        for name, lang in recipe["calibrate_on"].items()
    ]
    model = calibrate(train_model(recipe, read_parts(recipe)), dev)
    shipped_path(recipe["lang"], "ranker").write_bytes(model.to_bytes())
