"""Finds the pipeline that a language, a package, a folder or a config file names."""

import os
import warnings
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_keygames.words.languages import SPACY_LANGUAGES, rules_for, spacy_code

_BY_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}


def blank(lang: str) -> Language:
    """The blank pipeline of a language, which the whole process shares."""
    return _shared_blank(spacy_code(lang))


def blank_if_needed(lang: str) -> Language | str:
    """Most blank pipelines are slow to make and add nothing to plain text, so a code will do."""
    code = spacy_code(lang)
    is_needed = code not in SPACY_LANGUAGES or rules_for(code).tokenizer_package
    return blank(code) if is_needed else code


def new_blank(lang: str) -> Language:
    """Where the language's own tokenizer is not installed, it has spaCy's usual one."""
    code = spacy_code(lang)
    rules = rules_for(code)
    try:
        return spacy.blank(code)
    except ImportError:
        if rules.tokenizer_package:
            warnings.warn(
                f"The tokenizer for the language '{code}' is not installed, so its words are "
                "found by their frequencies. Install it with: "
                f"pip install '{rules.tokenizer_package}'",
                stacklevel=2,
            )
        return spacy.blank(code, config=_BY_RULES)


_shared_blank = cache(new_blank)


def load_model(model: str | Path) -> Language:
    """A pipeline by package name, by folder, or assembled from a config file."""
    if str(model).endswith(".cfg"):
        config = spacy.util.load_config(model)
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        sourced = spacy.util.get_sourced_components(config)
        with nlp.select_pipes(disable=list(sourced)):
            nlp.initialize()
        return nlp
    if not (
        spacy.util.is_package(str(model)) or Path(model).exists() or str(model).startswith("blank:")
    ):
        hint = (
            f" Install it with: python -m spacy download {model}"
            if str(model).isidentifier()
            else ""
        )
        raise OSError(f"The pipeline '{model}' is neither an installed package nor a folder.{hint}")
    return spacy.load(model)


def stamp_of(path: object) -> list[tuple[str, int, int]]:
    """Changes when a file, or any file in a folder, is written again. Empty for anything else."""
    if not isinstance(path, str | Path):
        return []
    try:
        with os.scandir(path) as entries:
            return [stamp for entry in entries for stamp in stamp_of(entry.path)]
    except NotADirectoryError:
        status = Path(path).stat()
        return [(str(path), status.st_mtime_ns, status.st_size)]
    except OSError:
        return []
