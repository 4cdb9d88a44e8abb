"""How well a vocabulary's labels are chosen: a site's own tags, and AGROVOC beside Annif's MLLM.

Annif needs an environment of its own, with NLTK's punkt_tab. Name its Python with --annif.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from rebuild.corpora.pins import AGROVOC
from spacy_keygames import extract_many
from spacy_keygames.cli.main import main as keygames
from spacy_keygames.evaluation.sources import fetch
from spacy_keygames.jobs.vocabulary import vocabulary_of
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import match

from .common import count_words, documents, percent, publish, texts

ROUNDS = 3
SITES = {"blog": "18F's blog", "coffee": "Stack Exchange: coffee"}
RANKINGS = {
    "`tfidf`": {"method": "tfidf"},
    "`phrases`": {"style": "phrases"},
    "`tags`": {"style": "tags"},
}
TRAINING, TEST = "corpus/fao/train.jsonl", "corpus/fao/dev.jsonl"
# Each document's labels, and the processor seconds that they took.
Tagged = tuple[list[list[str]], float]


def tagged(of: list[str], **settings: Any) -> Tagged:
    started = time.process_time()
    lists = [[phrase.key for phrase in own] for own in extract_many(of, lang="en", **settings)]
    return lists, time.process_time() - started


def f1_at(cutoffs: tuple[int, ...], lists: list[list[str]], gold: list[LabelledText]) -> list[str]:
    return [percent(match(lists, gold).micro(k).f1, 1) for k in cutoffs]


def own_tags() -> None:
    rows = []
    for corpus, site in SITES.items():
        splits = [path.stem for path in sorted(Path("corpus", corpus).glob("*.jsonl"))]
        posts = [post for split in splits for post in documents(corpus, split)]
        tags = {forms[0]: [] for post in posts for forms in post.keyphrases}
        for name, settings in RANKINGS.items():
            lists, _ = tagged(texts(corpus), vocabulary=tags, **settings)
            figures = f1_at((3, 5, 10), lists, documents(corpus))
            rows.append([site, len(tags), len(lists), name, *figures])
    publish("own tags", ["site", "tags", "posts", "ranking", "F1@3", "F1@5", "F1@10"], rows)


@contextmanager
def annif(python: str, thesaurus: Path) -> Iterator[tuple[float, Callable[[], Tagged]]]:
    """Its processor seconds to train, and a function that has it tag the test texts."""
    # Isolated, or the modules beside the script would hide those of the standard library.
    command = [python, "-I", Path(__file__).with_name("annif_mllm.py"), thesaurus, TRAINING, TEST]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def tag() -> Tagged:
            process.stdin.write(b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield json.loads(process.stdout.readline()), tag


def agrovoc(folder: Path, annif_python: str | None, mirror: str) -> None:
    thesaurus, model = folder / "agrovoc.rdf.gz", folder / "tagger"
    thesaurus.write_bytes(*fetch(AGROVOC, Path("assets"), mirror).values())
    started = time.process_time()
    assert not keygames(["train", TRAINING, "--vocabulary", str(thesaurus), "--output", str(model)])
    training_seconds = time.process_time() - started
    ours = partial(tagged, texts("fao", "dev"))
    labels = vocabulary_of([str(thesaurus)], None)
    systems = {
        "`tfidf`": (None, partial(ours, method="tfidf", vocabulary=labels)),
        "`tags`, as shipped": (None, partial(ours, vocabulary=labels)),
        "`tags`, after `keygames train`": (training_seconds, partial(ours, model=model)),
    }
    with ExitStack() as stack:
        if annif_python:
            systems["Annif's MLLM"] = stack.enter_context(annif(annif_python, thesaurus))
        rounds = [{name: tag() for name, (_, tag) in systems.items()} for _ in range(ROUNDS)]
    words, rows = count_words(texts("fao", "dev")), []
    for name, (training, _) in systems.items():
        first, *later = (words / each[name][1] for each in rounds)
        figures = f1_at((5, 10), rounds[0][name][0], documents("fao", "dev"))
        speeds = [f"{round(speed, -3):,.0f}" for speed in (first, max(later))]
        rows.append([name, *figures, *speeds, f"{training:.0f}" if training else ""])
    speeds = ["words a second, first run", "later runs", "seconds to train"]
    publish("agrovoc", ["system", "F1@5", "F1@10", *speeds], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--annif", metavar="PYTHON")
    parser.add_argument("--mirror", default="", help="a folder or base URL to use, not GitHub")
    options = parser.parse_args()
    own_tags()
    with tempfile.TemporaryDirectory() as scratch:
        agrovoc(Path(scratch), options.annif, options.mirror)
