"""Lets a pipeline's own stop words and lemmas overrule ours."""

from dataclasses import replace

import numpy as np
from spacy import attrs, symbols

from spacy_keygames.util.cache import WordStore

from .batch import Words
from .facts import FactColumns
from .kinds import Flag, Kind
from .tokens import Tokens


def mark_pipeline_stop_words(words: Words, tokens: Tokens) -> None:
    """Makes stop words of those that the user has marked as such on the vocabulary."""
    is_stop = tokens.same_span & (tokens.attribute(attrs.IS_STOP) > 0)
    marked_by_user = is_stop & ~words.has(Flag.STOP_LISTED)
    barred = marked_by_user & (words.kind == Kind.WORD)
    words.kind[barred] = Kind.STOP
    words.flags[barred] |= Flag.BARRED


def with_pipeline_lemmas(words: Words, tokens: Tokens, store: WordStore) -> Words:
    """The same words, with the keys of their lemmas."""
    lemmas = _usable_lemmas(words, tokens)
    if not lemmas:
        return words
    places, rows = np.array(list(lemmas)), store.rows(list(lemmas.values()))
    is_word = store.columns["kind"][rows] == Kind.WORD
    key_form = words.form.copy()
    key_form[places[is_word]] = rows[is_word]
    keys, spellings = store.columns["keys"], store.columns["spellings"]
    return replace(
        words,
        keys=keys,
        spellings=spellings,
        key_form=key_form,
        key_facts=FactColumns(store, key_form),
    )


def _usable_lemmas(words: Words, tokens: Tokens) -> dict[int, str]:
    """The lemma of each piece whose key the pipeline may change."""
    if not tokens.annotated("LEMMA").any():
        return {}
    lemma = tokens.attribute(attrs.LEMMA)
    usable = tokens.same_span & (words.kind == Kind.WORD) & (lemma != 0)
    usable &= lemma != tokens.attribute(attrs.ORTH)
    if words.rules.keys_are_singulars:
        # Taggers waver on "learning" and "analytics", and a key must not.
        usable &= (tokens.attribute(attrs.POS) == symbols.NOUN) & ~words.has(Flag.PLURAL)
    places = usable.nonzero()[0]
    columns = (places, words.doc[places], lemma[places], words.keys[words.form[places]])
    doubtful = words.rules.doubtful_plural_endings
    return {
        at: tokens.docs[doc].vocab.strings[hashed]
        for at, doc, hashed, key in zip(*(column.tolist() for column in columns), strict=True)
        if not key.endswith(doubtful)
    }
