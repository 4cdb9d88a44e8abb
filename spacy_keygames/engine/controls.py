"""The settings that every method takes."""

from dataclasses import dataclass
from typing import Any

from spacy_keygames.util.settings import SHARE, STRINGS, Settings, one_of, optional, setting, whole

from .vocabulary import VOCABULARY, has_labels, synonyms_of

STYLES = ("phrases", "keywords", "tags")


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
            self.vocabulary = synonyms_of(self.vocabulary)
