"""Decides which phrases are topics, and what to call them."""

from collections import Counter, defaultdict

import numpy as np

from spacy_keygames.util.arrays import Mask, group_max, ratio

from .index import Index

# A topic is a keyphrase in this share of the documents that mention it. "Paper" hardly ever is.
KEYPHRASE_SHARE = 0.2
# Long texts mention much that they do not list, so there a topic need only beat the usual share.
TIMES_THE_USUAL_SHARE = 2
# What is usual is judged on the best phrases, so that leaving out rare ones does not change it.
USUAL_AMONG = 20_000
# Or it is a term that is nearly always inside one keyphrase or another, as "bandit" is.
INSIDE_SHARE = 0.8
FEWEST_INSIDE = 5
# A word that seldom ends a phrase, such as "stochastic", only describes others.
CLOSING_SHARE = 0.25
# A phrase is only a piece of a longer one that has this share of its documents.
DOMINANT_SHARE = 0.6
MOST_VARIANTS = 10


def are_keyphrases(index: Index, leniency: float = 1) -> Mask:
    """Whether each phrase is a keyphrase in enough of the documents that mention it."""
    usual = index.best[:USUAL_AMONG]
    usual_score = ratio(index.own_score[usual].sum(), index.listed[usual].sum())
    # As many keyphrases of the usual score as its own scores add up to.
    listings = ratio(index.own_score, usual_score) if usual_score else index.listed
    usual_share = ratio(index.listed[usual].sum(), index.documents[usual].sum())
    least_share = min(KEYPHRASE_SHARE, TIMES_THE_USUAL_SHARE * float(usual_share))
    return (index.listed > 0) & (leniency * listings >= least_share * index.documents)


def are_topics(index: Index) -> Mask:
    if index.has_labels:
        # The user has chosen them.
        return np.ones(index.size, bool)
    largest_narrower = group_max(index.documents[index.outer], index.inner, index.size)
    is_shared_part = (
        (index.term_votes > 0)
        & (index.closing_uses >= CLOSING_SHARE * index.uses)
        & (index.credited >= INSIDE_SHARE * index.documents)
        & (index.credited >= FEWEST_INSIDE)
        & (largest_narrower < DOMINANT_SHARE * index.documents)
    )
    return are_keyphrases(index) | is_shared_part


def key_of(index: Index, phrase: int) -> tuple[bool, str]:
    """Its commonest key, and whether that is an acronym's. A long form comes first."""
    is_acronym, key, _ = min(index.keys[phrase], key=lambda own: (own[0], -own[2], own[1]))
    return is_acronym, key


def variants_of(index: Index, phrase: int) -> list[str]:
    """Its spellings, the commonest first, each in its commonest case. The first is its name."""
    named_by_acronym, key = key_of(index, phrase)
    casings: dict[str, Counter[str]] = defaultdict(Counter)
    names = set()
    for is_acronym, text, uses in index.texts[phrase]:
        casings[text.casefold()][text] += uses
        if is_acronym == named_by_acronym:
            names.add(text.casefold())
    order = sorted(casings, key=lambda plain: (-casings[plain].total(), plain))
    order.insert(0, order.pop(next((at for at, plain in enumerate(order) if plain in names), 0)))
    variants = [_usual_case(casings[plain]) for plain in order]
    if index.has_labels:
        variants = [key, *(text for text in variants if text.casefold() != key.casefold())]
    return variants[:MOST_VARIANTS]


def spellings_to_match(index: Index, phrase: int) -> list[str]:
    """Its variants. A vocabulary takes capitals strictly, so "tv" must stand beside "TV"."""
    variants = variants_of(index, phrase)
    seen = {text for _, text, _ in index.texts[phrase]}
    return variants + [text.lower() for text in variants if text.isupper() and text.lower() in seen]


def _usual_case(uses: Counter[str]) -> str:
    """Titles and the starts of sentences add capitals, so a use without them counts double."""
    return max(uses, key=lambda text: (uses[text] * (1 + text.islower()), text))
