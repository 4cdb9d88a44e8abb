"""Writes floret vectors that are trained on the user's own collection."""

from collections.abc import Sequence

from spacy_keygames.files.documents import Reading
from spacy_keygames.training.vectors import train_floret
from spacy_keygames.words.detection import common_language

from .inputs import input_names, texts_of
from .outputs import output_file
from .progress import Progress


def write_vectors(
    inputs: Sequence[str], reading: Reading, width: int, rows: int, output: str
) -> int:
    names, progress = input_names(inputs), Progress()
    with output_file(output, names, "wb") as file:
        lang, texts = common_language(reading.lang, texts_of(names, reading, progress))
        file.write(train_floret(texts, lang, width, rows))
    return progress.status()
