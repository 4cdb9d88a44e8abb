"""How the default extractor fares in a field that it was not trained on."""

import tomllib
from pathlib import Path

import spacy

from rebuild.ranker import read_parts, train_model
from spacy_keygames.evaluation.runs import Bench

from .common import bench, documents, f1, percent, publish

# A field, and the corpora and the labellers that go when it is left out.
FIELDS = {
    "inspec": (["inspec"], [0]),
    "semeval": (["semeval", "semeval_openings"], [1]),
    "krapivin": (["krapivin", "krapivin_openings"], []),
    "news": (["news", "kpcrowd"], [5]),
}


def main() -> None:
    recipe = tomllib.loads(Path("rebuild/recipes/english.toml").read_text(encoding="utf-8"))
    parts = read_parts(recipe)
    rows = []
    for field, (corpora, labellers) in FIELDS.items():
        kept = [[w * (at not in labellers) for at, w in enumerate(row)] for row in recipe["blend"]]
        blend = [[weight / sum(row) for weight in row] for row in kept]
        others = {name: samples for name, samples in parts.items() if name not in corpora}
        nlp = spacy.blank("en")
        nlp.add_pipe("keyphrases").model.model = train_model(recipe | {"blend": blend}, others)
        without = f1(Bench(documents(field, "dev"), nlp, Path("parses")), None)
        on = bench(field, split="dev")
        unsupervised = max(f1(on, method) for method in ("keygames", "keygames_plus", "sgrank"))
        rows.append([field, percent(without, 1), percent(unsupervised, 1)])
    header = ["dev set", "trained without it (supervised)", "best of the papers' methods"]
    publish("leave one out", header, rows)


if __name__ == "__main__":
    main()
