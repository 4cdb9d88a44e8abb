"""The letters by which phrases are matched across a collection.

A phrase's *signature* is a hash of its key's letters, with no regard to spaces. So "data sets",
"data-set" and "Dataset" have one signature.
"""

import re
from functools import cache, lru_cache

from spacy_keygames.candidates.spellings import IGNORED_MARKS
from spacy_keygames.words.keys import MOST_PARTS, hash_parts
from spacy_keygames.words.languages import rules_for

_CACHED_KEYS = 200_000
_NUMBER = re.compile(r"\d+")


@lru_cache(maxsize=_CACHED_KEYS)
def parts_of_key(key: str, lang: str) -> tuple[tuple[int, int], ...]:
    """For each part of a word's key, the hash of its letters and how many they are."""
    spelt = (_letters(part, lang) for part in key.split() or [key])
    return tuple((hash_parts(letters), len(letters)) for letters in spelt)


@cache
def _regional_endings(lang: str) -> list[tuple[re.Pattern[str], str]]:
    endings = rules_for(lang).regional_endings
    return [(re.compile(pattern), replacement) for pattern, replacement in endings.items()]


def _letters(part: str, lang: str) -> str:
    for ending, replacement in _regional_endings(lang):
        part = ending.sub(replacement, part)
    # A mark before each number keeps "1 5" apart from "15".
    return _NUMBER.sub(r"#\g<0>", IGNORED_MARKS.sub("", part))[:MOST_PARTS] or "|"
