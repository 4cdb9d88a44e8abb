"""Rebuilds the lexicons and taggers of all languages but English, and their boundary model."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context

from spacy_keygames.cli.values import unquoted

from .lessons import lessons_of
from .training import ship_all
from .treebanks import LANGUAGES

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--mirror", type=unquoted, default="", help="to use in place of GitHub")
parser.add_argument("--workers", type=int, default=2, help="each needs about 3 GB")

if __name__ == "__main__":
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        lessons = pool.map(lessons_of, LANGUAGES, repeat(options.mirror))
        ship_all(dict(zip(LANGUAGES, lessons, strict=True)), pool, options.mirror)
