"""Rebuilds the shipped document-frequency table from training text."""

from pathlib import Path

from rebuild.texts import TAGGED_CHARACTERS, training_texts
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.words.resources import shipped_path

if __name__ == "__main__":
    texts = (text for name in TAGGED_CHARACTERS for text in training_texts(Path("corpus"), name))
    table = count_frequencies(texts, min_count=5)
    shipped_path("en", "frequencies").write_bytes(table.to_bytes())
    print(f"{len(table.keys)} words and phrases from {table.n_docs} documents")
