"""The default extractor's candidates: every plausible noun phrase, with acronyms folded in."""

from dataclasses import dataclass

import numpy as np

from spacy_keygames.util.arrays import (
    Hashes,
    Ints,
    Mask,
    among,
    changes,
    locate,
    pack_pairs,
    unpack_pairs,
)
from spacy_keygames.util.settings import FLAG, Settings, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import Flag

from .acronyms import definitions
from .base import Candidates
from .boundaries import judged
from .set_phrases import spans_with_set_phrases
from .spellings import merge_spellings

# The boundary model must give a span this much chance of being well formed.
LEAST_WELL_FORMED = 0.2


@dataclass
class PlausiblePhrases(Settings):
    max_length: int = setting(9, whole(1))
    merge_acronyms: bool = setting(True, FLAG)

    def __call__(self, words: Words) -> Candidates:
        candidates = self.proposed(words)
        if not len(candidates):
            return candidates
        judgement = judged(candidates)
        is_sound = np.maximum(judgement.whole, judgement.well_formed) >= LEAST_WELL_FORMED
        if candidates.has_variants:
            is_sound |= _is_defined(candidates)
        return candidates.subset(is_sound)

    def proposed(self, words: Words) -> Candidates:
        """Before the boundary model has judged them."""
        start, end = spans_with_set_phrases(words, self.max_length)
        spans = _with_acronyms(words, start, end) if self.merge_acronyms else (start, end)
        return merge_spellings(Candidates.group(words, *spans))


def _is_defined(candidates: Candidates) -> Mask:
    """A phrase that spells an acronym is a term, whatever its words."""
    in_capitals = candidates.words.has(Flag.ABBREVIATED)[candidates.start]
    return candidates.total(candidates.is_shortened & in_capitals) > 0


def _with_acronyms(words: Words, start: Ints, end: Ints) -> tuple[Ints, Ints, Hashes | None]:
    """Adds each defined long form, and gives its key to the uses of its acronym."""
    defined = list(definitions(words))
    if not defined:
        return start, end, None
    acronym, long_start, long_end = np.array(defined, np.intp).T
    word_key = within_document(words.key_facts["key"], words.doc)
    # The first definition holds. "CAN" stands for its long form, and "can" does not.
    known, first = np.unique(word_key[acronym], return_index=True)
    uses = among(word_key, known).nonzero()[0]
    meant = first[locate(word_key[uses], known)[0]]
    in_capitals = words.has(Flag.ABBREVIATED)
    is_use = words.is_content[uses] & (in_capitals[uses] | ~in_capitals[acronym[meant]])
    # A word that is itself some acronym's long form keeps its own key.
    is_use &= ~among(word_key[uses], word_key[long_start[long_end - long_start == 1]])
    uses, meant = uses[is_use], meant[is_use]

    short_forms = pack_pairs(uses, uses + 1)
    spans = np.concatenate((pack_pairs(start, end), pack_pairs(long_start, long_end), short_forms))
    spans.sort(kind="stable")
    spans = spans[changes(spans)]
    start, end = unpack_pairs(spans)
    key = words.span_key(start, end)
    key[spans.searchsorted(short_forms)] = words.span_key(long_start, long_end)[meant]
    return start, end, key
