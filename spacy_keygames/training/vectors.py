"""Trains floret subword vectors on plain text."""

import tempfile
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from spacy_keygames.util.batching import batches
from spacy_keygames.util.extras import import_extra
from spacy_keygames.words.characters import plain
from spacy_keygames.words.keys import split_parts
from spacy_keygames.words.kinds import Kind
from spacy_keygames.words.scanner import default_scanner


def train_floret(
    texts: Iterable[str], lang: str, width: int = 48, rows: int = 40_000, epochs: int = 5
) -> bytes:
    """The content of a .floret file, for `spacy init vectors --mode floret`."""
    floret = import_extra("floret", "vectors")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "words.txt"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(_lines(texts, lang))
        # With fewer than ten threads, floret leaves part of its table uninitialised.
        model = floret.train_unsupervised(
            str(path),
            model="skipgram",
            mode="floret",
            dim=width,
            bucket=rows,
            epoch=epochs,
            minCount=2,
            minn=4,
            maxn=5,
            hashCount=2,
            thread=10,
            verbose=0,
        )
        model.save_floret_vectors(str(path))
        return path.read_bytes()


def _lines(texts: Iterable[str], lang: str) -> Iterable[str]:
    """Each text's content words, spelt as they are when their vectors are looked up."""
    scanner = default_scanner(lang)
    for batch in batches(texts, len):
        words = scanner.scan(batch)
        for start, end in pairwise(words.bounds):
            rows = words.form[start:end][words.kind[start:end] == Kind.WORD].tolist()
            spellings = (plain(words.texts[row].strip()) for row in rows)
            yield " ".join(part for word in spellings for part in split_parts(word)) + "\n"
