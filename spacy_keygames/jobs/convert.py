"""Writes labelled documents as a .spacy file."""

from spacy.tokens import DocBin

from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.scoring.scorer import gold_doc
from spacy_keygames.words.detection import common_language

from .outputs import output_file


def write_gold_docs(data: str, lang: str, output: str) -> None:
    with output_file(output, [data], "wb") as file:
        documents = read_labelled(data)
        nlp = blank(common_language(lang, (document.text for document in documents))[0])
        docs = (gold_doc(nlp, document) for document in documents)
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
