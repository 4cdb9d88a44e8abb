"""Writes labelled documents as a .spacy file."""

from spacy.tokens import DocBin

from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.scoring.scorer import gold_doc

from .outputs import output_file


def write_gold_docs(data: str, lang: str, output: str) -> None:
    nlp = blank(lang)
    with output_file(output, [data], "wb") as file:
        docs = (gold_doc(nlp, document) for document in read_labelled(data))
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
