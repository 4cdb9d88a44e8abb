"""Counts a collection's document frequencies."""

from collections.abc import Iterable

from spacy_keygames.candidates.ngrams import NGrams
from spacy_keygames.rankers.frequencies import DocumentFrequencies
from spacy_keygames.util.batching import batches
from spacy_keygames.words.scanner import default_scanner


def count_frequencies(
    texts: Iterable[str], lang: str = "en", min_count: int = 2
) -> DocumentFrequencies:
    """Counts the words and the phrases of up to three words in `texts`."""
    scanner = default_scanner(lang)
    candidates = (NGrams()(scanner.scan(batch)) for batch in batches(texts, len))
    return DocumentFrequencies.count(scanner.lang, candidates, min_count)
