"""Turns texts, or Docs, into a batch of words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

import numpy as np
from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_keygames.util.arrays import Ints, bounds_of
from spacy_keygames.util.cache import WordCache

from .annotations import mark_pipeline_stop_words, with_pipeline_lemmas
from .batch import Words
from .capitals import settle_capitals
from .citations import cited_authors, cross_references
from .cutting import cutter_for
from .designators import bound_designators
from .draft import Draft
from .facts import FactColumns
from .foreign import bar_foreign_stop_words
from .forms import FormDescriber
from .frame import Frame
from .initials import initial_stops
from .kinds import Flag, Kind, has
from .languages import language_code, rules_for, spacy_code
from .latex import without_latex
from .layout import unwrap
from .markup import see_through
from .resources import Resources, shipped_resources
from .running_heads import without_running_heads
from .segments import segmenter_for
from .tokens import Tokens

# Plain texts, or Docs with whatever the pipeline has found.
Batch = Sequence[str] | Sequence[Doc]
CACHED_PIECES = 200_000
# An empty piece is an END, and two close each text.
_CLOSING_PIECES = ("", "")


class Scanner:
    def __init__(self, lang: str, stop_words: frozenset[str], resources: Resources) -> None:
        self.lang = lang
        self._resources = resources
        self._frame = Frame(rules_for(lang))
        self._forms = FormDescriber(lang, stop_words, resources)
        self._cache = WordCache(self._forms, CACHED_PIECES)
        self._segment = segmenter_for(lang, resources)
        self._cutter = cutter_for(lang)

    def scan(self, batch: Batch, join_designators: bool = True) -> Words:
        """With `join_designators`, "vitamin D" is one piece."""
        tokens = Tokens(cast(Sequence[Doc], batch)) if batch and isinstance(batch[0], Doc) else None
        texts = tokens.texts() if tokens else cast(Sequence[str], batch)
        pieces, bounds = self._cut(texts, tokens)
        draft = Draft.of(self._cache.current(), pieces, bounds)
        designators = self._settle_designators(draft)
        self._join_endings(draft, pieces, designators if join_designators else [])
        words = self._finish(draft, tokens)
        settle_capitals(words)
        bar_foreign_stop_words(words)
        if tokens is None:
            return words
        mark_pipeline_stop_words(words, tokens)
        return with_pipeline_lemmas(words, tokens, draft.store)

    def _repair(self, text: str) -> str:
        prose = without_running_heads(self._frame.remove(without_latex(text)))
        return unwrap(see_through(prose), self._forms.is_known_word, self._forms.is_name)

    def _cut(self, texts: Sequence[str], tokens: Tokens | None) -> tuple[list[str], Ints]:
        """The pieces of all the texts, and the bounds of each text among them."""
        cut_texts = [self._cutter(self._repair(text)) for text in texts]
        if self._segment is not None:
            cut_texts = self._segment(cut_texts, tokens.docs if tokens else ())
        pieces: list[str] = []
        bounds = [0]
        for own in cut_texts:
            pieces += own
            pieces += _CLOSING_PIECES
            bounds.append(len(pieces))
        return pieces, np.array(bounds)

    def _settle_designators(self, draft: Draft) -> list[int]:
        """Marks citations as noise, and returns the designators that complete a term."""
        marked = draft.after_a_word(Flag.DESIGNATOR | Flag.AL)
        if not len(marked):
            return []
        is_al = has(draft.flags[marked], Flag.AL)
        designators = marked[~is_al]
        bound = bound_designators(draft, designators)
        citations = cited_authors(draft, marked[is_al]) + cross_references(draft, designators)
        if citations:
            draft.kind[citations] = Kind.NOISE
        return bound

    def _join_endings(self, draft: Draft, pieces: list[str], designators: list[int]) -> None:
        """Joins each initial's full stop, and each designator, to the piece before it."""
        stops = initial_stops(draft, pieces)
        endings = [*stops, *set(designators).difference(at - 1 for at in stops)]
        if endings:
            draft.join(endings, [pieces[at - 1] + pieces[at] for at in endings])

    def _finish(self, draft: Draft, tokens: Tokens | None) -> Words:
        """Works out where each piece stands, in its text and among the tokens."""
        facts = FactColumns(draft.store, draft.form)
        # Offsets into the texts laid end to end.
        edges = bounds_of(facts["length"], np.int32)
        text_start, start, end = edges[draft.bounds], edges[:-1] + facts["gap"], edges[1:]
        if tokens is not None:
            tokens.align(text_start, start, end)
        own_text_start = text_start[draft.doc]
        return Words(
            lang=self.lang,
            resources=self._resources,
            bounds=draft.bounds,
            doc=draft.doc,
            start_char=start - own_text_start,
            end_char=end - own_text_start,
            kind=draft.kind,
            flags=draft.flags,
            facts=facts,
            texts=draft.store.columns["texts"],
            keys=draft.store.columns["keys"],
            spellings=draft.store.columns["spellings"],
            form=draft.form,
            key_form=draft.form,
            key_facts=facts,
            tokens=tokens,
        )


@lru_cache(maxsize=8)
def scanner_for(lang: str, stop_words: frozenset[str], resources: Resources) -> Scanner:
    return Scanner(lang, stop_words, resources)


def default_scanner(lang: str) -> Scanner:
    language = get_lang_class(spacy_code(lang))
    code = language_code(language)
    return scanner_for(code, frozenset(language.Defaults.stop_words), shipped_resources(code))
