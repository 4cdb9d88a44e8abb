"""A text with its gold keyphrases."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LabelledText:
    """A text and its gold keyphrases, each a list of forms of which any one counts."""

    id: str
    text: str
    keyphrases: list[list[str]]
    stemmed: bool = False
