"""Counts a collection's document frequencies."""

from collections.abc import Iterable

from ..candidates.ngrams import NGrams
from ..flow import batches
from ..frequencies import DocumentFrequencies
from ..words.reader import default_reader


def count_frequencies(
    texts: Iterable[str], lang: str = "en", min_count: int = 2
) -> DocumentFrequencies:
    """Counts the words and the phrases of up to three words in `texts`."""
    reader = default_reader(lang)
    candidates = (NGrams()(reader.read(batch)) for batch in batches(texts, len))
    return DocumentFrequencies.count(lang, candidates, min_count)
