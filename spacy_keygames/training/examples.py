"""The corpus reader for `spacy train`."""

from collections.abc import Callable, Iterator
from functools import cache

from spacy.language import Language
from spacy.training import Example

from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.scoring.scorer import gold_doc


def jsonl_reader(path: str | None) -> Callable[[Language], Iterator[Example]]:
    """Reads JSONL or CSV with the fields `text` and `keyphrases`."""

    @cache
    def examples(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("Name the labelled JSONL files with --paths.train and --paths.dev.")
        references = (gold_doc(nlp, document) for document in read_labelled(path))
        return [Example(reference.copy(), reference) for reference in references]

    return lambda nlp: iter(examples(nlp))
