"""Reads a list that the user gave as phrases split by commas, or as a file of them."""

import re
from pathlib import Path

from spacy_keygames.files.decoding import Unreadable
from spacy_keygames.files.documents import read_text

# To ask the system about a longer name raises an error.
_LONGEST_NAME = 255


def names_a_file(value: str) -> bool:
    return len(value) <= _LONGEST_NAME and Path(value).is_file()


def list_items(value: str, lang: str) -> list[str]:
    suffix = value.lower().rpartition(".")[2] if "." in value else ""
    exists = names_a_file(value)
    if suffix in ("txt", "csv", "tsv") or (exists and "/" in value):
        try:
            value = read_text(value, lang)
        except Unreadable as error:
            raise ValueError(f"{value}: {error}") from error
    elif exists:
        raise ValueError(
            f"'{value}' is also a file. Write ./{value} for that, or '{value},' for the phrase."
        )
    lines = value.splitlines()
    if suffix in ("csv", "tsv") and len(lines) > 1:
        lines = [re.split("[,;\t]", line)[0] for line in lines]
    return [
        item for line in lines for cell in re.split("[,;\t]", line) if (item := cell.strip('" '))
    ]
