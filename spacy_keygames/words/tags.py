"""Parts of speech: the pipeline's, the shipped English tagger's, or a guess from word shapes."""

from typing import TYPE_CHECKING

import numpy as np
from spacy import attrs, symbols
from spacy.strings import get_string_id

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, Mask, shifted
from spacy_keygames.util.network import BLOCK, Network, import_weights

from .kinds import Flag, Tag
from .lexicon import Lexicon

if TYPE_CHECKING:
    from .batch import Words

CONTEXT = 2
# The tagger sees the flags up to INFLECTED_VERB.
_SHAPE_BITS = Flag.INFLECTED_VERB.bit_length()
_SHAPES = ((np.arange(2**_SHAPE_BITS)[:, None] >> np.arange(_SHAPE_BITS)) & 1).astype(np.float32)
# The columns of `word_traits`: first the lexicon's, then those flags.
TRAITS = (
    *("noun", "plural_noun", "proper_noun", "adjective", "ing_form", "past_participle"),
    *("past_tense", "s_form", "base_form", "modal", "adverb", "determiner", "preposition", "to"),
    *("conjunction", "pronoun", "wh_word", "number", "possessive", "comma", "full_stop", "other"),
    *("be", "have", "modifier", "usually_capitalised", "attested"),
    *("capital", "upper", "inner_capital", "digit", "hyphen", "plural", "letter", "generic"),
    *("dictionary_noun", "dictionary_verb", "dictionary_adjective", "inflected_verb"),
)

_FROM_UNIVERSAL = np.full(symbols.SPACE + 1, Tag.OTHER, np.uint8)
_FROM_UNIVERSAL[[symbols.NOUN, symbols.PROPN, symbols.X]] = Tag.NOUN, Tag.PROPN, Tag.X
_FROM_UNIVERSAL[[symbols.ADJ, symbols.VERB, symbols.ADV]] = Tag.ADJ, Tag.VERB, Tag.ADV


def word_traits(words: "Words") -> Floats:
    listed = words.resources.load("lexicon", Lexicon.from_bytes).traits.take(
        words.facts["entry"], axis=0
    )
    return np.concatenate((listed, _SHAPES.take(words.flags & (len(_SHAPES) - 1), axis=0)), axis=1)


def in_context(traits: Floats) -> Floats:
    """(pieces, traits) to (pieces, 5 * traits): each piece between its neighbours."""
    padded = np.concatenate((traits[-CONTEXT:], traits, traits[:CONTEXT]))
    shape = (len(traits), (2 * CONTEXT + 1) * traits.shape[1])
    return np.ndarray(shape, padded.dtype, padded, strides=padded.strides)


def _network(data: bytes) -> Network:
    return import_weights(storage.unpack("tagger", data, "The tagger")["weights"])


def softmax(logits: Floats) -> Floats:
    odds = np.exp(np.minimum(logits.T, 60, order="C"))
    # Not `sum`, which would add a lone piece's odds in another order than many pieces'.
    odds /= np.add.accumulate(odds)[-1]
    return odds.T


def english_tag_shares(words: "Words") -> Floats:
    content = words.is_content.nonzero()[0]
    windows, tagger = in_context(words.traits), words.resources.load("tagger", _network)
    # Tag by tag in memory, as NumPy is slow along a short last axis.
    shares = np.zeros((Tag.COUNT, len(words)), np.float32)
    for first in range(0, len(content), BLOCK):
        pieces = content[first : first + BLOCK]
        shares[:, pieces] = softmax(tagger.predict(windows[pieces])).T
    return shares.T


def best_tags(words: "Words") -> Ints:
    tagged = words.tokens.annotated("POS") if words.tokens else np.zeros(1, bool)
    if tagged.all():
        return pipeline_tags(words)
    own = words.tag_shares.argmax(axis=1) if words.lang == "en" else _guessed_tags(words)
    own = _settled(words, own)
    return np.where(tagged[words.doc], pipeline_tags(words), own) if tagged.any() else own


def pipeline_tags(words: "Words") -> Ints:
    tokens = words.tokens
    assert tokens is not None
    tag = _FROM_UNIVERSAL[tokens.attribute(attrs.POS)]
    if words.lang == "en":
        participle = (tag == Tag.VERB) & _among(tokens.attribute(attrs.TAG), "VBG", "VBN")
        modifies = _among(tokens.attribute(attrs.DEP), "amod", "compound", "nmod")
        unparsed = ~tokens.annotated("DEP")[words.doc]
        modifies |= unparsed & participle & (shifted(tag, -1) != Tag.NOUN)
        tag[participle] = Tag.PARTICIPLE
        tag[(participle | (tag == Tag.VERB)) & modifies & (shifted(tag, 1) <= Tag.ADJ)] = (
            Tag.MODIFIER
        )
    # A term of several tokens is not what its last token is: "COVID-19", "end-to-end".
    compound = ~tokens.same_span & (tag > Tag.MODIFIER) & words.is_content
    tag[compound & words.has(Flag.HYPHEN) & (shifted(tag, 1) <= Tag.ADJ)] = Tag.ADJ
    return _settled(words, tag)


def _among(values: np.ndarray, *labels: str) -> Mask:
    return np.logical_or.reduce([values == get_string_id(label) for label in labels])


def _settled(words: "Words", tag: Ints) -> Ints:
    """Overrules a tagger where the spelling leaves no doubt: "C#" and "401(k)" are names."""
    coded = words.has(Flag.SYMBOL | Flag.DIGIT) | (words.facts["size"] > 1)
    tag[coded & (tag > Tag.MODIFIER)] = Tag.PROPN
    tag[~words.is_content] = Tag.OTHER
    return tag


def _guessed_tags(words: "Words") -> Ints:
    tag = words.facts["entry"].astype(np.uint8)
    capital = words.has(Flag.CASE)
    if words.rules.capitalises_nouns:
        cased = np.bincount(words.doc, capital, words.n_docs) > 0.1 * words.doc_length
        noun_follows = shifted(capital & words.is_content, 1)
        # A sentence's first word is a noun only if it is never seen in lower case.
        ever_lower = np.bincount(words.first_use, ~capital, len(words))[words.first_use] > 0
        other = cased[words.doc] & (~capital | (words.opens_sentence & ever_lower))
        tag[other] = np.where(noun_follows & words.has(Flag.PLURAL), Tag.ADJ, Tag.VERB)[other]
        return tag
    # A word that follows an article anywhere in the text can be a noun.
    vouched = shifted(words.has(Flag.ARTICLE), -1) & words.has(Flag.PLURAL)
    # So can one that keeps the same company twice.
    paired = (words.is_content & shifted(words.is_content, 1)).nonzero()[0]
    paired = paired[words.repeats(paired, paired + 2) > 1]
    vouched[paired] = vouched[paired + 1] = True
    nominal = np.bincount(words.first_use, vouched, len(words))[words.first_use] > 0
    tag[nominal & (tag == Tag.VERB)] = Tag.NOUN
    tag[words.is_name()] = Tag.PROPN
    return tag
