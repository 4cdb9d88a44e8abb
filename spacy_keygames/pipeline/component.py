"""The pipeline component behind every factory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from spacy_keygames.engine.flow import Flow
from spacy_keygames.keyphrase import register_extension
from spacy_keygames.rankers.protocols import ReadsFiles, Saveable
from spacy_keygames.scoring.scorer import score_keyphrases
from spacy_keygames.util import storage
from spacy_keygames.util.batching import batches, length_of
from spacy_keygames.words.resources import saved_resources

from .outputs import Outputs

Scorer = Callable[..., dict[str, Any]]
_FILE = "component.bin"


class KeyphraseComponent(Pipe):
    """Runs a flow on Docs, and sets `Doc._.keyphrases`."""

    def __init__(
        self, name: str, flow: Flow, outputs: Outputs, scorer: Scorer | None = score_keyphrases
    ) -> None:
        self._name = name
        self.flow = flow
        self.outputs = outputs
        self.scorer = scorer
        # What `Pipe.score` passes on to the scorer.
        self.cfg: dict[str, Any] = {"lang": flow.lang, "extension": outputs.extension}
        self.cfg["has_labels"] = flow.has_labels
        self.when_added: Callable[[str], None] | None = None
        register_extension(outputs.extension)

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        # spaCy tells a component that it has joined a pipeline only by setting its name.
        self._name, notify, self.when_added = name, self.when_added, None
        if notify:
            notify(name)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Works on at most `batch_size` Docs at a time, and on fewer if they are long."""
        for batch in batches(stream, length_of, batch_size):
            try:
                self._annotate(batch)
            except Exception:
                yield from self._one_by_one(batch)
            else:
                yield from batch

    def _one_by_one(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        """The error handler gets just the Docs that are at fault."""
        for doc in docs:
            try:
                yield self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)

    def _annotate(self, docs: Sequence[Doc]) -> None:
        candidates = self.flow.candidates(docs)
        scores = self.flow.scores(candidates)
        self.outputs.write_candidates(docs, candidates, scores)
        for doc, phrases in zip(docs, self.flow.keyphrases(candidates, scores), strict=True):
            self.outputs.write_keyphrases(doc, phrases)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Reads any file that the ranker's settings name."""
        self.read_files()

    def read_files(self) -> None:
        if isinstance(self.flow.ranker, ReadsFiles):
            self.flow.ranker.load()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        flow = self.flow
        self.read_files()
        content = {
            "stop_words": sorted(flow.saved_stop_words | flow.stop_words),
            "resources": flow.resources.contents(),
            "ranker": flow.ranker.to_bytes() if isinstance(flow.ranker, Saveable) else b"",
        }
        return storage.pack("component", content)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        flow = self.flow
        content = storage.unpack("component", data, f"The saved component '{self.name}'")
        flow.saved_stop_words = frozenset(content["stop_words"])
        # Format 1 saved no resources, and ran on the shipped ones.
        if storage.version_of(data) > 1:
            flow.resources = saved_resources(flow.lang, content["resources"])
        if isinstance(flow.ranker, Saveable):
            flow.ranker.from_bytes(content["ranker"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / _FILE).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling calls `__init__`, which registers the extension in the new process."""
        return type(self), (self.name, self.flow, self.outputs, self.scorer), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
