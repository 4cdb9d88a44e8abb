"""Writes the document frequencies of the user's own collection."""

from collections.abc import Sequence

from spacy_keygames.files.documents import Reading
from spacy_keygames.training.frequencies import count_frequencies

from .inputs import input_names, texts_of
from .outputs import output_file
from .progress import Progress


def write_frequencies(inputs: Sequence[str], reading: Reading, min_count: int, output: str) -> int:
    names, progress = input_names(inputs), Progress()
    with output_file(output, names, "wb") as file:
        table = count_frequencies(texts_of(names, reading, progress), reading.lang, min_count)
        file.write(table.to_bytes())
    print(f"Counted {len(table.keys):,} words and phrases in {table.n_docs:,} documents.")
    return progress.status()
