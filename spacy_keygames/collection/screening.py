"""Keeps the slow work from starting on documents whose fields may yet be refused."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .shelf import Shelf

Batch = TypeVar("Batch")


def screened(
    batches: Iterable[Batch], take_note: Callable[[Batch], None], check: Callable[[], object]
) -> Iterator[Batch]:
    """The same batches, held back for as long as `check` raises a ValueError.

    A later row may clear a doubt, as 13/01/2024 does for 01/02/2024. So reading goes on, and the
    error is raised only if the input ends first.
    """
    held: Shelf[Batch] = Shelf()
    is_in_doubt = False
    for number, batch in enumerate(batches, 1):
        take_note(batch)
        # Each check reads all the values so far, so the gaps between them double.
        if number.bit_count() == 1:
            is_in_doubt = _fails(check)
        if is_in_doubt:
            held.append(batch)
            continue
        if len(held):
            yield from held
            held = Shelf()
        yield batch
    check()
    yield from held


def _fails(check: Callable[[], object]) -> bool:
    try:
        check()
    except ValueError:
        return True
    return False
