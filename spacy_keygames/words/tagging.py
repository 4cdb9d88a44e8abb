"""Chooses each piece's part of speech: the pipeline's, or the shipped tagger's."""

from typing import TYPE_CHECKING

import numpy as np
from spacy import attrs, symbols
from spacy.strings import get_string_id

from spacy_keygames.util.arrays import Hashes, Ints, Mask, shifted

from .kinds import Flag, Tag, fits_noun_phrase, is_noun_or_adjective
from .tokens import Tokens

if TYPE_CHECKING:
    from .batch import Words

_FROM_UNIVERSAL = np.full(symbols.SPACE + 1, Tag.OTHER, np.uint8)
_FROM_UNIVERSAL[[symbols.NOUN, symbols.PROPN, symbols.X]] = Tag.NOUN, Tag.PROPN, Tag.X
_FROM_UNIVERSAL[[symbols.ADJ, symbols.VERB, symbols.ADV]] = Tag.ADJ, Tag.VERB, Tag.ADV


def best_tags(words: "Words") -> Ints:
    tagged = words.tokens.annotated("POS") if words.tokens else np.zeros(1, bool)
    if tagged.all():
        return _pipeline_tags(words)
    own = _settled(words, words.tagged.shares.argmax(axis=0))
    return np.where(tagged[words.doc], _pipeline_tags(words), own) if tagged.any() else own


def _pipeline_tags(words: "Words") -> Ints:
    tokens = words.tokens
    assert tokens is not None
    tag = _FROM_UNIVERSAL[tokens.attribute(attrs.POS)]
    if words.rules.has_penn_tags:
        _mark_participles(words, tokens, tag)
    # A term of several tokens is not what its last token is: "COVID-19", "end-to-end".
    mistagged = ~tokens.same_span & ~fits_noun_phrase(tag) & words.is_content
    tag[mistagged & words.has(Flag.HYPHEN) & is_noun_or_adjective(shifted(tag, 1))] = Tag.ADJ
    return _settled(words, tag)


def _mark_participles(words: "Words", tokens: Tokens, tag: Ints) -> None:
    """Tells participles and modifiers from the other verbs."""
    participle = (tag == Tag.VERB) & _among(tokens.attribute(attrs.TAG), "VBG", "VBN")
    modifies = _among(tokens.attribute(attrs.DEP), "amod", "compound", "nmod")
    unparsed = ~tokens.annotated("DEP")[words.doc]
    modifies |= unparsed & participle & (shifted(tag, -1) != Tag.NOUN)
    tag[participle] = Tag.PARTICIPLE
    is_verbal = participle | (tag == Tag.VERB)
    tag[is_verbal & modifies & is_noun_or_adjective(shifted(tag, 1))] = Tag.MODIFIER


def _among(values: Hashes, *names: str) -> Mask:
    return np.logical_or.reduce([values == get_string_id(name) for name in names])


def _settled(words: "Words", tag: Ints) -> Ints:
    """Overrules a tagger where the spelling leaves no doubt: "C#" and "401(k)" are names."""
    coded = words.has(Flag.SYMBOL | Flag.DIGIT) | (words.facts["size"] > 1)
    tag[coded & ~fits_noun_phrase(tag)] = Tag.PROPN
    tag[~words.is_content] = Tag.OTHER
    return tag
