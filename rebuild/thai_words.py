"""Rebuilds the list of Thai words, which wordfreq lacks, in the form of wordfreq's lists."""

import math
import re

from pythainlp.corpus import tnc

from spacy_keygames.util import storage
from spacy_keygames.words.dictionaries import WORDFREQ_COPY

# Many rarer entries are slips, or scraps of words that the corpus's own tokenizer left.
FEWEST_USES = 5
# Letters, vowels and tone marks. A lone letter is no word.
_THAI_WORD = re.compile("[ก-ฮเ-ไ][ก-ฺเ-ๅ็-๎]+")


def main() -> None:
    uses = dict(tnc.word_freqs())
    total = sum(uses.values())
    centibels = {
        word: round(-100 * math.log10(count / total))
        for word, count in sorted(uses.items())
        if count >= FEWEST_USES and _THAI_WORD.fullmatch(word)
    }
    buckets: list[list[str]] = [[] for _ in range(max(centibels.values()) + 1)]
    for word, bucket in centibels.items():
        buckets[bucket].append(word)
    packed = storage.pack(WORDFREQ_COPY, {"buckets": buckets})
    (storage.SHIPPED / "th" / WORDFREQ_COPY).write_bytes(packed)


if __name__ == "__main__":
    main()
