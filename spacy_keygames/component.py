"""The pipeline component behind every factory."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.tokens import Doc, Span
from spacy.training import Example

from . import storage
from .arrays import slices
from .candidates.base import Candidates
from .flow import Flow, batches, length_of
from .keyphrase import set_keyphrases
from .protocols import Stateful

_FILE = "component.bin"


class KeyphraseComponent:
    """Sets `Doc._.keyphrases`, and writes spans under `spans_key` and `candidates_key`."""

    def __init__(
        self, name: str, flow: Flow, spans_key: str | None, candidates_key: str | None = None
    ) -> None:
        self.name = name
        self.flow = flow
        self.spans_key = spans_key
        self.candidates_key = candidates_key

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Batches by length, which sets the cost, and so ignores `batch_size`."""
        for batch in batches(docs, length_of):
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: Sequence[Doc]) -> None:
        candidates = self.flow.candidates(docs)
        if self.candidates_key:
            _write_candidates(docs, candidates, self.candidates_key)
        for doc, phrases in zip(docs, self.flow.keyphrases(candidates), strict=True):
            set_keyphrases(doc, phrases)
            if self.spans_key:
                doc.spans[self.spans_key] = _spans(doc, [at for p in phrases for at in p.offsets])

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from .evaluation.scorer import score_examples

        return score_examples(examples, self.flow.lang)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        flow = self.flow
        content = {
            "stop_words": sorted(flow.saved_stop_words | flow.stop_words),
            "ranker": flow.ranker.to_bytes() if isinstance(flow.ranker, Stateful) else b"",
        }
        return storage.pack("component", content)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        content = storage.unpack("component", data, f"The saved component '{self.name}'")
        self.flow.saved_stop_words = frozenset(content["stop_words"])
        if isinstance(self.flow.ranker, Stateful):
            self.flow.ranker.from_bytes(content["ranker"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / _FILE).read_bytes())


def _spans(doc: Doc, offsets: Iterable[tuple[int, int]]) -> list[Span]:
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in sorted(offsets))
    return [span for span in spans if span is not None]


def _write_candidates(docs: Sequence[Doc], candidates: Candidates, key: str) -> None:
    words = candidates.words
    start = words.start_char[candidates.start].tolist()
    end = words.end_char[candidates.end - 1].tolist()
    for doc, own in zip(docs, slices(candidates.occurrence_bounds[candidates.bounds]), strict=True):
        doc.spans[key] = _spans(doc, zip(start[own], end[own], strict=True))
