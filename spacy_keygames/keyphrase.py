"""The result type, and how it is kept on a Doc."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from .storage import FORMAT_VERSION, check_version

_USER_DATA_KEY: Any = ("._.", "keyphrases", None, None)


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


def _revive(stored: Sequence[Any]) -> list[Keyphrase]:
    check_version(stored[0], "Doc._.keyphrases")
    return [
        Keyphrase(text, score, key, tuple((start, end) for start, end in offsets))
        for text, score, key, offsets in stored[1]
    ]


def get_keyphrases(doc: Doc) -> list[Keyphrase]:
    stored = doc.user_data.get(_USER_DATA_KEY)
    try:
        return _revive(stored) if stored else []
    except (TypeError, IndexError, KeyError) as error:
        raise ValueError(f"Doc._.keyphrases is corrupt ({error})") from error


def required_keyphrases(doc: Doc) -> list[Keyphrase]:
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a spaCy Doc, not {type(doc).__name__}.")
    if _USER_DATA_KEY not in doc.user_data:
        raise ValueError(
            "This Doc has no keyphrases yet. Run it through nlp.add_pipe('keyphrases')."
        )
    return get_keyphrases(doc)


def set_keyphrases(doc: Doc, phrases: Sequence[Any]) -> None:
    # Doc.from_json hands back the stored form, which opens with its version.
    if phrases and isinstance(phrases[0], int):
        phrases = _revive(phrases)
    # Only plain lists, strings and numbers survive every way of saving a Doc.
    plain = [
        [text, score, key, [list(at) for at in offsets]] for text, score, key, offsets in phrases
    ]
    doc.user_data[_USER_DATA_KEY] = [FORMAT_VERSION, plain]


Doc.set_extension("keyphrases", getter=get_keyphrases, setter=set_keyphrases, force=True)
