"""Finds the files that a job's settings name, so that a change in any of them is noticed."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import spacy

from .lists import names_a_file

# A folder is a pipeline only under these names. Under any other, the likeness is by chance.
_PIPELINE_SETTINGS = ("model", "source", "vectors")


def named_paths(model: str | None, settings: Mapping[str, Any]) -> list[Path]:
    """The pipeline, and each file that it or the settings name, even inside a config."""
    is_config = model and model.endswith(".cfg") and Path(model).is_file()
    config = spacy.util.load_config(str(model), interpolate=True) if is_config else {}
    return sorted({path for each in ({"model": model}, settings, config) for path in _paths(each)})


def _paths(settings: Mapping[str, Any]) -> Iterator[Path]:
    for name, value in settings.items():
        if isinstance(value, Mapping):
            yield from _paths(value)
        elif not isinstance(value, str) or not value:
            continue
        elif name in _PIPELINE_SETTINGS and spacy.util.is_package(value):
            yield from spacy.util.get_package_path(value).glob("meta.json")
        elif names_a_file(value) or (name in _PIPELINE_SETTINGS and Path(value).is_dir()):
            yield Path(value).resolve()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
