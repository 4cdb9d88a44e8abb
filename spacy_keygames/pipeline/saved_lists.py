"""Carries the user's lists through spaCy's config, in which "$" has a meaning.

The config doubles a "$" in a list each time that it is saved, takes "${" for a variable, and
misreads a "$" before a closing quote. So each such "$" of the user's is parted from what follows
before it goes in, and any other run of "$" is one.
"""

import re
from collections.abc import Callable
from typing import Any

from spacy.language import Language

from spacy_keygames.engine.vocabulary import has_labels, synonyms_of

# A word joiner has no width, and is no part of any word.
_GUARDED_DOLLAR = "$\u2060"
_DOLLAR_AT_RISK = re.compile(r"\$(?=[${]|\Z)")
_DOLLARS = re.compile(r"\$+")


def protect_lists(nlp: Language, name: str) -> None:
    """Puts the lists in a component's config in a form that can be saved."""
    config = nlp.get_pipe_config(name)
    if has_labels(config.get("vocabulary")):
        # As pairs, since a mapping would be a section, and few labels can name a setting.
        config["vocabulary"] = list(synonyms_of(config["vocabulary"]).items())
    config.update(_changed_lists(config, _guarded))


def with_lists_restored(settings: dict[str, Any]) -> dict[str, Any]:
    """Settings that come from a config, with their lists as the user wrote them."""
    return settings | _changed_lists(settings, _restored)


def _guarded(phrase: str) -> str:
    return _DOLLAR_AT_RISK.sub(_GUARDED_DOLLAR, phrase)


def _restored(phrase: str) -> str:
    return _DOLLARS.sub("$", phrase).replace(_GUARDED_DOLLAR, "$")


def _changed_lists(settings: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    def changed(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(changed, value))
        return change(value) if isinstance(value, str) and "$" in value else value

    return {key: changed(own) for key, own in settings.items() if isinstance(own, list | tuple)}
