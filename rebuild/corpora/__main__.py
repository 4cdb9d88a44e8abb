"""Downloads, verifies and converts corpora to corpus/NAME/SPLIT.jsonl."""

import argparse
import sys
from functools import cache
from pathlib import Path

from spacy_keygames.cli.values import unquoted
from spacy_keygames.evaluation.corpora import CORPORA, Splits
from spacy_keygames.evaluation.sources import SourceError

from .catalogue import TRAINING_CORPORA
from .labels import MODEL_LABELLED
from .writing import write_corpora

DOWNLOADED = CORPORA | TRAINING_CORPORA
NAMES = [*DOWNLOADED, *MODEL_LABELLED]


def prepare(names: list[str], assets: Path, output: Path, mirror: str) -> None:
    @cache
    def load(name: str) -> Splits:
        if name in MODEL_LABELLED:
            return MODEL_LABELLED[name](load)
        return DOWNLOADED[name].load(assets, mirror)

    write_corpora({name: load(name) for name in (NAMES if "all" in names else names)}, output)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=["all", *NAMES])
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
