"""The setting `vocabulary`: the forms that it accepts."""

from collections.abc import Mapping
from typing import Any

import spacy

from spacy_keygames.util.settings import STRINGS, Rule

Synonyms = dict[str, list[str]]


def _is_entry(entry: Any) -> bool:
    if not (isinstance(entry, list | tuple) and len(entry) == 2):
        return False
    label, synonyms = entry
    if not (isinstance(label, str) and label.strip()):
        return False
    if isinstance(synonyms, list | tuple | set | frozenset):
        return all(isinstance(synonym, str) for synonym in synonyms)
    return synonyms is None or isinstance(synonyms, str)


def _is_vocabulary(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(map(_is_entry, value.items()))
    return STRINGS.holds(value) or (isinstance(value, list | tuple) and all(map(_is_entry, value)))


VOCABULARY = Rule(
    "a list of strings, or a mapping from each label to a list of its synonyms", _is_vocabulary
)


def is_block(value: Any) -> bool:
    """Whether it names a registered function. A vocabulary's label may begin with "@" too."""
    return isinstance(value, dict) and any(
        str(key).startswith("@") and hasattr(spacy.registry, key[1:]) for key in value
    )


def has_labels(vocabulary: Any) -> bool:
    """Whether it is a mapping, or the pairs of one, and not a list of plain phrases."""
    if isinstance(vocabulary, Mapping):
        return not is_block(vocabulary)
    is_filled = isinstance(vocabulary, list | tuple) and len(vocabulary) > 0
    return is_filled and not isinstance(vocabulary[0], str)


def synonyms_of(vocabulary: Any) -> Synonyms:
    """A vocabulary with labels as a new dict of lists."""
    synonyms: Synonyms = {}
    for label, own in vocabulary.items() if isinstance(vocabulary, Mapping) else vocabulary:
        synonyms.setdefault(label, []).extend([own] if isinstance(own, str) else own or ())
    return synonyms
