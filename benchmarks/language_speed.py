"""Each language with spaces beside yake-rust, what detection costs, and a stream of them all."""

import gc
import json
import random
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

import wordfreq
from spacy.util import minibatch

from rebuild.corpora.labels import WRITTEN_LANGUAGES, written_in
from rebuild.marks import without_marks
from rebuild.taggers import treebanks
from spacy_keygames import api, extract_many
from spacy_keygames.words.detection import detect_language
from spacy_keygames.words.languages import ENGLISH, SPACY_LANGUAGES, rules_for
from spacy_keygames.words.scanner import scanner_for

from . import peers
from .common import (
    count_words,
    in_fresh_process,
    medians_in_turn,
    peak_memory,
    percent,
    publish,
    seconds,
    texts,
)
from .speed import other_text

SPACED = [
    lang for lang in treebanks.LANGUAGES if lang != ENGLISH and not rules_for(lang).needs_segmenting
]
SENTENCES_A_TEXT, RUNS = 10, 3
STREAM_LANGUAGES, STREAM_ROUNDS, WORDS_A_TEXT = 40, 400, 400
Run = Callable[[list[str]], Iterable[object]]


def seen_and_unseen(lang: str) -> tuple[list[str], list[str]]:
    """A treebank's training text; and its held-out text, with the model-written texts."""
    splits = treebanks.read_treebanks(lang, "")
    seen, unseen = (
        list(map(treebanks.text_of, minibatch(splits[split], SENTENCES_A_TEXT)))
        for split in ("train", "test")
    )
    return seen, unseen + [without_marks(doc.text) for doc in chain(*written_in(lang).values())]


def after_other_text(run: Run, seen: list[str], unseen: list[str]) -> float:
    """Seconds for `unseen`, when the caches hold only the words of `seen`."""
    api._recent.clear()
    scanner_for.cache_clear()
    deque(run(seen), 0)
    gc.collect()
    return seconds(lambda: deque(run(unseen), 0))


def medians(runs: list[Run], seen: list[str], unseen: list[str]) -> list[float]:
    return medians_in_turn([partial(after_other_text, run, seen, unseen) for run in runs], RUNS)


def by_language() -> None:
    rows = []
    for lang in sorted(SPACED):
        seen, unseen = seen_and_unseen(lang)
        peer = peers.yake_rust(lang)
        runs: list[Run] = [
            lambda own, seen=seen, peer=peer: map(peer, () if own is seen else own),
            lambda own, lang=lang: extract_many(own, lang=lang),
            extract_many,
        ]
        yake, told, detected = medians(runs, seen, unseen)
        speed = f"{count_words(unseen) / told / 1000:.0f}"
        rows.append([f"`{lang}`", speed, f"{yake / told:.2f}x", f"{yake / detected:.2f}x"])
    header = ["language", "thousand words a second", "with `lang`", "detected"]
    publish("speed by language", header, rows)


def detection() -> None:
    samples = {
        "one-line queries": "banking",
        "reviews": "alexa",
        "abstracts": "inspec",
        "news": "duc",
    }
    rows = []
    for name, corpus in samples.items():
        (whole,) = medians([extract_many], other_text(), texts(corpus))
        own = seconds(lambda corpus=corpus: deque(map(detect_language, texts(corpus)), 0), RUNS)
        rows.append([f"English {name}", percent(own / whole, 1)])
    publish("cost of detection", ["texts", "% of the time"], rows)


def mixed() -> None:
    seen, unseen = (list(chain(*own)) for own in zip(*map(seen_and_unseen, SPACED), strict=True))
    shuffled = random.Random(0).sample(unseen, len(unseen))
    timers = [partial(after_other_text, extract_many, seen[::5], own) for own in (unseen, shuffled)]
    in_order, at_random = (count_words(unseen) / time for time in medians_in_turn(timers, RUNS))
    rows = [
        [
            f"{len(SPACED)} languages, one after another",
            f"{in_order / 1000:.0f} thousand words a second",
        ],
        ["the same texts, shuffled", f"{at_random / 1000:.0f} thousand words a second"],
        [
            f"a stream of {STREAM_LANGUAGES} languages",
            f"{in_fresh_process(__spec__.name, 'stream'):.0f} MB",
        ],
    ]
    publish("mixed languages", ["", "measured"], rows)


def stream() -> float:
    """The peak memory. The texts hold invented compounds, so that every cache keeps filling."""
    others = sorted(wordfreq.available_languages("small").keys() & SPACY_LANGUAGES)
    languages = list(dict.fromkeys([*WRITTEN_LANGUAGES, *others]))[:STREAM_LANGUAGES]
    listed = {lang: wordfreq.top_n_list(lang, 500, "small") for lang in languages if lang in others}
    for lang in set(languages) - listed.keys():
        listed[lang] = without_marks(" ".join(doc.text for doc in written_in(lang)["test"])).split()

    def text(words: list[str]) -> str:
        sizes = random.choices((1, 2), k=WORDS_A_TEXT)
        return " ".join("".join(random.choices(words, k=size)) for size in sizes)

    random.seed(0)
    warnings.simplefilter("ignore")
    deque(extract_many(text(own) for _ in range(STREAM_ROUNDS) for own in listed.values()), 0)
    return peak_memory("self")


if __name__ == "__main__":
    if sys.argv[1:] == ["stream"]:
        print(json.dumps(stream()))
    else:
        parts = {part.__name__: part for part in (by_language, detection, mixed)}
        for name in sys.argv[1:] or parts:
            parts[name]()
