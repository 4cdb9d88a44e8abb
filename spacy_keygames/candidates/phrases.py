"""The default extractor's candidates: every plausible noun phrase, with acronyms folded in."""

from dataclasses import dataclass

import numpy as np

from spacy_keygames.util.arrays import (
    Hashes,
    Ints,
    Mask,
    among,
    bounds_of,
    changes,
    locate,
    pack_pairs,
    shifted,
    unpack_pairs,
)
from spacy_keygames.util.settings import FLAG, Settings, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.keys import within_document
from spacy_keygames.words.kinds import (
    Flag,
    Tag,
    fits_noun_phrase,
    is_noun,
)

from .acronyms import definitions
from .base import Candidates
from .runs import can_close, ngrams

# The tagger must give a word this much chance of being in a noun phrase, or of being its head.
PLAUSIBLE_MEMBER = 0.08
PLAUSIBLE_HEAD = 0.15


@dataclass
class PlausiblePhrases(Settings):
    max_length: int = setting(5, whole(1))
    merge_acronyms: bool = setting(True, FLAG)

    def __call__(self, words: Words) -> Candidates:
        opens, closes = _plausible_edges(words) if words.has_tagger else _tagged_edges(words)
        link = words.has(Flag.LINK)
        start, end = ngrams(opens | closes | link, opens, closes, self.max_length)
        links_before = bounds_of(link)
        kept = links_before[end] - links_before[start] <= 1
        start, end = start[kept], end[kept]
        if self.merge_acronyms:
            return Candidates.group(words, *_with_acronyms(words, start, end))
        return Candidates.group(words, start, end)


def _plausible_edges(words: Words) -> tuple[Mask, Mask]:
    """Which pieces can open a phrase, and which can close one, by the tagger's chances."""
    shares = words.tag_shares.T
    nominal = (
        shares[Tag.NOUN] + shares[Tag.PROPN] + shares[Tag.X] + words.has(Flag.SYMBOL | Flag.DIGIT)
    )
    usable = words.is_content & ~words.has(Flag.CALENDAR)
    opens = usable & (nominal + shares[Tag.ADJ] + shares[Tag.MODIFIER] > PLAUSIBLE_MEMBER)
    # A letter can be a name ("R") when nothing comes before it.
    lone_letter = words.has(Flag.LETTER) & ~shifted(words.is_content, -1)
    return opens, usable & (nominal > PLAUSIBLE_HEAD) & (can_close(words) | lone_letter)


def _tagged_edges(words: Words) -> tuple[Mask, Mask]:
    """The same, where each piece has just one tag."""
    member = fits_noun_phrase(words.tag) & ~words.has(Flag.CALENDAR)
    noun = member & is_noun(words.tag)
    if words.rules.adjectives_follow:
        return noun, member & can_close(words)
    return member, noun & can_close(words)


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
