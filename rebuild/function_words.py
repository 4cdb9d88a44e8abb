"""Rebuilds the list of all languages' function words, and the English copy of wordfreq's list."""

from collections import defaultdict

import wordfreq

from spacy_keygames.util import storage
from spacy_keygames.words import function_words
from spacy_keygames.words.dictionaries import (
    MOST_ZIPF,
    WORDFREQ_COPY,
    original_stop_words,
    wordfreq_buckets,
)
from spacy_keygames.words.languages import ENGLISH, SPACY_LANGUAGES

# English words turn up in every language, so more of them are listed.
LEAST_ZIPF, LEAST_ENGLISH_ZIPF = 5.6, 5.2
# A word tells two languages apart if it is this many powers of ten commoner in one.
ENGLISH_LEAD, FOREIGN_LEAD = 0.7, 1.6
_SPACY_CODES = {"sh": "hr", "fil": "tl"}


def zipf_of_each(code: str) -> dict[str, float]:
    buckets = wordfreq.get_frequency_list(code, "small")
    return {word: MOST_ZIPF - rank / 100 for rank, bucket in enumerate(buckets) for word in bucket}


def main() -> None:
    zipf = {
        _SPACY_CODES.get(code, code): zipf_of_each(code)
        for code in sorted(wordfreq.available_languages("small"))
    }
    english = zipf[ENGLISH]
    at_home: dict[str, float] = defaultdict(float)
    for lang in sorted(zipf.keys() & SPACY_LANGUAGES):
        least = LEAST_ENGLISH_ZIPF if lang == ENGLISH else LEAST_ZIPF
        for word in sorted(original_stop_words(lang)):
            if zipf[lang].get(word, 0) >= least and len(word) > 1:
                at_home[word] = max(at_home[word], round(zipf[lang][word], 2))
    votes = {}
    for word, highest in at_home.items():
        elsewhere = max(own.get(word, 0) for own in zipf.values() if own is not english)
        if english.get(word, 0) - elsewhere >= ENGLISH_LEAD:
            votes[word] = 1
        elif highest - english.get(word, 0) >= FOREIGN_LEAD:
            votes[word] = -1
    listed = function_words.FunctionWords(dict(at_home), votes)
    function_words.PATH.write_bytes(storage.pack(function_words.KIND, listed._asdict()))
    copy = storage.pack(WORDFREQ_COPY, {"buckets": wordfreq_buckets(ENGLISH, "small")})
    (storage.SHIPPED / ENGLISH / WORDFREQ_COPY).write_bytes(copy)


if __name__ == "__main__":
    main()
