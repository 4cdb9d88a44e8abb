"""The record of what a piece's own spelling says."""

from typing import Annotated, Any, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from spacy_keygames.util.arrays import Ints
from spacy_keygames.util.cache import Columns, WordStore


class Facts(NamedTuple):
    """One piece's facts, each with the type that it has in an array."""

    # The hash of its key, and of that key's first part.
    key: Annotated[int, np.uint64]
    first_part: Annotated[int, np.uint64]
    # A hash of its key's letters that ignores spaces, so that "wi fi" has that of "wifi".
    letters: Annotated[int, np.uint64]
    # In characters: the whole piece, and the gap that leads it.
    length: Annotated[int, np.int32]
    gap: Annotated[int, np.int32]
    flags: Annotated[int, np.int32]
    # Its row in the lexicon; in a language with none, its likely tag.
    entry: Annotated[int, np.int32]
    zipf: Annotated[float, np.float32]
    kind: Annotated[int, np.uint8]
    # How many parts its key has, and how many words it is: "vitamin D" is two.
    parts: Annotated[int, np.uint8]
    size: Annotated[int, np.uint16]


FACT_TYPES = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Facts, include_extras=True).items()
}


class FactColumns(Columns):
    """Each of the `Facts` of some rows, as an array that is made when it is first asked for."""

    def __init__(self, store: WordStore, form: Ints) -> None:
        self._known, self._form = store.columns, form

    def __missing__(self, name: str) -> NDArray[Any]:
        column = self[name] = self._known[name].take(self._form)
        return column
