"""A batch of texts as flat arrays, with a place for each piece: a word, a mark or some noise."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_keygames.util.arrays import (
    Floats,
    Ints,
    Mask,
    bounds_of,
    changes,
    expand,
    first_of_kind,
    shifted,
    sigmoid,
)
from spacy_keygames.util.cache import Columns

from . import tagging
from .keys import SpanHasher, spell_key, within_document
from .kinds import Flag, Kind, counts_as_word
from .languages import LanguageRules, rules_for
from .lexicon import STEPS, Lexicon
from .resources import Resources
from .shown_keys import kept_plurals
from .tags import Tagged, Tagger
from .tokens import Tokens

LONGEST_TITLE = 40
# A repeated pair with a link is a term if it is this share of the uses of its rarer word.
LINKED_SHARE = 0.5
_EVERYDAY_PRIOR, _SCHOLARLY_MIDDLE, _SCHOLARLY_SLOPE = 2, 0.02, 30


@dataclass(eq=False)
class Words:
    """Arrays are (pieces,) unless noted. Two END pieces close each text, so that looking up to
    two places to either side never sees another text."""

    lang: str
    resources: Resources
    # (texts + 1,): text i holds the pieces bounds[i]:bounds[i + 1].
    bounds: Ints
    doc: Ints
    start_char: Ints
    end_char: Ints
    kind: Ints
    flags: Ints
    # An array for each of the `Facts`. Those know less of the context than the two above.
    facts: Columns
    # The text, the key and the inflected key of every known form, and each piece's rows in
    # them. The two rows differ where the pipeline gave a lemma.
    texts: NDArray[Any]
    keys: NDArray[Any]
    spellings: NDArray[Any]
    form: Ints
    key_form: Ints
    key_facts: Columns
    # None when the texts did not come as Docs.
    tokens: Tokens | None
    # What one step has worked out for this batch, and a later one needs again.
    notes: dict[Hashable, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.kind)

    @cached_property
    def n_docs(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def rules(self) -> LanguageRules:
        return rules_for(self.lang)

    def has(self, flag: int) -> Mask:
        """Which pieces have this flag, or any of several."""
        return (self.flags & flag).astype(bool)

    @cached_property
    def is_content(self) -> Mask:
        return self.kind == Kind.WORD

    @cached_property
    def is_closing(self) -> Mask:
        """The two empty pieces at the end of each text."""
        return self.facts["length"] == 0

    @cached_property
    def words_before(self) -> Ints:
        """(pieces + 1,): how many words precede each piece in the batch, marks not counted."""
        return bounds_of(self.facts["size"] * counts_as_word(self.kind), np.int32)

    @cached_property
    def position(self) -> Ints:
        """Each piece's place among the words of its text, from 0."""
        return self.words_before[:-1] - self.words_before[self.bounds][self.doc]

    @cached_property
    def doc_length(self) -> Ints:
        """(texts,): the number of words."""
        edges = self.words_before[self.bounds]
        return edges[1:] - edges[:-1]

    @cached_property
    def sentence(self) -> Ints:
        """Each piece's sentence in its text, from 0. A heading or bullet point counts as one."""
        # A sentence closes at the first END after a word.
        counted = np.maximum.accumulate(self.words_before[:-1] * (self.kind == Kind.END))
        closed = bounds_of(changes(counted) & (counted > 0), np.int32)
        return closed[:-1] - closed[self.bounds][self.doc]

    @cached_property
    def in_title(self) -> Mask:
        """`doc.spans["title"]` where it is set, else the opening heading or first sentence."""
        title = (self.sentence == 0) & (self.position < LONGEST_TITLE)
        for index, doc in enumerate(self.tokens.docs if self.tokens else ()):
            if doc.spans.get("title"):
                title[self.bounds[index] : self.bounds[index + 1]] = False
                spans = [(index, span.start_char, span.end_char) for span in doc.spans["title"]]
                for start, end in zip(*self.under(spans), strict=True):
                    title[start:end] = True
        return title

    @cached_property
    def opens_sentence(self) -> Mask:
        return shifted(self.kind, -1) == Kind.END

    @cached_property
    def first_use(self) -> Ints:
        """For a content word, the first piece of its text with the same key; others, themselves."""
        first = np.arange(len(self))
        content = self.is_content.nonzero()[0]
        keys = within_document(self.key_facts["key"][content], self.doc[content])
        first[content] = content[first_of_kind(keys)]
        return first

    @cached_property
    def frequency(self) -> Ints:
        """How often each content word's key occurs in its text."""
        return np.bincount(self.first_use).astype(np.int32)[self.first_use]

    @cached_property
    def is_inner_link(self) -> Mask:
        """A link inside a repeated term: the "de" of "aceite de oliva", or an "'s"."""
        inner = np.zeros(len(self), bool)
        is_link = self.has(Flag.LINK if self.rules.links_join_terms else 0)
        at = (is_link | ((self.kind == Kind.CLITIC) & self.rules.possessive_s)).nonzero()[0]
        if not len(at):
            return inner
        at = at[self.is_content[at - 1] & self.is_content[at + 1]]
        uses = self.repeats(at - 1, at + 2)
        uses_of_rarer = np.minimum(self.frequency[at - 1], self.frequency[at + 1])
        inner[at] = (uses > 1) & (uses >= LINKED_SHARE * uses_of_rarer)
        return inner

    def repeats(self, start: Ints, end: Ints) -> Ints:
        """How many of these spans each one equals within its text."""
        first = first_of_kind(within_document(self.span_key(start, end), self.doc[start]))
        return np.bincount(first)[first]

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.resources.load("lexicon", Lexicon.from_bytes)

    @cached_property
    def tagged(self) -> Tagged:
        """What the shipped tagger makes of each piece."""
        return self.resources.load("tagger", Tagger.from_bytes)(self)

    @cached_property
    def scholarly(self) -> Floats:
        """(texts,): from 0 to 1, how much each is worded as research papers are."""
        if not self.lexicon.has_traits:
            return np.full(self.n_docs, 0.5)
        leaning = self.lexicon.scholarly.take(self.facts["entry"]) * counts_as_word(self.kind)
        total = np.add.reduceat(leaning, self.bounds[:-1], dtype=np.intp) / STEPS
        # A few words are too little to go on, and count as everyday text.
        mean = (total - _EVERYDAY_PRIOR) / (self.doc_length + 1)
        return sigmoid(_SCHOLARLY_SLOPE * (mean - _SCHOLARLY_MIDDLE))

    @cached_property
    def tag(self) -> Ints:
        """The pipeline's part of speech where it gives one, else our own."""
        return tagging.best_tags(self)

    @cached_property
    def span_key(self) -> SpanHasher:
        return SpanHasher(self.key_facts["key"], self.key_facts["parts"])

    @cached_property
    def span_key_as_spelt(self) -> SpanHasher:
        """Keys that ignore the pipeline's lemmas, as those of a user's list do."""
        if self.key_form is self.form:
            return self.span_key
        return SpanHasher(self.facts["key"], self.facts["parts"])

    def under(self, spans: list[tuple[int, int, int]]) -> tuple[Ints, Ints]:
        """The pieces that (text, start_char, end_char) spans of the Docs touch."""
        assert self.tokens is not None
        return self.tokens.words_under(*np.array(spans, np.intp).reshape(-1, 3).T)

    def texts_of(self, start: Ints, end: Ints) -> list[str]:
        pieces, openings = _with_openings(start, end)
        parts = self.texts[self.form[pieces]]
        parts[openings] = "\n"
        return "".join(parts.tolist()).replace("\n ", "\n").split("\n")[1:]

    def keys_of(self, start: Ints, end: Ints) -> list[str]:
        """The keys as users see them."""
        pieces, openings = _with_openings(start, end)
        rows = self.key_form[pieces]
        parts = self.keys[rows]
        if self.rules.keys_are_singulars:
            plural = kept_plurals(self, start, end, pieces)
            parts[plural] = self.spellings[rows[plural]]
        parts[openings] = "\n"
        return list(map(str.strip, spell_key(" ".join(parts.tolist())).split("\n")[1:]))


def _with_openings(start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The pieces of all the spans, each led by a spare place; and where those places are.

    A line break there lets one `join` and one `split` make all the spans' strings.
    """
    sizes = end - start + 1
    return expand(start - 1, sizes)[0], sizes.cumsum() - sizes
