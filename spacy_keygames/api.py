"""Keyphrases from plain texts, with no pipeline to set up."""

import copy
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.language import Language

from .engine.vocabulary import has_labels
from .keyphrase import Keyphrase
from .pipeline.loading import load_model, stamp_of
from .pipeline.router import Router, check_language
from .util.texts import check_text
from .words.languages import AUTO, ENGLISH

Model = str | Path | Language | None

# Settings hold lists, which cannot be hashed but are quick to compare.
_recent: deque[tuple[tuple[Any, ...], Router]] = deque(maxlen=16)
_lock = threading.Lock()


@lru_cache(maxsize=4)
def _loaded(model: str | Path, stamp: tuple[Any, ...]) -> Language:
    return load_model(model)


def _frozen(value: Any) -> Any:
    """A copy that stays as it is when the user changes a list, or a label's synonyms."""
    if isinstance(value, Mapping):
        return {key: _frozen(item) for key, item in value.items()}
    if isinstance(value, list | tuple) and has_labels(value):
        return copy.deepcopy(value)
    return copy.copy(value) if isinstance(value, list | set) else value


def router_for(method: str | None, lang: str, model: Model, settings: dict[str, Any]) -> Router:
    """The router of an earlier call with these arguments, unless what they name has changed.

    Args:
        method, lang, model: As for `extract`.
        settings: The keyword settings of `extract`, as a dict.

    Example:
        router = router_for("sgrank", "en", None, {"top_n": 5})
        phrases = router.one("Heat pumps outsold gas boilers.")
    """
    is_users = isinstance(model, Language)
    stamp = tuple(stamp_of(model))
    # 1 equals True, a pipeline may have gained a component, and a file may have been saved again.
    state = [
        *map(type, settings.values()),
        *(model.pipeline if isinstance(model, Language) else stamp),
        *stamp_of(settings.get("frequencies")),
    ]
    with _lock:
        for known, router in _recent:
            if known == (method, lang, model, state, settings):
                return router
        nlp = model if isinstance(model, Language) else _loaded(model, stamp) if model else None
        # Beside a model, "en" has always meant that no language was chosen.
        if nlp and lang != ENGLISH:
            check_language(nlp, lang)
        frozen = {name: _frozen(value) for name, value in settings.items()}
        router = Router(nlp, lang, method, frozen, forgets=not is_users)
        _recent.appendleft(((method, lang, model, state, frozen), router))
        return router


def extract(
    text: str, method: str | None = None, lang: str = AUTO, *, model: Model = None, **settings: Any
) -> list[Keyphrase]:
    """The keyphrases of a text of up to 10 million characters, best first.

    The pipeline is built on the first call, and reused by later calls with the same arguments.

    Args:
        text: Plain text, Markdown or HTML.
        method: "keyphrases" (the default), "keygames", "sgrank", or any registered ranker, such
            as "yake". With none named, a `model` that has a keyphrase component runs that one.
        lang: The code of the text's language, such as "de". With "auto" it is detected, and a short
            or unclear text is taken to be English. A `model` has its own language.
        model: A trained or saved pipeline to use in place of a blank one: a name, a folder or a
            `Language`. With other components, its `max_length` limits the text.
        **settings: Any of docs/settings.md, such as `top_n`, `style`, `min_words` and `exclude`.

    Returns:
        At most `top_n` phrases, which is 10 by default. A short text may have fewer.

    Raises:
        TypeError: The text is not a string.
        ValueError: The text is too long, or a setting is unknown or has a bad value.

    Example:
        for phrase in extract("Heat pumps outsold gas boilers.", top_n=5):
            print(phrase.text, phrase.score)
    """
    return router_for(method, lang, model, settings).one(text)


def extract_many(
    texts: Iterable[str],
    method: str | None = None,
    lang: str = AUTO,
    *,
    model: Model = None,
    **settings: Any,
) -> Iterator[list[Keyphrase]]:
    """`extract` for each text in order: lazy, and faster, as it works in batches.

    Args:
        texts: Any iterable of strings. It is read a batch at a time, and may mix languages.
        method, lang, model, **settings: As for `extract`.

    Returns:
        An iterator with a list for each text. No text's list depends on the other texts.

    Raises:
        TypeError, ValueError: As for `extract`. A bad setting raises at once. A bad text raises
            with its index, after the lists of all the texts before it.

    Example:
        for phrases in extract_many(["Heat pumps are cheap.", "Gas boilers are not."]):
            print([phrase.text for phrase in phrases])
    """
    if isinstance(texts, str | bytes):
        raise TypeError("extract_many takes an iterable of texts. For one text, use extract.")
    return _until_bad(router_for(method, lang, model, settings), texts)


def _until_bad(router: Router, texts: Iterable[str]) -> Iterator[list[Keyphrase]]:
    """A bad text raises only after the lists of all before it have been handed on."""
    failure: list[Exception] = []

    def good_texts() -> Iterator[str]:
        for index, text in enumerate(texts):
            try:
                check_text(text, router.limit)
            except (TypeError, ValueError) as error:
                failure.append(type(error)(f"Text {index}: {error}"))
                return
            yield text

    yield from router.stream(good_texts())
    if failure:
        raise failure[0]
