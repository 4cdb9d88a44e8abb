"""The five spaCy factories. Their settings are the fields of `Controls` and of their parts."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from spacy.language import Language

from . import rankers, registry
from .candidates import chunks, phrases, spans
from .component import KeyphraseComponent
from .flow import Flow
from .protocols import CandidateFinder, Ranker, Stateful
from .selection import Controls
from .settings import NAME, optional
from .trainable import TrainableKeyphraseComponent

__all__ = ["FACTORIES", "SETTINGS", "check_entities", "phrases", "spans"]

# Where a saved pipeline notes the components that carry their own tables.
_META_KEY = "spacy_keygames"
_SCORE_WEIGHTS: dict[str, float | None] = {
    "keyphrases_f": 1.0,
    "keyphrases_p": 0.0,
    "keyphrases_r": 0.0,
}
SETTINGS: dict[str, dict[str, Any]] = {}
FACTORIES: dict[str, Callable[..., KeyphraseComponent]] = {}


def _defaults(settings: type) -> dict[str, Any]:
    return {field.name: field.default for field in dataclasses.fields(settings)}


def _flow(nlp: Language, name: str, ranker: Ranker, candidates: Any, controls: Controls) -> Flow:
    if candidates is None:
        candidates = getattr(ranker, "default_candidates", "pke")
    finder: CandidateFinder = registry.resolve(registry.candidates, "candidates", candidates)
    check_entities(nlp, controls.exclude_ents)
    # A pipeline being loaded brings its table with it, and the file first named may be gone.
    if isinstance(ranker, Stateful) and name not in nlp.meta.get(_META_KEY, ()):
        ranker.load()
        if name:
            nlp.meta[_META_KEY] = [*nlp.meta.get(_META_KEY, ()), name]
    return Flow(nlp.lang or "xx", nlp.Defaults.stop_words, finder, ranker, controls)


def check_entities(nlp: Language, wanted: list[str] | None) -> None:
    if not wanted:
        return
    sources = [
        pipe
        for name, pipe in nlp.components
        if "doc.ents" in nlp.get_pipe_meta(name).assigns
        or getattr(pipe, "annotate_ents", False)
        or inspect.isfunction(pipe)
    ]
    if not sources:
        raise ValueError(
            "The setting 'exclude_ents' needs an entity recognizer earlier in the pipeline. "
            "Load a trained pipeline such as en_core_web_sm, or add an entity_ruler first."
        )
    # A recognizer's labels are fixed, but a ruler can gain patterns later.
    if all(hasattr(pipe, "model") and getattr(pipe, "labels", ()) for pipe in sources):
        known = sorted({label for pipe in sources for label in getattr(pipe, "labels", ())})
        if unknown := [label for label in wanted if label not in known]:
            raise ValueError(
                f"The setting 'exclude_ents' accepts {', '.join(known)}, not {unknown}."
            )


Builder = Callable[[Language, str, Controls, str | None, dict[str, Any]], KeyphraseComponent]


def _register(factory_name: str, own: dict[str, Any], build: Builder) -> None:
    shared = _defaults(Controls)
    defaults = {**shared, "spans_key": None, **own}

    def factory(nlp: Language, name: str, **settings: Any) -> KeyphraseComponent:
        settings = defaults | settings
        controls = Controls(**{setting: settings.pop(setting) for setting in shared})
        spans_key = settings.pop("spans_key")
        optional(NAME).check("spans_key", spans_key)
        return build(nlp, name, controls, spans_key, settings)

    # spaCy reads the accepted settings off the signature. Their values are checked by their rules.
    keyword = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [
        inspect.Parameter(name, keyword, annotation=Any) for name in ("nlp", "name", *defaults)
    ]
    factory.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    FACTORIES[factory_name], SETTINGS[factory_name] = factory, defaults
    Language.factory(
        factory_name,
        default_config=defaults,
        assigns=["doc._.keyphrases"],
        default_score_weights=_SCORE_WEIGHTS,
        func=factory,
    )


def _register_paper(factory_name: str, ranker_class: type) -> None:
    def build(
        nlp: Language,
        name: str,
        controls: Controls,
        spans_key: str | None,
        settings: dict[str, Any],
    ) -> KeyphraseComponent:
        candidates = settings.pop("candidates")
        flow = _flow(nlp, name, ranker_class(**settings), candidates, controls)
        return KeyphraseComponent(name, flow, spans_key)

    _register(factory_name, {"candidates": None, **_defaults(ranker_class)}, build)


def _build_pke_candidates(
    nlp: Language, name: str, controls: Controls, spans_key: str | None, settings: dict[str, Any]
) -> KeyphraseComponent:
    candidates_key = settings.pop("candidates_key")
    NAME.check("candidates_key", candidates_key)
    ranker = rankers.position.PositionAndFrequency()
    flow = _flow(nlp, name, ranker, chunks.PkeCandidates(**settings), controls)
    return KeyphraseComponent(name, flow, spans_key, candidates_key)


def _build_keyphrases(
    nlp: Language, name: str, controls: Controls, spans_key: str | None, settings: dict[str, Any]
) -> KeyphraseComponent:
    ranker = registry.resolve(registry.rankers, "ranker", settings["ranker"])
    flow = _flow(nlp, name, ranker, settings["candidates"], controls)
    learns = isinstance(ranker, rankers.learned_ranker.LearnedRanker)
    return (TrainableKeyphraseComponent if learns else KeyphraseComponent)(name, flow, spans_key)


_register("keyphrases", {"ranker": "learned", "candidates": None}, _build_keyphrases)
_register_paper("keygames", rankers.keygames.KeyGames)
_register_paper("keygames_plus", rankers.keygames.KeyGamesPlus)
_register_paper("sgrank", rankers.sgrank.SGRank)
_register(
    "pke_candidates",
    {"candidates_key": "candidates", **_defaults(chunks.PkeCandidates)},
    _build_pke_candidates,
)

make_keygames = FACTORIES["keygames"]
make_keygames_plus = FACTORIES["keygames_plus"]
make_sgrank = FACTORIES["sgrank"]
make_pke_candidates = FACTORIES["pke_candidates"]
make_keyphrases = FACTORIES["keyphrases"]
