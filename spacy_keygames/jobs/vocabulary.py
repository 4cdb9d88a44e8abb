"""Reads what the user gave as --vocabulary: lists, tables of synonyms and SKOS files."""

import sys
from collections.abc import Sequence

from spacy_keygames.engine.vocabulary import Synonyms, synonyms_of
from spacy_keygames.files.decoding import MIXED_ENCODINGS
from spacy_keygames.files.kinds import extension_of
from spacy_keygames.files.lists import LIST_EXTENSIONS
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.skos import SKOS_EXTENSIONS, read_skos
from spacy_keygames.files.source import open_source
from spacy_keygames.files.synonyms import read_synonyms
from spacy_keygames.util.terminal import printable
from spacy_keygames.words.languages import named_language

from .lists import list_items, names_a_file


def vocabulary_of(values: Sequence[str], lang: str | None) -> list[str] | Synonyms:
    """Beside any file that has labels, each plain phrase is a label too."""
    phrases: list[str] = []
    labelled: list[tuple[str, list[str]]] = []
    for value in values:
        synonyms = _labels_in(value, named_language(lang))
        if synonyms is None:
            phrases += list_items(value)
        else:
            labelled += synonyms.items()
    if not labelled:
        return phrases
    return synonyms_of([*labelled, *((phrase, []) for phrase in phrases)])


def _labels_in(path: str, lang: str | None) -> Synonyms | None:
    extension = extension_of(path)
    if extension not in (*SKOS_EXTENSIONS, *LIST_EXTENSIONS):
        return None
    if "," in path and not names_a_file(path):
        # Phrases, of which the last is such as "pom.xml".
        return None
    try:
        with open_source(path, path) as source:
            is_skos = extension in SKOS_EXTENSIONS
            synonyms = read_skos(source, lang) if is_skos else read_synonyms(source)
    except Unreadable as error:
        raise ValueError(f"{path}: {error}") from error
    for problem in source.problems:
        if not problem.is_note:
            raise ValueError(f"{path}, line {problem.line}: {MIXED_ENCODINGS}")
        print(f"keygames: {printable(str(problem))}.", file=sys.stderr)
    return synonyms
