"""Guesses parts of speech with no tagger: each word's likely tag, corrected by its context."""

from typing import TYPE_CHECKING

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, shifted

from .kinds import Flag, Tag

if TYPE_CHECKING:
    from .batch import Words

# A text with a smaller share of capitalised words does not mark its nouns.
_CASED_SHARE = 0.1


def guessed_tags(words: "Words") -> Ints:
    tag = words.facts["entry"].astype(np.uint8)
    if words.rules.capitalises_nouns:
        _correct_by_case(words, tag)
    else:
        _correct_by_company(words, tag)
    return tag


def _correct_by_case(words: "Words", tag: Ints) -> None:
    capital = words.has(Flag.CASE)
    is_cased = np.bincount(words.doc, capital, words.n_docs) > _CASED_SHARE * words.doc_length
    # A sentence's first word is a noun only if it is never seen in lower case.
    is_lower = ~capital | (words.opens_sentence & _at_any_use(words, ~capital))
    is_no_noun = is_cased[words.doc] & is_lower
    inflected_before_noun = words.has(Flag.PLURAL) & shifted(capital & words.is_content, 1)
    tag[is_no_noun] = np.where(inflected_before_noun, Tag.ADJ, Tag.VERB)[is_no_noun]


def _correct_by_company(words: "Words", tag: Ints) -> None:
    # A word that follows an article anywhere in the text can be a noun.
    vouched = shifted(words.has(Flag.ARTICLE), -1) & words.has(Flag.PLURAL)
    # So can one that keeps the same company twice.
    paired = (words.is_content & shifted(words.is_content, 1)).nonzero()[0]
    paired = paired[words.repeats(paired, paired + 2) > 1]
    vouched[paired] = vouched[paired + 1] = True
    tag[_at_any_use(words, vouched) & (tag == Tag.VERB)] = Tag.NOUN
    tag[words.is_name()] = Tag.PROPN


def _at_any_use(words: "Words", holds: Mask) -> Mask:
    """Whether something holds of each word anywhere in its text."""
    return np.bincount(words.first_use, holds, len(words))[words.first_use] > 0
