"""Trains floret subword vectors on plain text."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from .. import storage
from ..flow import batches
from ..words.forms import plain
from ..words.keys import split_parts
from ..words.kinds import Kind
from ..words.reader import default_reader


def train_floret(
    texts: Iterable[str], lang: str, width: int = 48, rows: int = 40_000, epochs: int = 5
) -> bytes:
    """The content of a .floret file, for `spacy init vectors --mode floret`."""
    try:
        import floret
    except ImportError as error:
        raise ImportError(
            "Training vectors needs floret, on Python 3.11 or 3.12: pip install floret"
        ) from error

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
    reader = default_reader(lang)
    for batch in batches(texts, len):
        words = reader.read(batch)
        for start, end in zip(words.bounds, words.bounds[1:], strict=False):
            rows = words.form[start:end][words.kind[start:end] == Kind.WORD].tolist()
            spellings = (plain(words.texts[row].strip()) for row in rows)
            yield " ".join(part for word in spellings for part in split_parts(word)) + "\n"


def pack_floret(content: bytes) -> bytes:
    """A .floret file as the shipped table: centred, so that unrelated words have a cosine
    near 0, and in whole steps."""
    header, *lines = content.splitlines()
    names = ("minn", "maxn", "hash_count", "hash_seed")
    hashing = dict(zip(names, map(int, header.split()[2:6]), strict=True))
    table = np.loadtxt(lines, dtype=np.float32)[:, 1:]
    table -= table.mean(axis=0)
    step = float(np.abs(table).std()) / 8
    steps = np.clip(np.rint(table / step), -127, 127).astype(np.int8)
    return storage.pack("floret vectors", {"table": steps, "step": step, "hashing": hashing})
