"""`keygames convert`: gold data for `spacy evaluate`."""

from spacy_keygames.jobs.convert import write_gold_docs
from spacy_keygames.words.languages import AUTO

from .options.common import LabelledFile, Lang, OutputFile

EXAMPLES = "keygames convert gold.jsonl --output gold.spacy\n"


def run(data: LabelledFile, output: OutputFile, lang: Lang = AUTO) -> None:
    """Turn labelled JSONL into a .spacy file for `spacy evaluate`."""
    write_gold_docs(data, lang, output)
