"""Turns a method's name and settings into a flow. A method is a ranker and its candidates."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

import spacy
from spacy.language import Language

from spacy_keygames import registry
from spacy_keygames.rankers.protocols import ChoosesCandidates, Saveable
from spacy_keygames.words.languages import language_code
from spacy_keygames.words.resources import shipped_resources

from .controls import Controls
from .flow import Flow
from .vocabulary import is_block

DEFAULT_METHOD = "keyphrases"
# The rankers of the factories. Any other registered ranker is a method by its own name.
_RANKERS = {
    DEFAULT_METHOD: "learned",
    "keygames": "keygames",
    "keygames_plus": "keygames_plus",
    "sgrank": "sgrank",
    "pke_candidates": "position",
}
_USUAL_CANDIDATES = "pke"


def methods() -> list[str]:
    others = [name for name in registry.names(registry.rankers) if name not in _RANKERS.values()]
    return [*_RANKERS, *others]


def check_names(owner: str, settings: Iterable[str], accepted: list[str]) -> None:
    for name in settings:
        if name not in accepted:
            raise ValueError(
                f"'{owner}' has no setting '{name}'. It accepts {', '.join(accepted)}."
            )


def make_flow(nlp: Language | str, method: str, settings: dict[str, Any]) -> Flow:
    """A method set up for the language and the stop words of `nlp`, which is left as it was.

    The code of one of spaCy's languages stands for its blank pipeline.
    """
    if method not in _RANKERS and method not in methods():
        raise ValueError(
            f"The setting 'method' accepts one of {', '.join(methods())}, not {method!r}."
        )
    settings = {name: _resolved(name, value) for name, value in settings.items()}
    make_parts = _pke_candidates if method == "pke_candidates" else _ranker_and_candidates
    ranker, finder = make_parts(method, settings)
    if not isinstance(ranker, Saveable) and {"to_bytes", "from_bytes"} & set(dir(ranker)):
        raise ValueError(f"The ranker {ranker!r} needs both to_bytes and from_bytes to be saved.")
    lang = nlp if isinstance(nlp, str) else language_code(type(nlp))
    stop_words = None if isinstance(nlp, str) else nlp.Defaults.stop_words
    controls = Controls(**_taken_by(Controls, settings))
    return Flow(lang, shipped_resources(lang), stop_words, finder, ranker, controls)


def _ranker_and_candidates(method: str, settings: dict[str, Any]) -> tuple[Any, Any]:
    choices = ["ranker", "candidates"] if method == DEFAULT_METHOD else ["candidates"]
    chosen = settings.get("ranker", _RANKERS.get(method, method))
    make = (
        (lambda: chosen) if callable(chosen) else registry.maker(registry.rankers, "ranker", chosen)
    )
    check_names(method, settings, [*_parameters(Controls), *choices, *_parameters(make)])
    own = _taken_by(make, settings)
    ranker = make(**{name: own[name] for name in own if name not in _parameters(Controls)})
    candidates = settings.get("candidates")
    if candidates is None:
        chooses = isinstance(ranker, ChoosesCandidates)
        candidates = ranker.default_candidates if chooses else _USUAL_CANDIDATES
    return ranker, registry.resolve(registry.candidates, "candidates", candidates)


def _pke_candidates(method: str, settings: dict[str, Any]) -> tuple[Any, Any]:
    """This method's own settings are those of its candidates, and not of its ranker."""
    make = registry.maker(registry.candidates, "candidates", "pke")
    check_names(method, settings, [*_parameters(Controls), *_parameters(make)])
    ranker = registry.resolve(registry.rankers, "ranker", _RANKERS[method])
    return ranker, make(**_taken_by(make, settings))


def _resolved(name: str, value: Any) -> Any:
    """Registry blocks are resolved one by one, as a whole config would copy long lists."""
    is_resolved = is_block(value) if name == "vocabulary" else isinstance(value, dict)
    return spacy.registry.resolve({name: value})[name] if is_resolved else value


def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def _taken_by(function: Callable[..., Any], settings: dict[str, Any]) -> dict[str, Any]:
    return {name: settings[name] for name in _parameters(function) if name in settings}
