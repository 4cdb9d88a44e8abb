"""pke+ candidates: cleaned noun chunks (Saxena, Mangal and Jain 2020, section 5.1)."""

from dataclasses import dataclass

import numpy as np

from spacy_keygames.util.arrays import Mask, shifted
from spacy_keygames.util.settings import FLAG, Settings, one_of, setting, whole
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Tag, fits_noun_phrase, is_noun, is_noun_or_adjective

from .base import Candidates
from .names import inner_words, name_words, opens_another_phrase
from .runs import can_close, trimmed_runs
from .spellings import merge_spellings

# A common noun stands alone this often before it is a candidate.
REPEATED = 2
# Four uses in a million words. Commoner nouns, such as "method", cost F1 on dev data.
RARE_ZIPF = 3.6


@dataclass
class PkeCandidates(Settings):
    single_words: str = setting("rare", one_of("names", "rare", "repeated", "all"))
    drop_generic: bool = setting(True, FLAG)
    within_chunks: bool = setting(False, FLAG)
    max_length: int = setting(6, whole(1))

    def __call__(self, words: Words) -> Candidates:
        in_name = name_words(words)
        member = fits_noun_phrase(words.tag) & ~words.has(Flag.CALENDAR)
        cuts = None
        if words.tokens and words.rules.trusts_noun_chunks:
            chunk = words.tokens.noun_chunk
            previous = shifted(chunk, -1)
            cuts = (chunk != previous) & (chunk > 0) & (previous > 0)
            if self.within_chunks:
                member &= chunk != 0
        opens = member & ~words.has(Flag.GENERIC) if self.drop_generic else member
        candidates = noun_phrases(words, member | in_name, opens | in_name, self.max_length, cuts)
        kept = (candidates.size > 1) | self._may_stand_alone(candidates)
        if self.single_words != "names":
            # A text with nothing else, such as a short message, keeps its single nouns.
            kept |= np.bincount(candidates.doc, kept)[candidates.doc] == 0
        return candidates.subset(kept)

    def _may_stand_alone(self, candidates: Candidates) -> Mask:
        words = candidates.words
        if self.single_words == "all":
            return np.ones(len(candidates), bool)
        tag = words.tag[candidates.start]
        named = candidates.total((tag == Tag.PROPN) | (tag == Tag.X)) * 2 >= candidates.count
        if self.single_words == "names":
            return named
        # Outside English, common nouns too are worth their place.
        repeated = candidates.count >= REPEATED
        if self.single_words == "rare" and words.lexicon.has_traits:
            repeated &= words.facts["zipf"][candidates.left] < RARE_ZIPF
        return named | repeated


@dataclass
class NounRuns(Settings):
    """The longest sequences of nouns and adjectives, as most graph methods take them."""

    max_length: int = setting(8, whole(1))

    def __call__(self, words: Words) -> Candidates:
        member = is_noun_or_adjective(words.tag) | name_words(words)
        return noun_phrases(words, member, member, self.max_length)


def noun_phrases(
    words: Words, member: Mask, opens: Mask, longest: int, cuts: Mask | None = None
) -> Candidates:
    """The runs of `member`, trimmed so that a noun stands at the end where the head belongs."""
    closes = can_close(words) & member
    if words.rules.adjectives_follow:
        opens = opens & is_noun(words.tag)
    else:
        closes &= is_noun(words.tag)
    closes |= name_words(words) & member & ~words.has(Flag.LETTER)
    cuts = opens_another_phrase(words) | (False if cuts is None else cuts)
    start, end = trimmed_runs(member | inner_words(words), opens, closes, longest, cuts)
    return merge_spellings(Candidates.group(words, start, end))
