"""Where the files that this recipe makes are kept."""

from pathlib import Path

from spacy_keygames.words.languages import ANY_LANGUAGE, ENGLISH
from spacy_keygames.words.resources import Resources, shipped_path, shipped_resources

_FOR_ENGLISH = Path("training", "english_by_treebank")
TAGGER_FILES = ("lexicon", "tagger")


def path_of(lang: str, name: str) -> Path:
    return _FOR_ENGLISH / f"{name}.bin" if lang == ENGLISH else shipped_path(lang, name)


def resources_by_treebank(lang: str) -> Resources:
    if lang != ENGLISH:
        return shipped_resources(lang)
    own = {name: path_of(lang, name) for name in TAGGER_FILES}
    return Resources(shipped_resources(ANY_LANGUAGE).contents() | own)
