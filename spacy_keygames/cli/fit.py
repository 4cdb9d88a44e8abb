"""`keygames fit`: the document frequencies of the user's own collection."""

from typing import Annotated

from typer import Option

from spacy_keygames.jobs.fit import write_frequencies
from spacy_keygames.words.languages import AUTO

from .options.common import Lang, OutputFile
from .options.inputs import InputOptions
from .values import positive

EXAMPLES = """\
keygames fit papers/ --output papers.df
keygames extract new.txt --method sgrank --set frequencies=papers.df
"""


def run(
    inputs: InputOptions,
    output: OutputFile,
    lang: Lang = AUTO,
    min_count: Annotated[int, Option(parser=positive, metavar="N", help="drop rarer phrases")] = 2,
) -> int:
    """Count document frequencies for sgrank, kpminer and tfidf."""
    return write_frequencies(inputs.paths, inputs.reading(lang), min_count, output)
