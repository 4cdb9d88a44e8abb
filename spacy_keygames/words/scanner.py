"""Reads texts, or Docs, into a batch of words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

import numpy as np
from spacy import attrs, symbols
from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_keygames.util.arrays import Ints, bounds_of, shifted
from spacy_keygames.util.cache import WordCache, WordStore

from .batch import Words
from .forms import FormReader
from .kinds import Flag, Kind
from .languages import language_code
from .layout import unwrap
from .markup import see_through
from .pieces import piece_pattern
from .resources import Resources, shipped_resources
from .segments import SEGMENTED, segment
from .terms import eponym_endings, settle_labels
from .tokens import Tokens

# Plain texts, or Docs with whatever the pipeline has found.
Batch = Sequence[str] | Sequence[Doc]
CACHED_PIECES = 200_000
# Above this share of words in capitals, case says nothing about a word.
SHOUTED_SHARE = 0.6
_CLOSE = ("", "")


class Scanner:
    def __init__(self, lang: str, stop_words: frozenset[str], resources: Resources) -> None:
        self.lang = lang
        self._forms = FormReader(lang, stop_words, resources)
        self._resources = resources
        self._cache = WordCache(self._forms, CACHED_PIECES)
        self._pattern = piece_pattern(lang)

    def scan(self, batch: Batch, join_designators: bool = True) -> Words:
        tokens = Tokens(cast(Sequence[Doc], batch)) if batch and isinstance(batch[0], Doc) else None
        texts = tokens.texts() if tokens else cast(Sequence[str], batch)
        pieces: list[str] = []
        edges = [0]
        for index, text in enumerate(texts):
            repaired = unwrap(see_through(text), self._forms.is_known_word)
            # Letting go of the GIL at each match costs more than it frees.
            cut = self._pattern.findall(repaired, concurrent=False)
            if self.lang in SEGMENTED:
                cut = segment(cut, self.lang, tokens.docs[index] if tokens else None)
            pieces += cut
            pieces += _CLOSE
            edges.append(len(pieces))
        store = self._cache.current()
        rows = store.rows(pieces)
        bounds = np.array(edges)
        doc = np.arange(len(texts)).repeat(bounds[1:] - bounds[:-1])
        facts = store.columns["facts"].take(rows)

        labels, citations = settle_labels(facts, doc, rows, store.columns["keys"])
        if citations:
            facts["kind"][citations] = Kind.NOISE
        if join_designators and self.lang == "en":
            # "Vitamin D's" has two endings, and takes only the first.
            labels += set(eponym_endings(facts, doc)).difference(at + 1 for at in labels)
        if labels and join_designators:
            heads = np.array(labels) - 1
            rows[heads] = store.rows([pieces[at - 1] + pieces[at] for at in labels])
            facts[heads] = store.columns["facts"].take(rows[heads])
            kept = np.delete(np.arange(len(rows)), labels)
            rows, doc, facts = rows[kept], doc[kept], facts.take(kept)
            bounds = kept.searchsorted(bounds)

        edge = bounds_of(facts["length"])
        origin = edge[bounds]
        start, end, base = edge[:-1] + facts["gap"], edge[1:], origin[doc]
        words = Words(
            lang=self.lang,
            resources=self._resources,
            bounds=bounds,
            doc=doc,
            start_char=start - base,
            end_char=end - base,
            kind=facts["kind"].copy(),
            flags=facts["flags"].copy(),
            facts=facts,
            texts=store.columns["texts"],
            keys=store.columns["keys"],
            form=rows,
            key_form=rows,
            key_facts=facts,
            tokens=tokens,
        )
        _settle_capitals(words)
        if tokens is None:
            return words
        tokens.align(origin, start, end)
        return _with_pipeline_facts(words, tokens, store)


@lru_cache(maxsize=8)
def scanner_for(lang: str, stop_words: frozenset[str], resources: Resources) -> Scanner:
    return Scanner(lang, stop_words, resources)


def default_scanner(lang: str) -> Scanner:
    language = get_lang_class(lang)
    code = language_code(language)
    return scanner_for(code, frozenset(language.Defaults.stop_words), shipped_resources(code))


def _settle_capitals(words: Words) -> None:
    """Forgets the case of shouted words, and frees "US" and "WHO" where it is not shouted."""
    upper = words.has(Flag.UPPER)
    if not upper.any():
        return
    three = upper & shifted(upper, 1) & shifted(upper, -1)
    share = np.bincount(words.doc, upper, words.n_docs) / np.maximum(words.doc_length, 3)
    shouted = three | shifted(three, 1) | shifted(three, -1) | (share > SHOUTED_SHARE)[words.doc]
    words.flags[shouted] &= ~Flag.CASE
    words.kind[upper & ~shouted & words.has(Flag.ACRONYM_TOO)] = Kind.WORD


def _with_pipeline_facts(words: Words, tokens: Tokens, store: WordStore) -> Words:
    marked_by_user = (
        tokens.same_span & (tokens.attribute(attrs.IS_STOP) > 0) & ~words.has(Flag.STOP_LISTED)
    )
    words.kind[marked_by_user & (words.kind == Kind.WORD)] = Kind.STOP
    if not tokens.annotated("LEMMA").any():
        return words
    lemma = tokens.attribute(attrs.LEMMA)
    usable = tokens.same_span & (words.kind == Kind.WORD) & (lemma != 0)
    usable &= lemma != tokens.attribute(attrs.ORTH)
    if words.lang == "en":
        # Taggers waver on "learning" and "analytics", and a key must not.
        usable &= (tokens.attribute(attrs.POS) == symbols.NOUN) & ~words.has(Flag.PLURAL)
    places = [
        (at, tokens.docs[doc].vocab.strings[hashed])
        for at, doc, hashed in zip(
            usable.nonzero()[0].tolist(),
            words.doc[usable].tolist(),
            lemma[usable].tolist(),
            strict=True,
        )
        if not (words.lang == "en" and words.keys[words.form[at]].endswith(("s", "a")))
    ]
    return _with_lemmas(words, store, places) if places else words


def _with_lemmas(words: Words, store: WordStore, lemmas: list[tuple[int, str]]) -> Words:
    key_form: Ints = words.form.copy()
    places = np.array([at for at, _ in lemmas])
    rows = store.rows([lemma for _, lemma in lemmas])
    is_word = store.columns["facts"]["kind"][rows] == Kind.WORD
    key_form[places[is_word]] = rows[is_word]
    return replace(
        words,
        keys=store.columns["keys"],
        key_form=key_form,
        key_facts=store.columns["facts"].take(key_form),
    )
