"""Groups texts into batches of about the same length."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spacy.tokens import Doc

Item = TypeVar("Item")
# Enough to spread NumPy's cost for each call. Larger batches are no faster.
BATCH_CHARACTERS = 160_000
BATCH_TEXTS = 960


def batches(
    items: Iterable[Item], characters: Callable[[Item], int], most: int = BATCH_TEXTS
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= BATCH_CHARACTERS or len(batch) >= min(most, BATCH_TEXTS):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def length_of(item: str | Doc) -> int:
    """About the number of characters."""
    return len(item) if isinstance(item, str) else 5 * len(item)
