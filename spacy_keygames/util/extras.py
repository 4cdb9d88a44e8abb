"""Imports an optional dependency, or says how to install it."""

from importlib import import_module
from types import ModuleType


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"This needs {module.partition('.')[0]}. Install it with: "
            f"pip install 'spacy-keygames[{extra}]' (in a clone: pip install '.[{extra}]')"
        ) from error
