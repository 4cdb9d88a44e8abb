"""Reads a list that the user gave as phrases split by commas, or as a file of them."""

from pathlib import Path

from spacy_keygames.files.kinds import extension_of
from spacy_keygames.files.lists import LIST_EXTENSIONS, phrases_in, read_list
from spacy_keygames.files.problems import Problem

from .outputs import tell

_PATH_OPENINGS = ("./", "../", "~/", ".\\", "..\\")


def names_a_file(value: str) -> bool:
    try:
        return Path(value).is_file()
    except OSError:
        # It is too long for a name.
        return False


def list_items(value: str) -> list[str]:
    exists, phrases = names_a_file(value), phrases_in(value)
    has_folder = "/" in value or "\\" in value
    if extension_of(value) in LIST_EXTENSIONS or (exists and has_folder):
        notes: list[Problem] = []
        phrases = read_list(value, notes)
        for note in notes:
            tell(f"{note}.")
        return phrases
    if exists:
        raise ValueError(
            f"'{value}' is also a file. Write ./{value} for that, or '{value},' for the phrase."
        )
    if has_folder and phrases == [value]:
        if value.startswith(_PATH_OPENINGS) or Path(value).parent.is_dir():
            raise ValueError(f"There is no file {value}. For the phrase, write '{value},'.")
        # "TCP/IP" is a phrase, but "lsits/stop" is a slip.
        tell(f"there is no file {value}, so it is taken as a phrase.")
    return phrases
