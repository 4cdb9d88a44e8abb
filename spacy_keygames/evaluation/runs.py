"""Runs a method over a corpus that is read, and perhaps parsed, only once."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_keygames.engine.flow import Flow
from spacy_keygames.keyphrase import names_of
from spacy_keygames.pipeline.extractor import Extractor
from spacy_keygames.rankers.protocols import Trainable
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.arrays import slices
from spacy_keygames.util.batching import batches, length_of

from .parses import parse_once


@dataclass
class Run:
    """A system's ranked phrases for each document, and what else is known of it."""

    predictions: list[list[str]]
    seconds: float | None = None
    supervised: bool = False
    # Each document's candidates, made as they are asked for.
    candidates: Iterator[list[str]] | None = None


@dataclass
class Bench:
    """Documents on one pipeline. A trained pipeline's parses are kept in `cache`."""

    documents: Sequence[LabelledText]
    nlp: Language
    cache: Path
    label: str = ""

    @cached_property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    @cached_property
    def docs(self) -> list[Doc]:
        return parse_once(self.nlp, self.texts, self.cache, self.label)

    def run(self, method: str | None, **settings: object) -> Run:
        """The time is from raw text on a blank pipeline, and from the parses on a trained one."""
        extractor = Extractor(self.nlp, method, settings)
        inputs: list[Any] = self.docs if extractor.needs_docs else self.texts
        flow = extractor.flow
        # The first call loads tables, which is no part of the method's speed.
        extractor(["Warm start"])
        started = time.perf_counter()
        lists = [phrases for batch in batches(inputs, length_of) for phrases in flow(batch)]
        return Run(
            [names_of(phrases, flow.has_labels) for phrases in lists],
            time.perf_counter() - started,
            isinstance(flow.ranker, Trainable),
            _candidates(flow, inputs),
        )


def _candidates(flow: Flow, inputs: list[Any]) -> Iterator[list[str]]:
    for found in map(flow.candidates, batches(inputs, length_of)):
        yield from map(found.names, slices(found.bounds))
