"""The data files that a language runs on: those shipped, or those saved in a pipeline."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from spacy_keygames.util.storage import SHIPPED

from .languages import ANY_LANGUAGE, rules_for

Loaded = TypeVar("Loaded")


class Resources:
    """Files by name, such as "tagger". Each is read when it is first needed."""

    def __init__(self, files: Mapping[str, Path | bytes]) -> None:
        self._files = files
        self._loaded: dict[str, Any] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def load(self, name: str, decode: Callable[[bytes], Loaded]) -> Loaded:
        if name not in self._loaded:
            self._loaded[name] = decode(self._content(name))
        loaded: Loaded = self._loaded[name]
        return loaded

    def contents(self) -> dict[str, bytes]:
        return {name: self._content(name) for name in self._files}

    def _content(self, name: str) -> bytes:
        file = self._files[name]
        return file if isinstance(file, bytes) else file.read_bytes()

    def __getstate__(self) -> dict[str, Any]:
        return {"_files": self.contents(), "_loaded": {}}


def shipped_path(lang: str, name: str) -> Path:
    return SHIPPED / lang / f"{name}.bin"


@cache
def shipped_resources(lang: str) -> Resources:
    folders = [SHIPPED / code for code in (ANY_LANGUAGE, rules_for(lang).borrows or lang, lang)]
    return Resources({path.stem: path for own in folders for path in sorted(own.glob("*.bin"))})


def saved_resources(lang: str, contents: dict[str, bytes]) -> Resources:
    """Pipelines that hold just what is shipped share one copy of it in memory."""
    shipped = shipped_resources(lang)
    return shipped if contents == shipped.contents() else Resources(contents)
