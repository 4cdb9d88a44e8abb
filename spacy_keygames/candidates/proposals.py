"""Proposes every span that could be a noun phrase, by the tagger or by the text's own habits.

Only the user's own stop words are barred. The thresholds are low, and the boundary model then
judges what they let in.
"""

import numpy as np

from spacy_keygames.util.arrays import Ints, Mask, bounds_of, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Kind, Tag, is_word_or_clitic

from .runs import can_close, linked_spans

# The least that the tagger must give a word's being in a phrase, being joined to the next, being
# a noun, and being a phrase's very edge.
PLAUSIBLE_MEMBER, PLAUSIBLE_JOIN, PLAUSIBLE_HEAD, PLAUSIBLE_EDGE = 0.08, 0.05, 0.15, 0.2
PLAUSIBLE_COMPLEMENT = 0.3
# Words that keep recurring together may end in one that is hardly ever a noun.
POSSIBLE_HEAD = 0.01
LIKELY = 0.5
# Only what looks like a whole phrase may have more pieces than this.
LONGEST_PART = 5
# Two words stick together if they recur so, in this share of the uses of the rarer.
STICKY_SHARE = 0.5
# How many articles and adverbs may stand between a negation and what it denies.
_NEGATION_REACH = 3


def sticky_links(words: Words) -> Mask:
    """Whether each piece and the next keep recurring together: "return on", "on investment"."""
    if "sticky" not in words.notes:
        is_function_word = (
            is_word_or_clitic(words.kind) | words.has(Flag.LINK)
        ) & ~words.is_content
        uses = np.where(is_function_word, np.int32(len(words)), words.frequency)
        uses_of_rarer = np.minimum(uses, shifted(uses, 1))
        at = (uses_of_rarer > 1).nonzero()[0]
        together, rarer = words.repeats(at, at + 2), uses_of_rarer[at]
        sticky = np.zeros(len(words), bool)
        sticky[at] = (together > 1) & ((together >= STICKY_SHARE * rarer) | (rarer == len(words)))
        words.notes["sticky"] = sticky
    return words.notes["sticky"]


def proposed_spans(words: Words, longest: int) -> tuple[Ints, Ints]:
    tagged, is_content = words.tagged, words.is_content
    allowed = ~_denied(words) & ~words.has(Flag.BARRED)
    is_word = is_word_or_clitic(words.kind)
    member = (tagged.inside > np.where(is_word, PLAUSIBLE_MEMBER, PLAUSIBLE_EDGE)) & allowed
    member &= (words.kind != Kind.END) | (tagged.inside > LIKELY) & (words.facts["length"] == 1)
    member |= is_content & words.has(Flag.SYMBOL | Flag.DIGIT) & allowed
    joined = (tagged.joins > PLAUSIBLE_JOIN) & member & shifted(member, 1)
    at_start = tagged.inside - shifted(tagged.joins, -1) > PLAUSIBLE_EDGE
    at_end = tagged.inside - tagged.joins > PLAUSIBLE_EDGE
    may_open = is_word & (words.kind != Kind.CLITIC) & allowed
    is_nominal = tagged.nominal > PLAUSIBLE_HEAD
    if words.rules.adjectives_follow:
        may_be_first, may_be_last = is_content & is_nominal, can_close(words)
    else:
        may_be_first, may_be_last = is_content, can_close(words) & is_nominal
    opens = member & may_open & (may_be_first | at_start)
    closes = member & (may_be_last | (at_end & is_word))

    # Any two phrases may make one with "of", and any words may if they keep recurring together.
    is_of = words.has(Flag.LINK) & shifted(closes, -1) & shifted(opens, 1)
    by_of = is_of | shifted(is_of, 1)
    if tagged.extends is not None:
        may_be_inner = is_word & allowed
        by_of |= (tagged.extends > PLAUSIBLE_COMPLEMENT) & may_be_inner & shifted(may_be_inner, 1)
    sticky = sticky_links(words) & allowed & shifted(allowed, 1)
    opens_habit = sticky & may_open & ~words.has(Flag.ARTICLE | Flag.LINK)
    closes_habit = shifted(sticky, -1) & (member | (is_content & (tagged.nominal > POSSIBLE_HEAD)))
    start, end = linked_spans(
        words,
        (joined | by_of | sticky) & ~_before_echo(words),
        opens | opens_habit,
        closes | closes_habit,
        longest,
    )

    last, size = end - 1, end - start

    def links_without(linked: Mask) -> Ints:
        before = bounds_of(~linked)
        return before[last] - before[start]

    breaks = links_without(joined)
    is_tagged = opens[start] & closes[last] & (links_without(joined | by_of) == 0)
    is_tagged &= breaks <= words.rules.most_breaks
    is_tagged &= (size <= LONGEST_PART) | (at_start[start] & at_end[last] & (breaks == 0))
    is_habit = (size > 1) & (links_without(sticky | joined) == 0) & ~is_tagged
    is_habit[is_habit] = _recurs(words, start, end, is_habit, is_tagged)
    kept = (is_tagged | is_habit) & ((size > 1) | (words.kind[start] != Kind.NUMBER))
    return start[kept], end[kept]


def _recurs(words: Words, start: Ints, end: Ints, asked: Mask, others: Mask) -> Mask:
    """Whether each asked span has a twin, among those or among the others."""
    pool = asked | (others & (end - start > 1) & sticky_links(words)[start])
    return (words.repeats(start[pool], end[pool]) > 1)[asked[pool]]


def _before_echo(words: Words) -> Mask:
    """Where speech says a word or two over again: "dry leaves dry leaves", but not "Bora Bora"."""
    key = words.key_facts["key"]
    recurs_in_two = key == shifted(key, 2)
    is_echoed = (key == shifted(key, 1)) | (recurs_in_two & shifted(recurs_in_two, -1))
    return is_echoed & ~shifted(words.has(Flag.CASE), 1)


def _denied(words: Words) -> Mask:
    """The descriptions that follow a negation: "not the best place"."""
    denied = np.zeros(len(words), bool)
    tagged = words.tagged
    for negation in words.has(Flag.NEGATION).nonzero()[0].tolist():
        before, after = words.keys[words.form[[negation - 1, negation + 1]]]
        if before in words.rules.idle_negation_openers or after in words.rules.widening_adverbs:
            continue
        start = negation + 1
        while start - negation <= _NEGATION_REACH and (
            words.flags[start] & Flag.ARTICLE or tagged.shares[Tag.ADV, start] > LIKELY
        ):
            start += 1
        if tagged.shares[Tag.ADJ, start] > LIKELY and tagged.name[start] < LIKELY:
            end = start
            while tagged.joins[end] > LIKELY and end - start < LONGEST_PART:
                end += 1
            denied[start : end + 1] = True
    return denied
