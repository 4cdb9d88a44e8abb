"""Tells a heading from a full line of prose, by its wording and that of the line below."""

import re
from collections.abc import Callable

from .function_words import function_words

# It opens with a capital or a number, holds no end of a sentence, and closes with a word.
_HEADING = re.compile(r"(?:\d[\d.]*+ )?+[^\W\d_][^.!?;,()]*+(?<=[^\W\d_])")
# A title leaves words as short as "with" in small letters.
_LONGEST_MINOR_WORD = 4


def is_heading(line: str, below: str, is_name: Callable[[str], bool]) -> bool:
    """Whether a line that opens a sentence is a heading, where `below` opens with a capital."""
    if not _HEADING.fullmatch(line):
        return False
    words, (opening, *rest) = line.lstrip("0123456789. ").split(), below.split()
    is_prose_below = 2 * sum(map(str.islower, rest)) > len(rest)
    if not (is_prose_below and words[0][0].isupper()) or _is_function_word(words[-1]):
        return False
    if _is_in_title_case(words):
        # A row of names may go on below: "President Emmanuel | Macron met".
        return not (is_name(words[-1]) and is_name(opening))
    # Only a new sentence explains a capital on a common word. Two capitals make a name.
    stands_alone = words[-1].islower() and rest[0].islower() and opening.istitle()
    return not is_name(opening) and (stands_alone or _is_function_word(opening))


def _is_function_word(word: str) -> bool:
    return word.lower() in function_words().zipf_at_home


def _is_in_title_case(words: list[str]) -> bool:
    small = list(filter(str.islower, words))
    are_minor = all(len(word) <= _LONGEST_MINOR_WORD or _is_function_word(word) for word in small)
    return are_minor and 2 * len(small) <= len(words)
