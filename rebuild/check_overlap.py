"""Fails if a document overlaps one that is held out from it, in any corpus."""

import argparse
import sys
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from spacy_keygames.evaluation.corpora import Splits
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.overlap import OverlapIndex

Corpora = Mapping[str, Splits]
# Held out from everything, even from choices made on dev data. For bbc the licence demands it,
# since it is non-commercial.
TEST_ONLY = frozenset({"duc", "bbc", "coffee"})


class HeldOut:
    """The dev and test documents of all the corpora. These may share texts within one split."""

    def __init__(self, corpora: Corpora) -> None:
        self._indexes = {split: OverlapIndex() for split in ("test", "dev")}
        self._names: dict[str, list[str]] = {split: [] for split in self._indexes}
        self.add(corpora)

    def add(self, corpora: Corpora) -> None:
        for corpus, split, document in _documents(corpora):
            if split in self._indexes:
                self._indexes[split].add(document)
                self._names[split].append(_name(corpus, split, document))

    def overlapped_by(self, document: LabelledText, split: str) -> tuple[str, str] | None:
        """The split and the name of a document that one of `split` must not overlap, but does."""
        for held_out in {"test": [], "dev": ["test"]}.get(split, ["test", "dev"]):
            number = self._indexes[held_out].first_overlap(document)
            if number is not None:
                return held_out, self._names[held_out][number]
        return None


def read_corpora(folder: Path, skip: Container[str] = ()) -> dict[str, Splits]:
    """The files NAME/SPLIT.jsonl, apart from those of the corpora in `skip`."""
    corpora: dict[str, Splits] = {}
    for path in sorted(folder.glob("*/*.jsonl")):
        if path.parent.name not in skip:
            corpora.setdefault(path.parent.name, {})[path.stem] = (
                read_labelled(path) if path.stat().st_size else []
            )
    return corpora


def leaks(corpora: Corpora) -> Iterator[str]:
    """Compares train with dev and with test, and dev with test."""
    held_out = HeldOut(corpora)
    for corpus, split, document in _documents(corpora):
        # The id of a passage begins with the corpus that it was taken from.
        taken_from, slash, _ = document.id.partition("/")
        if split != "test" and (corpus in TEST_ONLY or (slash and taken_from in TEST_ONLY)):
            yield f"{_name(corpus, split, document)} is in a corpus that is for tests only"
        elif overlapped := held_out.overlapped_by(document, split):
            yield f"{_name(corpus, split, document)} overlaps {overlapped[1]}"


def _documents(corpora: Corpora) -> Iterator[tuple[str, str, LabelledText]]:
    # In one order for the writer and the check, since an index depends a little on it.
    for corpus in sorted(corpora):
        for split, documents in corpora[corpus].items():
            for document in documents:
                yield corpus, split, document


def _name(corpus: str, split: str, document: LabelledText) -> str:
    return f"{corpus}/{split} {document.id}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="has NAME/SPLIT.jsonl")
    folder = parser.parse_args().folder
    corpora = read_corpora(folder)
    sizes = Counter(split for _, split, _ in _documents(corpora))
    if "test" not in sizes or len(sizes) < 2:
        sys.exit(f"{folder} has no corpora to compare.")
    if found := list(leaks(corpora)):
        sys.exit("\n".join([*found, f"{len(found)} document(s) leak."]))
    counted = ", ".join(f"{size} {split}" for split, size in sizes.items())
    print(f"No overlap between the splits: {counted} documents.")


if __name__ == "__main__":
    main()
