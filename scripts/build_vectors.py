"""Rebuilds the shipped floret vectors from training text."""

import random
from pathlib import Path

from spacy_keygames.training.floret import pack_floret, train_floret
from spacy_keygames.training.texts import TAGGED_CHARACTERS, training_texts
from spacy_keygames.vectors import FLORET_PATH

# The openings of long papers, so that they do not drown the abstracts and the news.
CHARACTERS = 15_000

if __name__ == "__main__":
    texts = [
        text[:CHARACTERS]
        for name in TAGGED_CHARACTERS
        for text in training_texts(Path("corpus"), name)
    ]
    random.Random(0).shuffle(texts)
    FLORET_PATH.write_bytes(pack_floret(train_floret(texts, "en")))
