"""Candidates taken from a span group that an earlier component has filled."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_keygames.util.settings import NAME, Settings, setting
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import counts_as_word

from .base import Candidates


@dataclass
class SpanGroupCandidates(Settings):
    key: str = setting("candidates", NAME)
    # The span "Python" in "Python 3" means just that word.
    joins_designators: ClassVar[bool] = False

    def __call__(self, words: Words) -> Candidates:
        docs = words.tokens.docs if words.tokens else None
        if docs is None or any(len(doc) and self.key not in doc.spans for doc in docs):
            raise ValueError(
                f"The candidates come from doc.spans['{self.key}'], which is not set. "
                "Put a component that fills it earlier in the pipeline."
            )
        spans = {
            (index, span.start_char, span.end_char)
            for index, doc in enumerate(docs)
            for span in doc.spans.get(self.key, ())
        }
        start, end = words.under(sorted(spans))
        # A token may carry marks that are no part of the phrase: "<b>password".
        spelt = np.append(counts_as_word(words.kind).nonzero()[0], len(words))
        first, last = spelt.searchsorted(start), spelt.searchsorted(end) - 1
        start, end = np.unique(
            [spelt[first[first <= last]], spelt[last[first <= last]] + 1], axis=1
        )
        return Candidates.group(words, start, end)
