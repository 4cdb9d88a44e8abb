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
    """A ranked phrase of one document."""

    text: str
    """The phrase's commonest form in the document, with wraps and split words repaired."""
    score: float
    """In [0, 1]; higher is better."""
    key: str
    """The normal form, the same in any document from the same pipeline."""
    offsets: tuple[tuple[int, int], ...]
    """The (start_char, end_char) of every occurrence, in order."""


def register_extension(extension: str = EXTENSION) -> None:
    """Makes `Doc._.keyphrases`, or an attribute of another name, give lists of `Keyphrase`."""
    Doc.set_extension(
        extension,
        getter=partial(get_keyphrases, extension=extension),
        setter=partial(set_keyphrases, extension=extension),
        force=True,
    )


def has_keyphrases(doc: Doc, extension: str = EXTENSION) -> bool:
    return _user_data_key(extension) in doc.user_data


def get_keyphrases(doc: Doc, extension: str = EXTENSION) -> list[Keyphrase]:
    stored = doc.user_data.get(_user_data_key(extension))
    try:
        return _revive(stored) if stored else []
    except (TypeError, IndexError, KeyError) as error:
        raise ValueError(f"Doc._.{extension} is corrupt ({error})") from error


def required_keyphrases(doc: Doc) -> list[Keyphrase]:
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a spaCy Doc, not {type(doc).__name__}.")
    if not has_keyphrases(doc):
        raise ValueError(
            "This Doc has no keyphrases yet. Run it through nlp.add_pipe('keyphrases')."
        )
    return get_keyphrases(doc)


def set_keyphrases(doc: Doc, phrases: Sequence[Any], extension: str = EXTENSION) -> None:
    # Doc.from_json hands back the stored form, which opens with its version.
    if phrases and isinstance(phrases[0], int):
        phrases = _revive(phrases)
    # Only plain lists, strings and numbers survive every way of saving a Doc.
    plain = [
        [text, score, key, [list(at) for at in offsets]] for text, score, key, offsets in phrases
    ]
    doc.user_data[_user_data_key(extension)] = [_STORED_FORM, plain]


def _user_data_key(extension: str) -> Any:
    """Where spaCy itself would keep an extension's value."""
    return ("._.", extension, None, None)


def _revive(stored: Sequence[Any]) -> list[Keyphrase]:
    check_version(stored[0], "Doc._.keyphrases")
    return [
        Keyphrase(text, score, key, tuple((start, end) for start, end in offsets))
        for text, score, key, offsets in stored[1]
    ]
