"""The registries on `spacy.registry`, and the lookup of a part by its short name."""

from collections.abc import Callable
from typing import Any

import catalogue

_PREFIX, _FIRST_VERSION = "spacy_keygames.", ".v1"

# A Registry is a view of a namespace, and the plugin module puts the same on `spacy.registry`.
# This package's own parts are entry points in setup.cfg, so each is imported only when used.
candidates = catalogue.Registry(("spacy", "keyphrase_candidates"), entry_points=True)
rankers = catalogue.Registry(("spacy", "keyphrase_rankers"), entry_points=True)
vectors = catalogue.Registry(("spacy", "keyphrase_vectors"), entry_points=True)
# By the name of a file format. The built-in ones are registered by `files/readers/`.
readers = catalogue.Registry(("spacy", "keyphrase_readers"), entry_points=True)


def full_name(short: str) -> str:
    """A short name always means the first version, so that a saved config keeps its meaning."""
    return f"{_PREFIX}{short}{_FIRST_VERSION}"


def names(registry: catalogue.Registry) -> list[str]:
    """The names that a setting accepts: the short one where there is one, else the full."""

    def shortest(name: str) -> str:
        short = name.removeprefix(_PREFIX).removesuffix(_FIRST_VERSION)
        return short if full_name(short) == name else name

    return [shortest(name) for name in sorted(registry.get_all())]


def maker(registry: catalogue.Registry, setting: str, name: object) -> Callable[..., Any]:
    """The registered function that a setting names."""
    for known in (full_name(name), name) if isinstance(name, str) else ():
        if known in registry:
            found: Callable[..., Any] = registry.get(known)
            return found
    accepted = ", ".join(map(repr, names(registry)))
    raise ValueError(
        f"The setting '{setting}' accepts one of {accepted}, or a registry block, not {name!r}."
    )


def resolve(registry: catalogue.Registry, setting: str, value: Any) -> Any:
    """The part that a setting names, with its defaults; a ready part is passed through."""
    return value if callable(value) else maker(registry, setting, value)()
