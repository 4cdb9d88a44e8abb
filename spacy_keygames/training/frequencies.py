"""Counts a collection's document frequencies."""

from collections.abc import Iterable

import spacy

from ..candidates.ngrams import NGrams
from ..flow import batches
from ..frequencies import DocumentFrequencies
from ..words.reader import reader_for


def count_frequencies(texts: Iterable[str], lang: str = "en", min_count: int = 2) -> DocumentFrequencies:
    """Counts the words and the phrases of up to three words in `texts`."""
    reader = reader_for(lang, frozenset(spacy.util.get_lang_class(lang).Defaults.stop_words))
    candidates = (NGrams()(reader.read(batch)) for batch in batches(texts, len))
    return DocumentFrequencies.count(lang, candidates, min_count)
