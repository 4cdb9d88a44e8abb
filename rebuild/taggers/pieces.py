"""Scans a treebank's sentences as a user's text would be, and finds the token under each piece."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from spacy_keygames.util.arrays import Ints, Mask, bounds_of, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.scanner import Scanner

from .treebanks import Sentence, Token, text_of, weight_of

SENTENCES_A_TEXT = 6
_NO_TOKEN = Token("", "", "PUNCT", {}, "")


class Scanned(NamedTuple):
    words: Words
    # For each piece: the weightiest token under it, and that token's phrase and chain.
    tokens: list[Token]
    phrase: Ints
    chain: Ints

    @property
    def joins(self) -> Mask:
        return (self.phrase > 0) & (self.phrase == shifted(self.phrase, 1))

    @property
    def extends(self) -> Mask:
        return (self.chain > 0) & (self.chain == shifted(self.chain, 1))


def texts_of(sentences: Sequence[Sentence]) -> list[str]:
    return list(map(text_of, minibatch(sentences, SENTENCES_A_TEXT)))


def scanned(
    sentences: Sequence[Sentence], scanner: Scanner, texts: list[str] | None = None
) -> Scanned:
    """`texts` may be those of the sentences in another letter case."""
    texts = texts or texts_of(sentences)
    words = scanner.scan(texts)
    tokens = [token for sentence in sentences for token in sentence]
    token_start = bounds_of([len(token.written + token.space) for token in tokens])
    text_start = bounds_of(list(map(len, texts)))[words.doc]
    first, last = (
        (token_start.searchsorted(text_start + at, "right") - 1).tolist()
        for at in (words.start_char, words.end_char - 1)
    )
    is_written = (words.end_char > words.start_char).tolist()
    under = [
        max(tokens[a : b + 1], key=weight_of) if written and a <= b else _NO_TOKEN
        for a, b, written in zip(first, last, is_written, strict=True)
    ]
    is_space = np.array([not text.strip() for text in words.texts[words.form]])
    for at in is_space.nonzero()[0].tolist():
        under[at] = _NO_TOKEN
    phrase, chain = np.array([(token.phrase, token.chain) for token in under]).T
    return Scanned(words, under, phrase, chain)
