"""Candidates that are n-grams, as SGRank, KP-Miner, YAKE and TF-IDF each define them."""

from dataclasses import dataclass

import numpy as np

from spacy_keygames.util.arrays import shifted
from spacy_keygames.util.settings import FLAG, Settings, one_of, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind, Tag, is_noun, is_noun_or_adjective

from .base import Candidates
from .names import inner_words, name_words, opens_another_phrase, without_cut_names
from .runs import can_close, linked_spans, ngrams

# For each value of SGRank's setting `verbs`, the tags that it allows beside nouns and adjectives.
_VERB_TAGS = {
    "none": (),
    "modifiers": (Tag.MODIFIER,),
    "participles": (Tag.MODIFIER, Tag.PARTICIPLE),
    "all": (Tag.MODIFIER, Tag.PARTICIPLE, Tag.VERB),
}


@dataclass
class NGrams(Settings):
    """Every n-gram with no punctuation or stop word; with `inner_stop_words`, none at its ends."""

    max_length: int = setting(3, whole(1))
    inner_stop_words: bool = setting(False, FLAG)

    def __call__(self, words: Words) -> Candidates:
        member = words.is_content | words.is_inner_link
        if self.inner_stop_words:
            member |= words.kind == Kind.STOP
        spans = ngrams(words, member, words.is_content, can_close(words), self.max_length)
        return Candidates.group(words, *spans)


@dataclass
class SGRankCandidates(Settings):
    """Stage 1 of SGRank (Danesh, Sumner and Martin 2015, section 3.1)."""

    max_length: int = setting(6, whole(1))
    verbs: str = setting("modifiers", one_of(*_VERB_TAGS))
    noun_head: bool = setting(True, FLAG)
    medium_document: int = setting(1500, whole(0))
    medium_min_count: int = setting(2, whole(1))
    long_document: int = setting(4000, whole(0))
    long_min_count: int = setting(3, whole(1))

    def __call__(self, words: Words) -> Candidates:
        allowed = is_noun_or_adjective(words.tag)
        for tag in _VERB_TAGS[self.verbs]:
            allowed |= words.tag == tag
        opens, closes = allowed & ~words.has(Flag.CALENDAR), can_close(words)
        member = opens | inner_words(words)
        if self.noun_head and words.rules.adjectives_follow:
            opens = is_noun(words.tag)
        elif self.noun_head:
            closes &= is_noun(words.tag)
        in_name = name_words(words)
        closes |= in_name & ~words.has(Flag.LETTER)
        member |= in_name
        links = member & shifted(member & ~opens_another_phrase(words), 1)
        spans = linked_spans(words, links, (opens | in_name) & member, closes, self.max_length)
        return without_cut_names(self.frequent(Candidates.group(words, *spans)))

    def frequent(self, candidates: Candidates) -> Candidates:
        length = candidates.words.doc_length
        fewest = np.where(length >= self.medium_document, self.medium_min_count, 1)
        fewest[length > self.long_document] = self.long_min_count
        return candidates.subset(candidates.count >= fewest[candidates.doc])


@dataclass
class KPMinerCandidates(Settings):
    """Frequent, early n-grams that somewhere stand on their own (El-Beltagy and Rafea 2009)."""

    max_length: int = setting(5, whole(1))
    min_count: int = setting(3, whole(1))
    cutoff: int = setting(400, whole(1))
    # The least count falls by one for each so many words that a short text lacks.
    words_per_count: int = setting(500, whole(1))

    def __call__(self, words: Words) -> Candidates:
        candidates = NGrams(self.max_length)(words)
        alone = ~words.is_content[candidates.start - 1] & ~words.is_content[candidates.end]
        fewest = np.minimum(1 + words.doc_length // self.words_per_count, self.min_count)
        return candidates.subset(
            (candidates.count >= fewest[candidates.doc])
            & (candidates.first_position < self.cutoff)
            & (candidates.total(alone) > 0)
        )
