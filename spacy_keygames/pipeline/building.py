"""Makes a component from a factory's settings, and checks that it can work in its pipeline."""

import traceback
from dataclasses import fields
from functools import partial
from typing import Any

from spacy.language import Language

from spacy_keygames.engine.methods import make_flow
from spacy_keygames.rankers.protocols import Trainable

from .component import KeyphraseComponent
from .outputs import Outputs
from .saved_lists import protect_lists, with_lists_restored
from .tokenizer_cache import widen_tokenizer_cache
from .trainable import TrainableKeyphraseComponent

# The settings of a factory that have no bearing on which keyphrases are found.
COMPONENT_SETTINGS = ["scorer", *(field.name for field in fields(Outputs))]


def make_component(method: str, nlp: Language, name: str, **settings: Any) -> KeyphraseComponent:
    own = {key: settings.pop(key) for key in COMPONENT_SETTINGS if key in settings}
    scorer = own.pop("scorer")
    is_from_config = _is_built_from_config()
    flow = make_flow(nlp, method, with_lists_restored(settings) if is_from_config else settings)
    check_entities(nlp, flow.controls.exclude_ents)
    widen_tokenizer_cache(nlp)
    kind = TrainableKeyphraseComponent if isinstance(flow.ranker, Trainable) else KeyphraseComponent
    component = kind(name, flow, Outputs(**own), scorer)
    if not is_from_config:
        component.read_files()
        component.when_added = partial(protect_lists, nlp)
    return component


def _is_built_from_config() -> bool:
    """Such a pipeline is next loaded or initialized, and a loaded one brings its files' content.

    spaCy passes a factory nothing that tells this from a user's own `add_pipe`.
    """
    from_config = Language.from_config.__code__
    return any(frame.f_code is from_config for frame, _ in traceback.walk_stack(None))


def check_entities(nlp: Language, wanted: list[str] | None) -> None:
    if not wanted:
        return
    sources = [
        pipe
        for name, pipe in nlp.components
        if _may_find_entities(pipe, list(nlp.get_pipe_meta(name).assigns))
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


def _may_find_entities(pipe: object, assigns: list[str]) -> bool:
    """A user's component need not declare what it assigns, so one that is silent may."""
    is_silent = not assigns and not type(pipe).__module__.startswith("spacy.")
    return is_silent or "doc.ents" in assigns or getattr(pipe, "annotate_ents", False)
