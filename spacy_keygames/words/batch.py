"""A batch of texts as flat arrays, with an item for every word and mark."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Mask, bounds_of, first_of_kind, shifted
from . import tags
from .forms import Form
from .keys import SpanHasher, spell_key, within_document
from .kinds import Flag, Kind
from .languages import LanguageRules, rules_for
from .tokens import Tokens

LONGEST_TITLE = 40


@dataclass(eq=False)
class Words:
    """Arrays are (items,) unless noted. Two END items close each text, so that looking up to
    two places to either side never sees another text."""

    lang: str
    # (texts + 1,): text i holds the items bounds[i]:bounds[i + 1].
    bounds: Ints
    doc: Ints
    start_char: Ints
    end_char: Ints
    kind: Ints
    flags: Ints
    facts: NDArray[Any]
    # Rows of `forms` for each item's spelling, and for its key; they differ by a lemma.
    forms: list[Form]
    form: Ints
    key_form: Ints
    key_facts: NDArray[Any]
    # None when the texts did not come as Docs.
    tokens: Tokens | None

    def __len__(self) -> int:
        return len(self.kind)

    @property
    def n_docs(self) -> int:
        return len(self.bounds) - 1

    @property
    def rules(self) -> LanguageRules:
        return rules_for(self.lang)

    def has(self, flag: int) -> Mask:
        return (self.flags & flag).astype(bool)

    @cached_property
    def is_content(self) -> Mask:
        return self.kind == Kind.WORD

    @cached_property
    def words_before(self) -> Ints:
        """(items + 1,): how many words precede each item in the batch, marks not counted."""
        return bounds_of(self.facts["size"] * (self.kind <= Kind.NUMBER))

    @cached_property
    def position(self) -> Ints:
        """Each item's place among the words of its text, from 0."""
        return self.words_before[:-1] - self.words_before[self.bounds][self.doc]

    @cached_property
    def doc_length(self) -> Ints:
        """(texts,): the number of words."""
        edges = self.words_before[self.bounds]
        return edges[1:] - edges[:-1]

    @cached_property
    def sentence(self) -> Ints:
        """Each item's sentence in its text, from 0. A heading or list item counts as one."""
        places = (self.kind <= Kind.NUMBER).nonzero()[0]
        ends = (self.kind == Kind.END).cumsum()[places]
        opens = np.zeros(len(self), np.intp)
        opens[places[1:]] = ends[1:] != ends[:-1]
        opens[places[:1]] = 1
        opened = bounds_of(opens)
        return np.maximum(opened[1:] - opened[self.bounds][self.doc] - 1, 0)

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
        """For a content word, the first item of its text with the same key; others, themselves."""
        first = np.arange(len(self))
        content = self.is_content.nonzero()[0]
        keys = within_document(self.key_facts["key"][content], self.doc[content])
        first[content] = content[first_of_kind(keys)]
        return first

    @cached_property
    def frequency(self) -> Ints:
        """How often each content word's key occurs in its text."""
        return np.bincount(self.first_use)[self.first_use]

    @cached_property
    def is_joint(self) -> Mask:
        """The "'s" of "Crohn's disease" and the "de" of "aceite de oliva": inside a fixed term."""
        joint = self.kind == Kind.CLITIC
        if self.lang != "en":
            joint = self.has(Flag.LINK)
        at = joint.nonzero()[0]
        at = at[self.is_content[at - 1] & self.is_content[at + 1]]
        joint[:] = False
        if len(at):
            first = first_of_kind(within_document(self.span_key(at - 1, at + 2), self.doc[at]))
            uses = np.bincount(first)[first]
            if self.lang == "en":
                is_name = self.has(Flag.CASE)[at - 1] | ~self.has(Flag.DICTIONARY_NOUN)[at - 1]
                stands_alone = ~self.is_content[at - 2] | ~self.has(Flag.CASE)[at - 2]
                fixed = (uses > 1) | (is_name & stands_alone)
                joint[at] = fixed & (2 * uses >= self.frequency[at - 1])
            else:
                rarer = np.minimum(self.frequency[at - 1], self.frequency[at + 1])
                joint[at] = (uses > 1) & (2 * uses >= rarer)
        return joint

    @cached_property
    def traits(self) -> Floats:
        """(items, traits): the English lexicon's row for each item, and its shape."""
        return tags.word_traits(self)

    @cached_property
    def tag_shares(self) -> Floats:
        """(items, tags): the shipped English tagger's probabilities."""
        return tags.english_tag_shares(self)

    @cached_property
    def tag(self) -> Ints:
        """The pipeline's part of speech where it gives one, else our own."""
        return tags.best_tags(self)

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
        """The items that (text, start_char, end_char) spans of the Docs touch."""
        assert self.tokens is not None
        return self.tokens.words_under(*np.array(spans, np.intp).reshape(-1, 3).T)

    def text_of(self, start: int, end: int) -> str:
        return "".join([self.forms[row].text for row in self.form[start:end].tolist()]).lstrip()

    def key_of(self, start: int, end: int) -> str:
        return spell_key([self.forms[row].key for row in self.key_form[start:end].tolist()])

    def is_name(self) -> Mask:
        """Capitalised where a sentence does not call for it."""
        return self.has(Flag.UPPER | Flag.INNER_CAPITAL) | (
            self.has(Flag.CAPITAL) & ~self.opens_sentence
        )
