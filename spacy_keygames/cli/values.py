"""Turns an argument's text into its value, or says what was expected."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from typer import BadParameter, Option

from spacy_keygames.files.decoding import checked_encoding

ALL = "all"


@dataclass(frozen=True)
class Assignment:
    name: str
    value: Any


def whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadParameter(f"expected a whole number, not {text!r}") from None


def positive(text: str | int) -> int:
    if not str(text).isdecimal() or int(text) < 1:
        raise BadParameter(f"expected a whole number of at least 1, not {text!r}")
    return int(text)


def positive_or_all(text: str) -> int | str:
    return ALL if text.lower() == ALL else positive(text)


def positives(text: str) -> list[int]:
    return [positive(part.strip()) for part in text.split(",")]


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise BadParameter(f"expected a number, not {text!r}") from None


def assignment(text: str) -> Assignment:
    name, equals, value = text.partition("=")
    if not equals:
        raise BadParameter(f"expected NAME=VALUE, not {text!r}")
    try:
        return Assignment(name, json.loads(value.lower() if value in ("True", "False") else value))
    except ValueError:
        return Assignment(name, value)


def unquoted(path: str) -> str:
    """On Windows, `spacy project` passes on the quotes around a path, which no name there has."""
    is_quoted = len(path) > 1 and path[0] == path[-1] == '"'
    return path[1:-1] if is_quoted and not Path(path).exists() else path


def encoding_name(text: str) -> str:
    try:
        return checked_encoding(text)
    except ValueError as error:
        raise BadParameter(str(error)) from error


def choice_option(choices: Collection[str], help: str) -> Any:
    def chosen(text: str) -> str:
        if text not in choices:
            raise BadParameter(f"expected one of {', '.join(choices)}, not {text!r}")
        return text

    return Option(parser=chosen, metavar="|".join(choices), help=help)
