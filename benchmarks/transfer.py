"""How the default extractor fares in a field that it was not trained on."""

from pathlib import Path
from typing import NamedTuple

import spacy

from rebuild.ranker import GENRES, Recipe, read_parts, read_recipe, train_model, with_history
from spacy_keygames.evaluation.runs import Bench

from .common import bench, documents, f1, percent, publish


class Field(NamedTuple):
    # The parts of the recipe that go when it is left out.
    parts: list[str]
    style: str = "phrases"
    cutoff: int = 10


# A third of the recipe's, to keep six trainings quick.
STEPS = 8000
FIELDS = {
    "inspec": Field(["inspec"]),
    "semeval": Field(["semeval", "semeval_openings"]),
    "krapivin": Field(["krapivin", "krapivin_openings"]),
    "news": Field(["news", "kpcrowd"]),
    "kp20k": Field(["kp20k"], "keywords", 5),
    "cooking": Field(["cooking"], "tags", 5),
}


def without(recipe: Recipe, left_out: list[str]) -> Recipe:
    """The recipe less some parts. A labeller that has no part left drops out of every blend."""
    parts = {name: part for name, part in recipe["parts"].items() if name not in left_out}
    trained = {part["labeller"] for part in parts.values()}

    def pruned(blend: dict[str, float]) -> dict[str, float]:
        return {labeller: blend[labeller] for labeller in trained & blend.keys()}

    styles = {
        name: style
        | {
            genre: list(map(pruned, style[genre]))
            for genre in (*GENRES, "blends")
            if genre in style
        }
        for name, style in recipe["styles"].items()
    }
    return recipe | {"parts": parts, "styles": styles}


def main() -> None:
    recipe = read_recipe("rebuild/recipes/english.toml") | {"steps": STEPS}
    samples = read_parts(recipe)
    rows = []
    for name, (parts, style, k) in FIELDS.items():
        nlp = spacy.blank("en")
        ranker = nlp.add_pipe("keyphrases", config={"style": style}).model
        reduced = without(recipe, parts)
        ranker.model = with_history(train_model(reduced, samples), reduced, samples, "en")
        unseen = f1(Bench(documents(name, "dev"), nlp, Path("parses")), None, k)
        on = bench(name, split="dev")
        others = max(f1(on, method, k) for method in ("keygames", "keygames_plus", "sgrank"))
        rows.append([name, f"`{style}`", f"F1@{k}", percent(unseen, 1), percent(others, 1)])
    header = ["dev set", "style", "metric", "trained without it", "best of the papers' methods"]
    publish("leave one out", header, rows)


if __name__ == "__main__":
    main()
