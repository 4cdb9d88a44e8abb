"""The settings that every method takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from spacy_keygames.util.settings import SHARE, STRINGS, Settings, one_of, optional, setting, whole

from .vocabulary import VOCABULARY, has_labels, synonyms_of

STYLES = ("phrases", "keywords", "tags")
# A word joiner has no width, and is no part of any word.
_GUARDED_DOLLAR = "$\u2060"
_DOLLAR_AT_RISK = re.compile(r"\$(?=[${])")


@dataclass
class Controls(Settings):
    """The settings that every method takes."""

    top_n: int | None = setting(10, optional(whole(1)))
    min_score: float = setting(0.0, SHARE)
    style: str | None = setting(None, optional(one_of(*STYLES)))
    min_words: int = setting(1, whole(1))
    max_words: int | None = setting(None, optional(whole(1)))
    diversity: float = setting(0.0, SHARE)
    exclude: Any = setting(None, optional(STRINGS))
    exclude_words: Any = setting(None, optional(STRINGS))
    exclude_ents: Any = setting(None, optional(STRINGS))
    vocabulary: Any = setting(None, optional(VOCABULARY))
    boost: Any = setting(None, optional(STRINGS))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_words and self.min_words > self.max_words:
            raise ValueError(
                f"The setting 'min_words' accepts a whole number from 1 to 'max_words', which is "
                f"{self.max_words}, not {self.min_words}."
            )
        if has_labels(self.vocabulary):
            # A config holds labels as pairs, so those of a mapping are as the user wrote them.
            as_written = str if isinstance(self.vocabulary, Mapping) else _from_config
            self.vocabulary = {
                as_written(label): list(map(_from_config, synonyms))
                for label, synonyms in synonyms_of(self.vocabulary).items()
            }
        for name, listed in vars(self).items():
            if isinstance(listed, list) and "$$" in "".join(listed):
                setattr(self, name, list(map(_from_config, listed)))


def for_config(phrase: str) -> str:
    """A loaded config would take "${" for a variable, and "$$" for one "$" that was saved."""
    return _DOLLAR_AT_RISK.sub(_GUARDED_DOLLAR, phrase) if "$" in phrase else phrase


def _from_config(phrase: str) -> str:
    """spaCy's config doubles a "$" in a list each time that it is saved."""
    if "$" not in phrase:
        return phrase
    return re.sub(r"\$+", "$", phrase).replace(_GUARDED_DOLLAR, "$")
