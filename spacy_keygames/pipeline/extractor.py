"""Runs a method, or a pipeline's own component, on plain texts."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from spacy_keygames.engine.methods import DEFAULT_METHOD, check_names, make_flow
from spacy_keygames.keyphrase import EXTENSION, Keyphrase
from spacy_keygames.rankers.protocols import ReadsFiles
from spacy_keygames.util.texts import MAX_CHARACTERS, check_text
from spacy_keygames.words.scanner import Batch
from spacy_keygames.words.tokenizing import cuts_words, safe_doc

from .building import COMPONENT_SETTINGS, check_entities
from .component import KeyphraseComponent
from .loading import blank

Result = TypeVar("Result")
# A memory zone is for one thread at a time, and several extractors may share a pipeline.
_zone_locks: WeakKeyDictionary[Language, threading.Lock] = WeakKeyDictionary()


def own_component(nlp: Language) -> KeyphraseComponent | None:
    """The component whose list ends up in `Doc._.keyphrases`; failing that, the last of ours."""
    ours = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, KeyphraseComponent)]
    writers = [pipe for pipe in ours if pipe.outputs.extension == EXTENSION]
    prevailing = [*writers[:1], *(pipe for pipe in writers if pipe.outputs.overwrite)]
    return (prevailing or ours)[-1] if ours else None


def _adds_to_text(nlp: Language) -> bool:
    """Whether even its bare Docs hold something of use."""
    return nlp.vocab.vectors.shape[0] > 0 or cuts_words(nlp)


class Extractor:
    """A method on a pipeline. With no method named, it is the pipeline's own, or the default.

    The code of one of spaCy's languages stands for its blank pipeline, which is then never made.
    With `forgets`, spaCy frees each batch's words after it. That suits only a pipeline that no
    one else is using.
    """

    def __init__(
        self,
        nlp: Language | str,
        method: str | None,
        settings: dict[str, Any],
        forgets: bool = False,
    ) -> None:
        self._nlp = None if isinstance(nlp, str) else nlp
        pipeline = self._nlp.pipeline if self._nlp else []
        settings = {key: value for key, value in settings.items() if key not in COMPONENT_SETTINGS}
        saved = own_component(self._nlp) if self._nlp and not method else None
        if saved:
            check_names(saved.name, settings, list(vars(saved.flow.controls)))
            self.flow = replace(saved.flow, controls=replace(saved.flow.controls, **settings))
        else:
            self.flow = make_flow(nlp, method or DEFAULT_METHOD, settings)
        if self.flow.controls.exclude_ents:
            check_entities(self.nlp, self.flow.controls.exclude_ents)
        if isinstance(self.flow.ranker, ReadsFiles):
            self.flow.ranker.load()
        self._pipes = [name for name, pipe in pipeline if pipe is not saved]
        self.needs_docs = bool(self._pipes) or (self._nlp is not None and _adds_to_text(self._nlp))
        # A parser needs about a gigabyte for each 100,000 characters, hence spaCy's own limit.
        self.limit = self.nlp.max_length if self._pipes else MAX_CHARACTERS
        frees_words = forgets and self.needs_docs
        self._zone_lock = (
            _zone_locks.setdefault(self.nlp, threading.Lock()) if frees_words else None
        )

    @property
    def nlp(self) -> Language:
        return self._nlp or blank(self.flow.lang)

    def __call__(self, texts: Sequence[str]) -> list[list[Keyphrase]]:
        return self.apply(self.flow, texts)

    def apply(self, work: Callable[[Batch], Result], texts: Sequence[str]) -> Result:
        """Calls `work` with the texts as the flow takes them. It must keep none of the Docs."""
        for text in texts:
            check_text(text, self.limit)
        if not self.needs_docs:
            return work(texts)
        with self._zone():
            return work(self.annotate(texts))

    def annotate(self, texts: Sequence[str]) -> list[Doc]:
        """The texts as Docs that have been through the rest of the pipeline."""
        skipped = [name for name in self.nlp.pipe_names if name not in self._pipes]
        return list(self.nlp.pipe([safe_doc(self.nlp, text) for text in texts], disable=skipped))

    @contextmanager
    def _zone(self) -> Iterator[None]:
        if self._zone_lock is None:
            yield
            return
        with self._zone_lock, self.nlp.memory_zone():
            yield
