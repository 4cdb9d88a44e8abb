"""Rebuilds the shipped document-frequency table from training text."""

from rebuild.texts import COUNTED, training_texts
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.words.resources import shipped_path

if __name__ == "__main__":
    texts = (text for name in COUNTED for text in training_texts(name))
    table = count_frequencies(texts, min_count=5)
    shipped_path("en", "frequencies").write_bytes(table.to_bytes())
    print(f"{len(table.keys)} words and phrases from {table.n_docs} documents")
