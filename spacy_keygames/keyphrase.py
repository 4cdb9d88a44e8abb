"""The result type, and how it is kept on a Doc."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc

from .util.storage import check_version

EXTENSION = "keyphrases"
# The format version in which the form that a Doc holds last changed.
_STORED_FORM = 1


class Keyphrase(NamedTuple):
    """A ranked phrase of one document.

    Example:
        text, score, key, offsets = extract("Heat pumps outsold gas boilers.")[0]
    """

    text: str
    """The phrase's commonest form in the document, with wraps and split words repaired."""
    score: float
    """In [0, 1]; higher is better."""
    key: str
    """The normal form, for matching across documents: "heat pump", but "los angeles".
    Where the `vocabulary` is a mapping, it is the label."""
    offsets: tuple[tuple[int, int], ...]
    """The (start_char, end_char) of every occurrence, in order."""


def names_of(phrases: Sequence[Keyphrase], has_labels: bool) -> list[str]:
    """What the phrases are scored and filed under: their labels, or else their texts.

    Args:
        phrases: One document's keyphrases.
        has_labels: Whether they were found with a `vocabulary` that is a mapping.

    Example:
        tags = names_of(extract(text, vocabulary={"carbon dioxide": ["CO2"]}), has_labels=True)
    """
    return [phrase.key if has_labels else phrase.text for phrase in phrases]


def register_extension(extension: str = EXTENSION) -> None:
    """Makes `Doc._.keyphrases`, or an attribute of another name, give lists of `Keyphrase`.

    Args:
        extension: The attribute's name. It replaces any extension of that name.

    Example:
        register_extension("tags")  # To read saved Docs without making their pipeline.
        doc._.tags
    """
    Doc.set_extension(
        extension,
        getter=partial(get_keyphrases, extension=extension),
        setter=partial(set_keyphrases, extension=extension),
        force=True,
    )


def has_keyphrases(doc: Doc, extension: str = EXTENSION) -> bool:
    """Whether a list has been stored on a Doc, even an empty one.

    Args:
        doc: Any Doc.
        extension: The attribute of `Doc._` that would hold the list.

    Example:
        if not has_keyphrases(doc):
            doc = nlp(doc)
    """
    return _user_data_key(extension) in doc.user_data


def get_keyphrases(doc: Doc, extension: str = EXTENSION) -> list[Keyphrase]:
    """A Doc's keyphrases, best first, or an empty list if none were stored.

    Args:
        doc: Any Doc.
        extension: The attribute of `Doc._` that holds the list. It need not be registered.

    Raises:
        ValueError: The stored list is corrupt, or has a later release's format.

    Example:
        assert get_keyphrases(doc) == doc._.keyphrases
    """
    stored = doc.user_data.get(_user_data_key(extension))
    try:
        return _revive(stored) if stored else []
    except (TypeError, IndexError, KeyError) as error:
        raise ValueError(f"Doc._.{extension} is corrupt ({error})") from error


def required_keyphrases(doc: Doc) -> list[Keyphrase]:
    """`Doc._.keyphrases`, for a function that cannot work on a Doc that lacks them.

    Args:
        doc: A Doc that has been through a keyphrase component.

    Raises:
        TypeError: It is not a Doc.
        ValueError: No list has been stored on it.

    Example:
        phrases = required_keyphrases(nlp("Heat pumps outsold gas boilers."))
    """
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a spaCy Doc, not {type(doc).__name__}.")
    if not has_keyphrases(doc):
        raise ValueError(
            "This Doc has no keyphrases yet. Run it through nlp.add_pipe('keyphrases')."
        )
    return get_keyphrases(doc)


def set_keyphrases(doc: Doc, phrases: Sequence[Any], extension: str = EXTENSION) -> None:
    """Stores a list on a Doc, in a form that survives every way of saving the Doc.

    Args:
        doc: The Doc. Any list that it has under this extension is replaced.
        phrases: Each a `Keyphrase` or a (text, score, key, offsets) tuple, best first.
        extension: The attribute of `Doc._` that gets the list.

    Example:
        set_keyphrases(doc, [Keyphrase("Heat pumps", 1.0, "heat pump", ((0, 10),))])
    """
    # Doc.from_json hands back the stored form, which opens with its version.
    if phrases and isinstance(phrases[0], int):
        phrases = _revive(phrases)
    # Only plain lists, strings and numbers survive every way of saving a Doc.
    plain = [[text, score, key, list(map(list, offsets))] for text, score, key, offsets in phrases]
    doc.user_data[_user_data_key(extension)] = [_STORED_FORM, plain]


def _user_data_key(extension: str) -> Any:
    """Where spaCy itself would keep an extension's value."""
    return ("._.", extension, None, None)


def _revive(stored: Sequence[Any]) -> list[Keyphrase]:
    check_version(stored[0], "Doc._.keyphrases")
    return [
        Keyphrase(text, score, key, tuple([(start, end) for start, end in offsets]))
        for text, score, key, offsets in stored[1]
    ]
