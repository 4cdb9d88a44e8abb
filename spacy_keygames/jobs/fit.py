"""Writes the document frequencies of the user's own collection."""

from collections.abc import Sequence

from spacy_keygames.files.documents import Reading
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.words.detection import common_language

from .inputs import input_names, texts_of
from .outputs import output_file
from .progress import Progress


def write_frequencies(inputs: Sequence[str], reading: Reading, min_count: int, output: str) -> int:
    names, progress = input_names(inputs), Progress()
    with output_file(output, names, "wb") as file:
        lang, texts = common_language(reading.lang, texts_of(names, reading, progress))
        table = count_frequencies(texts, lang, min_count)
        file.write(table.to_bytes())
    print(f"Counted {len(table.keys):,} words and phrases in {table.n_docs:,} documents.")
    return progress.status()
