"""Writes floret vectors that are trained on the user's own collection."""

from collections.abc import Sequence

from spacy_keygames.files.documents import Reading
from spacy_keygames.training.vectors import train_floret

from .inputs import input_names, texts_of
from .outputs import output_file
from .progress import Progress


def write_vectors(
    inputs: Sequence[str], reading: Reading, width: int, rows: int, output: str
) -> int:
    names, progress = input_names(inputs), Progress()
    with output_file(output, names, "wb") as file:
        file.write(train_floret(texts_of(names, reading, progress), reading.lang, width, rows))
    return progress.status()
