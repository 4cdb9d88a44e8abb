"""Trains the model that ranks a vocabulary's matches, by the recipe in a TOML file."""

import sys
from collections import Counter
from dataclasses import replace

import numpy as np
from spacy.strings import hash_string

from spacy_keygames.engine.methods import DEFAULT_METHOD, make_flow
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.pipeline.trainer import study
from spacy_keygames.rankers.learned.learning import Sample
from spacy_keygames.rankers.learned.ranker import TAGGING
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.resources import shipped_path

from .ranker import Recipe, Studying, read_recipe, train_model
from .texts import documents


def samples_of(name: str, part: Recipe, groups: list[str]) -> list[Sample]:
    labelled = documents(name)
    uses = Counter(forms[0].lower() for document in labelled for forms in document.keyphrases)
    vocabulary = {tag: [] for tag, count in uses.items() if count >= part["least_uses"]}
    flow = make_flow(blank(part.get("lang", ENGLISH)), DEFAULT_METHOD, {"vocabulary": vocabulary})
    flow.ranker = Studying(groups)
    studied = study(flow, [(document.text, document) for document in labelled[: part.get("most")]])
    # Each vocabulary has a history of its own, as a user's will.
    salt = np.uint64(hash_string(name))
    return [replace(sample, keys=sample.keys + salt) for sample, _ in studied if sample]


if __name__ == "__main__":
    recipe = read_recipe(sys.argv[1])
    parts = {
        name: samples_of(name, own, recipe["features"]) for name, own in recipe["parts"].items()
    }
    shipped_path(recipe["lang"], TAGGING).write_bytes(train_model(recipe, parts).to_bytes())
