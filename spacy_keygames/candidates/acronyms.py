"""Finds the acronyms that a text defines: "chronic kidney disease (CKD)", or the reverse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_keygames.util.arrays import shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind, has, is_word_or_clitic

LONGEST_ACRONYM = 10
_PLURAL = re.compile(r"(?<=[A-Z])s$")
_LETTER = re.compile(r"[^\W_]")
# A long form may have this many more words than its acronym has letters.
_SPARE_WORDS = 3


class Definition(NamedTuple):
    acronym: int
    start: int
    end: int


def definitions(words: Words) -> Iterator[Definition]:
    opens = (
        words.has(Flag.OPENS_BRACKET) & shifted(words.is_content, -1) & shifted(words.is_content, 1)
    )
    for bracket in opens.nonzero()[0].tolist():
        if words.kind[bracket + 2] == Kind.PAUSE:
            before = _run(words, bracket - 1, -1)
            if size := _long_form_size(words, bracket + 1, before):
                yield Definition(bracket + 1, bracket - size, bracket)
                continue
        if has(words.flags[bracket - 1], Flag.ABBREVIATED):
            inside = _run(words, bracket + 1, 1)[::-1]
            if _long_form_size(words, bracket - 1, inside) == len(inside):
                yield Definition(bracket - 1, bracket + 1, bracket + 1 + len(inside))


def _run(words: Words, piece: int, step: int) -> list[int]:
    run: list[int] = []
    while len(run) < LONGEST_ACRONYM and is_word_or_clitic(words.kind[piece]):
        run.append(piece)
        piece += step
    return run


def _long_form_size(words: Words, acronym: int, backwards: list[int]) -> int:
    """How many of the words, counted back from the last, the acronym stands for; or 0."""
    spelling = words.texts[words.form[acronym]]
    letters = "".join(_LETTER.findall(_PLURAL.sub("", spelling))).lower()
    if not 2 <= len(letters) <= LONGEST_ACRONYM:
        return 0
    text = initials = content_initials = ""
    loose = 0
    for size, piece in enumerate(backwards[: len(letters) + _SPARE_WORDS], 1):
        word = words.texts[words.form[piece]].strip().lower()
        first_letters = "".join(part[:1] for part in word.split("-"))
        text, initials = f"{word} {text}", first_letters + initials
        if words.kind[piece] != Kind.WORD:
            continue
        content_initials = first_letters + content_initials
        if letters in (initials, content_initials):
            return size
        # Failing the initials, a word in capitals may take letters from within words: "HTML".
        if (
            not loose
            and has(words.flags[acronym], Flag.ABBREVIATED)
            and _abbreviates(letters, text)
        ):
            loose = size
    return loose


def _abbreviates(letters: str, text: str) -> bool:
    remaining = iter(text)
    spelt_out = letters not in text.replace("-", " ").split()
    return spelt_out and text[0] == letters[0] and all(letter in remaining for letter in letters)
