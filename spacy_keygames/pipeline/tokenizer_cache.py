"""Lets spaCy's tokenizer remember more words, as it takes half of a blank pipeline's time."""

from spacy.language import Language

# spaCy keeps the first words that it meets and never replaces them, so in a long run its cache is
# soon full, and it then splits even common words anew at every use.
_SPACY_DEFAULT = 10_000
CACHED_WORDS = 100_000


def widen_tokenizer_cache(nlp: Language) -> None:
    """The tokens stay the same, and so does any size that the user has chosen."""
    if getattr(nlp.tokenizer, "max_cache_size", None) == _SPACY_DEFAULT:
        nlp.tokenizer.max_cache_size = CACHED_WORDS  # type: ignore[union-attr]
