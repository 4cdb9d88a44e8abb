"""Fails if any training or dev document overlaps a test document, or if DUC has more than tests."""

import sys
from pathlib import Path

from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.scoring.overlap import OverlapIndex

if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).glob("*/*.jsonl"))
    tests = [doc for path in files if path.stem == "test" for doc in read_labelled(path)]
    others = [(path, doc) for path in files if path.stem != "test" for doc in read_labelled(path)]
    if not tests or not others:
        sys.exit(f"{sys.argv[1]} has no corpora to compare.")
    index = OverlapIndex(tests)
    leaks = [
        f"{path}: {doc.id}"
        for path, doc in others
        if path.parent.name == "duc" or index.overlaps(doc)
    ]
    if leaks:
        sys.exit("These overlap a test set:\n" + "\n".join(leaks))
    print(f"No overlap between {len(others)} training and dev documents and {len(tests)} tests.")
