"""`keygames vectors`: floret vectors from the user's own collection."""

from typing import Annotated

from typer import Option

from spacy_keygames.jobs.vectors import write_vectors
from spacy_keygames.words.languages import AUTO

from .options.common import Lang, OutputFile
from .options.inputs import InputOptions
from .values import positive

EXAMPLES = """\
keygames vectors papers/ --output papers.floret
python -m spacy init vectors en papers.floret papers_vectors --mode floret
"""


def run(
    inputs: InputOptions,
    output: OutputFile,
    lang: Lang = AUTO,
    width: Annotated[int, Option(parser=positive, metavar="N", help="of a vector")] = 48,
    rows: Annotated[int, Option(parser=positive, metavar="N", help="of the table")] = 40_000,
) -> int:
    """Train floret vectors."""
    return write_vectors(inputs.paths, inputs.reading(lang), width, rows, output)
