"""How the default extractor fares in a field that it was not trained on, and after adapting."""

import subprocess
import sys
from pathlib import Path

import spacy

from spacy_keygames.evaluation.runs import Bench
from spacy_keygames.files.labelled import write_labelled

from .common import bench, documents, f1, percent, publish

OUTPUT = Path("training")
# A field, and the corpora and styles of labelling that go when it is left out.
FIELDS = {
    "inspec": (["inspec"], [0]),
    "semeval": (["semeval", "semeval_openings"], [1]),
    "krapivin": (["krapivin", "krapivin_openings"], []),
    "news": (["news", "kpcrowd"], [5]),
}


def train(config: Path | str, name: str, *overrides: object) -> Path:
    command = [
        sys.executable,
        "-m",
        "spacy",
        "train",
        config,
        "--output",
        OUTPUT / name,
        *overrides,
    ]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return OUTPUT / name / "model-last"


def score(model: Path, corpus: str) -> str:
    return percent(f1(Bench(documents(corpus, "dev"), spacy.load(model), Path("parses")), None), 1)


def leave_one_out() -> None:
    rows = []
    for field, (corpora, styles) in FIELDS.items():
        config = spacy.util.load_config("configs/train_english.cfg")
        for corpus in corpora:
            del config["corpora"]["train"]["parts"][corpus]
        for weights in config["initialize"]["components"]["keyphrases"]["from_scratch"]["blend"]:
            kept = [weight * (style not in styles) for style, weight in enumerate(weights)]
            weights[:] = [weight / sum(kept) for weight in kept]
        config.to_disk(OUTPUT / "without.cfg")
        on = bench(field, split="dev")
        unsupervised = max(f1(on, method) for method in ("keygames", "keygames_plus", "sgrank"))
        rows.append(
            [
                field,
                score(train(OUTPUT / "without.cfg", "without"), field),
                percent(unsupervised, 1),
            ]
        )
    publish(
        "leave one out",
        ["dev set", "trained without it (supervised)", "best of the papers' methods"],
        rows,
    )


def adaptation() -> None:
    rows = [[0, percent(f1(bench("fao", split="dev"), "keyphrases"), 1)]]
    labelled = documents("fao", "train")
    write_labelled(OUTPUT / "fao_dev.jsonl", labelled[-20:])
    for size in (50, len(labelled) - 20):
        write_labelled(OUTPUT / "fao_train.jsonl", labelled[:size])
        paths = [
            "--paths.train",
            OUTPUT / "fao_train.jsonl",
            "--paths.dev",
            OUTPUT / "fao_dev.jsonl",
        ]
        rows.append([size, score(train("configs/adapt.cfg", "fao", *paths), "fao")])
    publish("adaptation", ["FAO documents trained on", "F1@10 on 98 others"], rows)


if __name__ == "__main__":
    OUTPUT.mkdir(exist_ok=True)
    adaptation()
    leave_one_out()
