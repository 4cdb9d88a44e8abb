"""What went wrong in a file, in words for its owner."""

from typing import NamedTuple

OUT_OF_MEMORY = "it needs more memory than there is"


class Unreadable(ValueError):
    """A file cannot be read. The message is the cause, such as "it is empty"."""


class Problem(NamedTuple):
    """Something in a file that could not be used."""

    file: str
    line: int | None
    cause: str
    # A note tells of something that may well be as it should, so it is no failure.
    is_note: bool = False

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"
