"""Downloads, verifies and converts corpora to corpus/NAME/SPLIT.jsonl."""

import argparse
import sys
from collections import Counter
from pathlib import Path

import srsly

from rebuild.check_overlap import Corpora, HeldOut, read_corpora
from spacy_keygames.cli.values import unquoted
from spacy_keygames.evaluation.corpora import CORPORA, Splits
from spacy_keygames.evaluation.sources import SourceError
from spacy_keygames.files.labelled import read_labelled, write_labelled
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.overlap import near_copies

LABELS = Path(__file__).parents[2] / "labels"


def model_labelled(kpcrowd: Splits) -> dict[str, Splits]:
    """The two corpora whose labels are in this project."""
    texts = {doc.id: doc.text for documents in kpcrowd.values() for doc in documents}
    is_dev = {doc.id for doc in kpcrowd["dev"]}
    news = [
        LabelledText(row["id"], texts[row["id"]], [[phrase] for phrase in row["keyphrases"]])
        for row in srsly.read_jsonl(LABELS / "news.jsonl")
    ]
    everyday = read_labelled(LABELS / "everyday.jsonl")
    return {
        # The stories are KPCrowd's, so they keep its split.
        "news": {
            "train": [doc for doc in news if doc.id not in is_dev],
            "dev": [doc for doc in news if doc.id in is_dev],
        },
        "everyday": {
            "train": [doc for index, doc in enumerate(everyday) if index % 4],
            "dev": everyday[::4],
        },
    }


def without_overlaps(
    documents: list[LabelledText], split: str, held_out: HeldOut
) -> tuple[list[LabelledText], Counter[str]]:
    """The documents of one split to keep, and the number dropped for each cause."""
    dropped: Counter[str] = Counter()
    if split == "test":
        return documents, dropped
    apart = []
    for document in documents:
        if overlapped := held_out.overlapped_by(document, split):
            dropped[f"overlap {overlapped[0]}"] += 1
        else:
            apart.append(document)
    kept = [group[0] for group in near_copies(apart)]
    return kept, dropped + Counter({"near copies": len(apart) - len(kept)})


def write_corpora(corpora: Corpora, output: Path) -> None:
    # The corpora of an earlier run count too, or to rewrite a few would bring their leaks back.
    held_out = HeldOut({**read_corpora(output, skip=corpora), **corpora})
    for name, splits in corpora.items():
        for split, documents in splits.items():
            kept, dropped = without_overlaps(documents, split, held_out)
            write_labelled(output / name / f"{split}.jsonl", kept)
            causes = ", ".join(f"{count} {cause}" for cause, count in sorted(dropped.items()))
            note = f" (dropped: {causes})" if causes else ""
            print(f"{name} {split}: {len(kept)} documents{note}")


def prepare(names: list[str], assets: Path, output: Path, mirror: str) -> None:
    corpora = {name: CORPORA[name].load(assets, mirror) for name in names}
    if "kpcrowd" in corpora:
        corpora |= model_labelled(corpora["kpcrowd"])
    write_corpora(corpora, output)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=CORPORA)
    parser.add_argument("--assets", type=Path, default=Path("assets"))
    parser.add_argument("--output", type=Path, default=Path("corpus"))
    parser.add_argument(
        "--mirror", type=unquoted, default="", help="a folder or base URL to use, not GitHub"
    )
    return parser.parse_args()


if __name__ == "__main__":
    options = parse_arguments()
    try:
        prepare(options.names, options.assets, options.output, options.mirror)
    except SourceError as error:
        sys.exit(f"{error}. Run the workflow again to fetch it anew.")
