"""Tells a heading from a full line of prose, by its wording and that of the line below."""

import re
from collections.abc import Callable

from .function_words import function_words

# It opens with a capital or a number, holds no end of a sentence, and closes with a word.
_HEADING = re.compile(r"(?:\d[\d.]*+ )?+[^\W\d_][^.!?;,()]*+(?<=[^\W\d_])")
# A title leaves words as short as "with" in small letters.
_LONGEST_MINOR_WORD = 4
# With a name in so many words, its capitals prove nothing.
_WORDS_A_NAME = 4
# A longer line with no capitals to mark it is more likely the start of a sentence.
_MOST_WORDS = 7


def is_heading(line: str, below: str, is_name: Callable[[str], bool]) -> bool:
    """Whether a line that opens a sentence is a heading, where `below` opens with a capital."""
    if not _HEADING.fullmatch(line):
        return False
    words, (opening, *rest) = line.lstrip("0123456789. ").split(), below.split()
    is_prose_below = 2 * sum(map(str.islower, rest)) > len(rest)
    if not (is_prose_below and words[0][0].isupper()) or _is_function_word(words[-1]):
        return False
    if _is_function_word(opening) and not is_name(opening):
        # Not "legacy | IT systems", nor "Theresa | May said".
        return opening.istitle() and not (words[-1].istitle() and is_name(words[-1]))
    if _is_in_title_case(words):
        # A sentence may open with a long name: "The European Central | Bank raised".
        if _is_function_word(words[0]):
            return False
        # Names have capitals in prose too, and may go on below: "President Emmanuel | Macron met".
        capitalised = [word for word in words if word.istitle()]
        return _WORDS_A_NAME * sum(map(is_name, capitalised)) < max(len(capitalised), 1)
    # Only a new sentence explains a capital on a common word. Two capitals make a name.
    stands_alone = words[-1].islower() and rest[0].islower() and opening.istitle()
    return stands_alone and len(words) <= _MOST_WORDS and not is_name(opening)


def _is_function_word(word: str) -> bool:
    return word.lower() in function_words().zipf_at_home


def _is_in_title_case(words: list[str]) -> bool:
    small = list(filter(str.islower, words))
    are_minor = all(len(word) <= _LONGEST_MINOR_WORD or _is_function_word(word) for word in small)
    return are_minor and 2 * len(small) <= len(words)
