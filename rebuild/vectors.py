"""Rebuilds the shipped floret vectors from training text."""

import random

import numpy as np

from spacy_keygames.training.vectors import train_floret
from spacy_keygames.util import storage
from spacy_keygames.words.resources import shipped_path

from .texts import COUNTED, training_texts

# The openings of long papers, so that they do not drown the abstracts and the news.
CHARACTERS = 15_000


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


if __name__ == "__main__":
    texts = [text[:CHARACTERS] for name in COUNTED for text in training_texts(name)]
    random.Random(0).shuffle(texts)
    shipped_path("en", "vectors").write_bytes(pack_floret(train_floret(texts, "en")))
