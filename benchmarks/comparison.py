"""Our methods and their peers on the same test sets. What each predicts is kept in metrics/."""

import json
import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spacy_keygames import extract_many
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.metrics import match

from . import peers
from .common import documents, label

CACHE = Path("metrics", "comparison")
DEFAULT = "keyphrases"
SEED = 0
PHRASE_LENGTHS = (1, 2, 3, 4)
TUNING_WORDS = 100_000
Extract = Callable[[list[str]], list[list[str]]]


class Scope(Enum):
    """How much of each test set a system is given. The small sample is a third of the other."""

    WHOLE = "whole"
    SAMPLE = "sample"
    SMALL_SAMPLE = "small sample"


def shuffled(labelled: Sequence[LabelledText]) -> list[LabelledText]:
    return random.Random(SEED).sample(labelled, len(labelled))


def drawn(labelled: Sequence[LabelledText], words: int) -> list[LabelledText]:
    """Random documents, until they hold so many words."""
    chosen = []
    for document in shuffled(labelled):
        chosen.append(document)
        words -= len(document.text.split())
        if words <= 0:
            break
    return chosen


@dataclass(frozen=True)
class TestSet:
    name: str
    corpus: str
    # The default method's style for labels of this kind.
    style: str
    # How many of its documents are in the sample.
    sample_size: int
    # The corpus and split on which a peer's phrase length is chosen.
    tuned_on: tuple[str, str]
    # How many phrases are scored: ten, or five where the labellers list few.
    k: int = 10
    split: str = "test"
    id_prefix: str = ""

    def documents(self, scope: Scope = Scope.WHOLE) -> list[LabelledText]:
        whole = [d for d in documents(self.corpus, self.split) if d.id.startswith(self.id_prefix)]
        if scope is Scope.WHOLE:
            return whole
        return shuffled(whole)[: self.sample_size // (1 if scope is Scope.SAMPLE else 3)]


DUC = TestSet("DUC", "duc", "phrases", 50, ("news", "dev"))
COFFEE = TestSet("Coffee", "coffee", "tags", 100, ("cooking", "dev"), k=5)


@dataclass(frozen=True)
class Method:
    """One of ours, on a blank pipeline. Only the default is told what kind of labels it meets."""

    name: str
    scope: Scope = Scope.WHOLE
    is_installed: bool = True

    @property
    def label(self) -> str:
        return label(self.name)

    def extractor(self, test_set: TestSet) -> Extract:
        style = {"style": test_set.style} if self.name == DEFAULT else {}
        return lambda texts: [
            [phrase.text for phrase in phrases]
            for phrases in extract_many(texts, self.name, top_n=test_set.k, **style)
        ]


@dataclass(frozen=True)
class Peer:
    name: str
    module: str
    make: Callable[[TestSet], peers.OnText]
    scope: Scope = Scope.WHOLE

    @property
    def label(self) -> str:
        return self.name

    @property
    def is_installed(self) -> bool:
        return find_spec(self.module) is not None

    def extractor(self, test_set: TestSet) -> Extract:
        on_text = self.make(test_set)
        return lambda texts: list(map(on_text, texts))


System = Method | Peer


def kept(name: str, compute: Callable[[], Any], afresh: bool = False) -> Any:
    """A result from the cache, which is computed if it is not there."""
    path = CACHE / f"{name}.json"
    if afresh or not path.exists():
        content = json.dumps(compute())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return json.loads(path.read_text(encoding="utf-8"))


@cache
def best_length(make: Callable[..., peers.OnText], test_set: TestSet) -> int:
    """The most words in a phrase that suit a peer. As the default has a style, it has this."""

    def choose() -> int:
        dev = drawn(documents(*test_set.tuned_on), TUNING_WORDS)

        def f1(words: int) -> float:
            return match(map(make(words=words), (d.text for d in dev)), dev).micro(test_set.k).f1

        return max(PHRASE_LENGTHS, key=f1)

    return kept(f"lengths/{make.__name__} {test_set.name}", choose)


def _yake_length(test_set: TestSet) -> int:
    """The peers that take long to try borrow the choice of yake-rust, as they too list n-grams."""
    return best_length(peers.yake_rust, test_set)


METHODS = [Method(name) for name in (DEFAULT, "keygames", "keygames_plus", "sgrank", "tfidf")]
PEERS = [
    Peer("yake-rust", "yake_rust", lambda on: peers.yake_rust(words=_yake_length(on))),
    Peer(
        "rapid-textrank",
        "rapid_textrank",
        lambda on: peers.rapid_textrank(best_length(peers.rapid_textrank, on)),
    ),
    Peer("yake package", "yake", lambda on: peers.yake(_yake_length(on)), Scope.SAMPLE),
    Peer("textacy", "textacy", lambda _: peers.parsed(peers.textacy("textrank")), Scope.SAMPLE),
    Peer(
        "pytextrank",
        "pytextrank",
        lambda _: peers.parsed(peers.pytextrank(scrubber=peers.without_determiners)),
        Scope.SAMPLE,
    ),
    Peer(
        "KeyBERT", "keybert", lambda on: peers.keybert(min(_yake_length(on), 2)), Scope.SMALL_SAMPLE
    ),
]
SYSTEMS: dict[str, System] = {system.name: system for system in (*METHODS, *PEERS)}


def available(systems: Iterable[System]) -> list[System]:
    """Those that can be run, or have been."""
    found = []
    for system in systems:
        if system.is_installed or (CACHE / system.name).exists():
            found.append(system)
        else:
            print(f"{system.name} is not installed, and is left out.")
    return found


def predictions(system: System, test_set: TestSet, afresh: bool = False) -> dict[str, list[str]]:
    """By document id: for as much of the test set as the system is given."""

    def predict() -> dict[str, list[str]]:
        labelled = test_set.documents(system.scope)
        started = time.process_time()
        lists = system.extractor(test_set)([document.text for document in labelled])
        print(
            f"{system.name} on {test_set.name}: {time.process_time() - started:.0f} s", flush=True
        )
        return {document.id: phrases for document, phrases in zip(labelled, lists, strict=True)}

    return kept(f"{system.name}/{test_set.name} {test_set.style}", predict, afresh)


def f1(system: System, test_set: TestSet, scope: Scope = Scope.WHOLE) -> float:
    labelled, predicted = test_set.documents(scope), predictions(system, test_set)
    return match([predicted[d.id] for d in labelled], labelled).micro(test_set.k).f1
