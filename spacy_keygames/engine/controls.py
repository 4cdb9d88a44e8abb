"""The settings that every method takes."""

import re
from dataclasses import dataclass
from typing import Any

from spacy_keygames.util.settings import SHARE, STRINGS, Settings, one_of, optional, setting, whole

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
    vocabulary: Any = setting(None, optional(STRINGS))
    boost: Any = setting(None, optional(STRINGS))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.max_words and self.min_words > self.max_words:
            raise ValueError(
                f"The setting 'min_words' accepts a whole number from 1 to 'max_words', which is "
                f"{self.max_words}, not {self.min_words}."
            )
        # spaCy's config doubles a "$" in a list each time that it is saved.
        for name, listed in vars(self).items():
            if isinstance(listed, list) and "$$" in "".join(listed):
                setattr(self, name, [re.sub(r"\$+", "$", item) for item in listed])
