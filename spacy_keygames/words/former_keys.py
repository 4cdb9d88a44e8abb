"""The keys of format 1 outside English, by which its tables and adapted models are looked up.

Those files hold only hashes, so they cannot be rewritten in today's keys. Format 1 took a word's
lemma from spacy-lookups-data, or else its stem.
"""

from functools import lru_cache

import numpy as np

from spacy_keygames.util.arrays import Hashes
from spacy_keygames.util.cache import Columns, WordCache

from .batch import Words
from .characters import plain
from .forms import acronym_lemma
from .keys import SpanHasher, hash_parts, split_parts
from .lemmas import by_list_or_stem

_INFLECTIONS = {"de": "e en er es em s n", "es": "s es", "fr": "s", "nl": "e", "pt": "s"}
_CACHED_WORDS = 100_000


def former_keys(words: Words) -> tuple[Hashes, SpanHasher]:
    """The key of each piece, and of any span."""
    store = _cache_for(words.lang).current()
    rows = store.rows(words.texts[words.key_form].tolist())
    key = np.where(
        words.is_content, store.columns["of_lemma"][rows], store.columns["as_spelt"][rows]
    )
    return key, SpanHasher(key, words.key_facts["parts"])


@lru_cache(maxsize=4)
def _cache_for(lang: str) -> WordCache:
    lemma_of = by_list_or_stem(lang, tuple(_INFLECTIONS.get(lang, "").split()))

    def lemmas(text: str, parts: list[str]) -> list[str]:
        if acronym := acronym_lemma(text, parts[0]):
            return [acronym]
        listed = (lemma_of(part).casefold() for part in parts)
        return [
            lemma if lemma.isalpha() else part for lemma, part in zip(listed, parts, strict=True)
        ]

    def describe(texts: list[str]) -> Columns:
        spelt = [split_parts(plain(text.strip()) or "|") for text in texts]
        return {
            "as_spelt": np.fromiter(map(hash_parts, spelt), np.uint64),
            "of_lemma": np.fromiter(map(hash_parts, map(lemmas, texts, spelt)), np.uint64),
        }

    return WordCache(describe, _CACHED_WORDS)
