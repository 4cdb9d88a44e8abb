"""Tells the user how far a command has come, and what it could not use."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from tqdm import tqdm

from spacy_keygames.files.problems import Problem
from spacy_keygames.util.terminal import printable

from .job import Outcome
from .outputs import tell


class Progress:
    def __init__(self) -> None:
        self.documents = 0
        self.problems = 0

    def follow(self, outcomes: Iterable[Outcome], bar: bool = True) -> Iterator[Any]:
        """Each outcome's output. The bar shows only at a terminal."""
        with tqdm(unit=" documents", disable=None if bar else True, leave=False) as shown:
            for outcome in outcomes:
                self.report(outcome.problems)
                self.documents += outcome.documents
                shown.update(outcome.documents)
                yield outcome.output

    def report(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.problems += not problem.is_note
            tqdm.write(f"keygames: {printable(problem)}", file=sys.stderr)

    def require_documents(self) -> None:
        if not self.documents:
            raise ValueError("No document could be read, so nothing was written.")

    def status(self) -> int:
        if self.problems:
            tell(f"{self.problems} problem(s); {self.documents} document(s) done.")
        return 1 if self.problems else 0
