"""What `train` gains on documents that it has not seen. No shipped file is changed."""

import contextlib
import io
import random
import statistics
import time
from pathlib import Path

from spacy.language import Language

from spacy_keygames import train
from spacy_keygames.evaluation.runs import Bench
from spacy_keygames.scoring.labelled import LabelledText

from .common import documents, f1, percent, pipeline, publish

SEEDS = range(3)
Documents = list[LabelledText]


def shuffled(labelled: Documents, seed: int) -> Documents:
    return random.Random(seed).sample(labelled, len(labelled))


def duc(seed: int) -> tuple[Documents, Documents]:
    stories = shuffled([story for story in documents("duc") if story.text], seed)
    return stories[:230], stories[230:]


def blog(seed: int) -> tuple[Documents, Documents]:
    posts = [post for split in ("train", "dev", "test") for post in documents("blog", split)]
    posts = shuffled([post for post in posts if post.keyphrases], seed)
    return posts[:400], posts[400:]


def fao(seed: int) -> tuple[Documents, Documents]:
    return shuffled(documents("fao", "train"), seed), documents("fao", "dev")


EXPERIMENTS = [
    ("DUC-2001 news", duc, 230),
    *(("18F blog posts", blog, size) for size in (30, 100, 300, 400)),
    *(("FAO reports", fao, size) for size in (50, 550)),
]


def score(nlp: Language, unseen: Documents) -> float:
    return f1(Bench(unseen, nlp, Path("parses")), None)


def main() -> None:
    rows = []
    for name, split, size in EXPERIMENTS:
        runs = []
        for seed in SEEDS:
            given, unseen = split(seed)
            started = time.perf_counter()
            with contextlib.redirect_stdout(io.StringIO()):
                adapted = train(given[:size])
            seconds = time.perf_counter() - started
            runs.append((score(pipeline("blank"), unseen), score(adapted, unseen), seconds))
        before, after, seconds = map(statistics.mean, zip(*runs, strict=True))
        least_gain = min(after - before for before, after, _ in runs)
        shares = (before, after, after - before, least_gain)
        rows.append([name, size, len(unseen), *(percent(s, 1) for s in shares), f"{seconds:.0f}"])
    header = ["corpus", "given", "unseen", "before", "after", "gain", "least gain", "seconds"]
    publish("adaptation", header, rows)


if __name__ == "__main__":
    main()
