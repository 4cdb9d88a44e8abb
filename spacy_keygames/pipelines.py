"""Builds the pipeline for a method, and runs it on plain texts."""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from . import registry
from .component import KeyphraseComponent
from .factories import FACTORIES, SETTINGS, check_entities
from .flow import Flow
from .keyphrase import Keyphrase
from .words.segments import TOKENIZED

MAX_CHARACTERS = 10_000_000
DEFAULT_METHOD = "keyphrases"
_SURROGATE = re.compile("[\ud800-\udfff]")
# spaCy's tokenizer is quadratic in a run of marks, or of anything else with no space.
_LONG_RUN = re.compile(r"(?:[^\w\s]|_){24,}")
_LONG_WORD = re.compile(r"\S{300}\w{0,100}")
# The Japanese tokenizer takes 49,149 bytes at a time.
_BOUNDED_PART = re.compile(r"(?s).{1,10000}\Z|.{1,10000}[\s。]|.{10000}")


def methods() -> list[str]:
    rankers = [name for name in registry.short_names(registry.rankers) if name not in SETTINGS]
    return [*SETTINGS, *(name for name in rankers if name not in ("learned", "position"))]


def factory_for(method: str, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The factory that runs a method, and its config."""
    if method not in methods():
        raise ValueError(
            f"The setting 'method' accepts one of {', '.join(methods())}, not {method!r}."
        )
    if method in SETTINGS:
        _check_names(method, settings, list(SETTINGS[method]))
        return method, settings
    make_ranker = registry.rankers.get(registry.short_names(registry.rankers)[method])
    shared = [name for name in SETTINGS[DEFAULT_METHOD] if name != "ranker"]
    _check_names(method, settings, [*shared, *inspect.signature(make_ranker).parameters])
    ranker = make_ranker(**{name: value for name, value in settings.items() if name not in shared})
    return DEFAULT_METHOD, {"ranker": ranker, **{n: v for n, v in settings.items() if n in shared}}


def _check_names(method: str, settings: dict[str, Any], accepted: list[str]) -> None:
    for name in settings:
        if name not in accepted:
            raise ValueError(
                f"'{method}' has no setting '{name}'. It accepts {', '.join(accepted)}."
            )


def make_flow(nlp: Language, method: str, settings: dict[str, Any]) -> Flow:
    """A method set up for `nlp`, which is left as it was."""
    factory, config = factory_for(method, settings)
    # Registry blocks are resolved one by one, as a config would copy and parse long lists.
    resolved = {
        name: spacy.registry.resolve({name: value})[name] if isinstance(value, dict) else value
        for name, value in config.items()
    }
    return FACTORIES[factory](nlp, "", **resolved).flow


@cache
def blank(lang: str) -> Language:
    try:
        spacy.util.get_lang_class(lang)
    except ImportError as error:
        raise ValueError(
            f"The setting 'lang' accepts a code that spaCy knows, such as 'en', not {lang!r}."
        ) from error
    return spacy.blank(lang)


def load_model(model: str | Path) -> Language:
    """A pipeline by package name, by folder, or assembled from a config file."""
    if str(model).endswith(".cfg"):
        config = spacy.util.load_config(model)
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        sourced = spacy.util.get_sourced_components(config)
        with nlp.select_pipes(disable=list(sourced)):
            nlp.initialize()
        return nlp
    if not (
        spacy.util.is_package(str(model)) or Path(model).exists() or str(model).startswith("blank:")
    ):
        hint = (
            f" Install it with: python -m spacy download {model}"
            if str(model).isidentifier()
            else ""
        )
        raise OSError(f"The pipeline '{model}' is neither an installed package nor a folder.{hint}")
    return spacy.load(model)


def own_component(nlp: Language) -> KeyphraseComponent | None:
    """The last of this package's components in a pipeline."""
    pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, KeyphraseComponent)]
    return pipes[-1] if pipes else None


def check_text(text: object, limit: int = MAX_CHARACTERS) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Expected a text as a str, not {type(text).__name__}.")
    if len(text) > limit:
        raise ValueError(
            f"The text has {len(text):,} characters, over the limit of {limit:,}. Split it."
        )
    return text


def safe_doc(nlp: Language, text: str) -> Doc:
    """Tokenizes any text in linear time. What is blanked out keeps its length, so offsets hold."""
    text = _LONG_RUN.sub(lambda run: run[0][:3].ljust(len(run[0])), _SURROGATE.sub("\ufffd", text))
    pattern = _BOUNDED_PART if nlp.lang in TOKENIZED else _LONG_WORD
    cuts = [
        0,
        *(match.end() for match in pattern.finditer(text) if match.end() < len(text)),
        len(text),
    ]
    parts = [nlp.tokenizer(text[start:end]) for start, end in pairwise(cuts)]
    return parts[0] if len(parts) == 1 else Doc.from_docs(parts, ensure_whitespace=False)


class Extractor:
    """A method on a pipeline. With no method named, it is the pipeline's own, or the default."""

    def __init__(self, nlp: Language, method: str | None, settings: dict[str, Any]) -> None:
        self.nlp = nlp
        saved = None if method else own_component(nlp)
        if saved:
            _check_names(saved.name, settings, list(vars(saved.flow.controls)))
            controls = replace(saved.flow.controls, **settings)
            check_entities(nlp, controls.exclude_ents)
            self.flow = replace(saved.flow, controls=controls)
        else:
            self.flow = make_flow(nlp, method or DEFAULT_METHOD, settings)
        self._pipes = [name for name, pipe in nlp.pipeline if pipe is not saved]
        self.needs_docs = bool(self._pipes or nlp.vocab.vectors.shape[0] or nlp.lang in TOKENIZED)
        # A parser needs about a gigabyte for each 100,000 characters, hence spaCy's own limit.
        self.limit = nlp.max_length if self._pipes else MAX_CHARACTERS

    def __call__(self, texts: Sequence[str]) -> list[list[Keyphrase]]:
        for text in texts:
            check_text(text, self.limit)
        return self.flow(self.annotate(texts) if self.needs_docs else texts)

    def annotate(self, texts: Sequence[str]) -> list[Doc]:
        """The texts as Docs that have been through the rest of the pipeline."""
        skipped = [name for name in self.nlp.pipe_names if name not in self._pipes]
        return list(self.nlp.pipe([safe_doc(self.nlp, text) for text in texts], disable=skipped))

    @contextmanager
    def forgetting_words(self) -> Iterator[None]:
        """Frees the words that spaCy meets within it. For one thread at a time."""
        with self.nlp.memory_zone() if self.needs_docs else nullcontext():
            yield
