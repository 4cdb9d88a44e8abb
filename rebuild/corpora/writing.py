"""Writes corpora without the documents that repeat a held-out one, or one of their own split."""

import re
from collections import Counter
from pathlib import Path

from rebuild.check_overlap import Corpora, HeldOut, read_corpora
from spacy_keygames.evaluation.corpora import Splits
from spacy_keygames.files.labelled import write_labelled
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.overlap import near_copies


def without_overlaps(
    documents: list[LabelledText], split: str, held_out: HeldOut
) -> tuple[list[LabelledText], Counter[str]]:
    """The documents of one split to keep, and the number dropped for each cause."""
    dropped: Counter[str] = Counter()
    if split == "test":
        return documents, dropped
    apart = []
    for document in documents:
        if overlapped := held_out.overlapped_by(document, split):
            dropped[f"overlap {overlapped[0]}"] += 1
        else:
            apart.append(document)
    # A short and a long passage of one document each have labels of their own, so both stay.
    firsts = {_source_of(group[0]) for group in near_copies(apart)}
    kept = [document for document in apart if _source_of(document) in firsts]
    return kept, dropped + Counter({"near copies": len(apart) - len(kept)})


def _source_of(document: LabelledText) -> str:
    """Its id, without the offsets that end a passage's."""
    return re.sub(r"/\d+-\d+$", "", document.id)


def write_corpora(corpora: Corpora, output: Path) -> None:
    # The corpora of an earlier run count too, or to rewrite a few would bring their leaks back.
    earlier, held_out = read_corpora(output, skip=corpora), HeldOut({})
    # Only what is kept is held out. What is boilerplate depends on it, here as in the check.
    for split in ("test", "dev", "train"):
        kept = _only(earlier, split)
        for name, splits in _only(corpora, split).items():
            documents, dropped = without_overlaps(splits[split], split, held_out)
            write_labelled(output / name / f"{split}.jsonl", documents)
            kept[name] = {split: documents}
            causes = ", ".join(f"{count} {cause}" for cause, count in sorted(dropped.items()))
            note = f" (dropped: {causes})" if causes else ""
            print(f"{name} {split}: {len(documents)} documents{note}")
        held_out.add(kept)


def _only(corpora: Corpora, split: str) -> dict[str, Splits]:
    return {name: {split: splits[split]} for name, splits in corpora.items() if split in splits}
