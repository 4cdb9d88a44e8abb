"""Reads what the user gave as --vocabulary: lists, tables of synonyms and SKOS files."""

from collections.abc import Sequence
from unicodedata import normalize

from spacy_keygames.engine.vocabulary import Synonyms, synonyms_of
from spacy_keygames.files.kinds import extension_of
from spacy_keygames.files.list_files import open_list
from spacy_keygames.files.lists import LIST_EXTENSIONS
from spacy_keygames.files.skos import SKOS_EXTENSIONS, read_skos
from spacy_keygames.files.synonyms import Entry, read_synonyms
from spacy_keygames.words.languages import named_language

from .lists import list_items, names_a_file
from .outputs import tell


def vocabulary_of(values: Sequence[str], lang: str | None) -> list[str] | Synonyms:
    """Beside any file that has labels, each plain phrase is a label too."""
    phrases: list[str] = []
    labelled: list[Entry] = []
    for value in values:
        entries = _entries_in(value, named_language(lang))
        if entries is None:
            phrases += list_items(value)
        else:
            labelled += entries
    if not labelled:
        return phrases
    labelled += [(phrase, []) for phrase in phrases]
    # A label is one tag, however its spaces and accents were typed.
    return synonyms_of((normalize("NFC", " ".join(label.split())), own) for label, own in labelled)


def _entries_in(path: str, lang: str | None) -> list[Entry] | None:
    extension = extension_of(path)
    if extension not in (*SKOS_EXTENSIONS, *LIST_EXTENSIONS):
        return None
    if "," in path and not names_a_file(path):
        # Phrases, of which the last is such as "pom.xml".
        return None
    try:
        with open_list(path) as source:
            is_skos = extension in SKOS_EXTENSIONS
            entries = read_skos(source, lang) if is_skos else read_synonyms(source)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from error
    for note in source.problems:
        tell(f"{note}.")
    return entries
