"""A network's inputs, each under a name, so that a saved model can list those that it uses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, Mask


class Features(NamedTuple):
    names: tuple[str, ...]
    # (candidates, names)
    values: Floats

    def select(self, names: tuple[str, ...]) -> Floats:
        """The columns that a model uses, in its own order."""
        if names == self.names:
            return self.values
        return self.values[:, _columns(self.names, names)]

    def column(self, name: str) -> Floats:
        return self.values[:, self.names.index(name)]

    def take(self, rows: Ints) -> "Features":
        return Features(self.names, self.values.T.take(rows, axis=1).T)


def named(**columns: Floats | Mask) -> Features:
    """Features from arrays that each have a value for every candidate."""
    return Features(tuple(columns), np.array(list(columns.values()), np.float32).T)


def each(pattern: str, names: Iterable[str], rows: Floats | Mask) -> Features:
    """A feature for each row, called by the pattern with one of the names in it."""
    return Features(_formatted(pattern, tuple(names)), rows.T)


@lru_cache(maxsize=64)
def _formatted(pattern: str, names: tuple[str, ...] | range) -> tuple[str, ...]:
    return tuple(map(pattern.format, names))


def numbered(name: str, vectors: Floats) -> Features:
    """The components of a vector for every candidate, as "name_0", "name_1" and so on."""
    return Features(_formatted(name + "_{}", range(vectors.shape[1])), vectors)


def side_by_side(*parts: Features) -> Features:
    names = sum((part.names for part in parts), ())
    return Features(names, _columns_of(parts))


def joined(groups: dict[str, Features]) -> Features:
    """Several groups side by side, under their full names."""
    names = _full_names(tuple((group, features.names) for group, features in groups.items()))
    return Features(names, _columns_of(groups.values()))


def _columns_of(parts: Iterable[Features]) -> Floats:
    """Feature by feature in memory, as `named` lays them out, so that most are copied whole."""
    rows = [part.values.T for part in parts]
    out = np.empty((sum(map(len, rows)), rows[0].shape[1]), np.float32)
    return np.concatenate(rows, out=out).T


@lru_cache(maxsize=16)
def _full_names(groups: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[str, ...]:
    return tuple(f"{group}.{name}" for group, names in groups for name in names)


@lru_cache(maxsize=16)
def _columns(available: tuple[str, ...], wanted: tuple[str, ...]) -> Ints:
    if unknown := [name for name in wanted if name not in available]:
        raise ValueError(
            f"The model uses features that are missing here ({', '.join(unknown[:5])}). "
            "Run it with the release of spacy-keygames, or the changed copy, that trained it."
        )
    return np.array([available.index(name) for name in wanted])
