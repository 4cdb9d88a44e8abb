"""The registries on `spacy.registry`, and the lookup of a part by its short name."""

from collections.abc import Callable
from typing import Any, TypeVar

import catalogue
import spacy

Part = TypeVar("Part", bound=Callable[..., Any])


def _create(name: str) -> catalogue.Registry:
    created = catalogue.create("spacy", name, entry_points=True)
    setattr(spacy.registry, name, created)
    return created


candidates = _create("keyphrase_candidates")
rankers = _create("keyphrase_rankers")
vectors = _create("keyphrase_vectors")


def full_name(short: str) -> str:
    return f"spacy_keygames.{short}.v1"


def built_in(registry: catalogue.Registry, short: str) -> Callable[[Part], Part]:
    def register(part: Part) -> Part:
        registry.register(full_name(short), func=part)
        return part

    return register


def short_names(registry: catalogue.Registry) -> dict[str, str]:
    """Each name that a setting accepts, with the registered name that it stands for."""
    return {
        name.split(".")[1] if name.startswith("spacy_keygames.") else name: name
        for name in sorted(registry.get_all())
    }


def resolve(registry: catalogue.Registry, setting: str, value: Any) -> Any:
    """The part that a setting names, with its defaults; a ready part is passed through."""
    if callable(value):
        return value
    for name in (full_name(value), value) if isinstance(value, str) else ():
        if name in registry:
            return registry.get(name)()
    accepted = ", ".join(map(repr, short_names(registry)))
    raise ValueError(
        f"The setting '{setting}' accepts one of {accepted}, or a registry block, not {value!r}."
    )
