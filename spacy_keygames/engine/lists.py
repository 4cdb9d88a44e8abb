"""The user's lists, read by the same rules as the text, and what each does to candidates."""

from collections.abc import Sequence

import numpy as np
from spacy import attrs
from spacy.strings import get_string_id

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.lookup import PhraseIndex, phrase_extents
from spacy_keygames.rankers.vectors import PipelineVectors, phrase_vectors
from spacy_keygames.util.arrays import Floats, Mask, bounds_of, changes, expand, group_max, shifted
from spacy_keygames.words.batch import Words
from spacy_keygames.words.scanner import Scanner

# Phrases with a cosine under this to every seed term are not boosted by their vectors.
UNRELATED = 0.4
# The nearness of a phrase that holds a seed, before the seed's share of it is counted.
HOLDING_NEARNESS = 0.6
# The most nearness that vectors alone can give.
VECTOR_NEARNESS = 0.9
# spaCy's code for the B of IOB.
_BEGINS_ENTITY = 3


def is_listed(candidates: Candidates, index: PhraseIndex) -> Mask:
    """Whether any form of each candidate is on the list."""
    spelt = candidates.words.span_key_as_spelt(candidates.start, candidates.end)
    return (candidates.total(index.holds(spelt)) > 0) | index.holds(candidates.key)


def is_entity(candidates: Candidates, entity_types: Sequence[str]) -> Mask:
    """Whether a candidate is once exactly such an entity, or overlaps one half of the time."""
    tokens = candidates.words.tokens
    if tokens is None or any(len(doc) and not doc.has_annotation("ENT_IOB") for doc in tokens.docs):
        raise ValueError(
            "The setting 'exclude_ents' needs an entity recognizer earlier in the pipeline."
        )
    wanted = np.array([get_string_id(name) for name in entity_types], np.uint64)
    inside = np.isin(tokens.attribute(attrs.ENT_TYPE), wanted) & candidates.words.is_content
    begins = inside & (~shifted(inside, -1) | (tokens.attribute(attrs.ENT_IOB) == _BEGINS_ENTITY))
    start, end = candidates.start, candidates.end
    inside_before = bounds_of(inside)
    covered = inside_before[end] - inside_before[start]
    exact = (covered == end - start) & begins[start] & (begins[end] | ~inside[end])
    return (candidates.total(exact) > 0) | (2 * candidates.total(covered > 0) >= candidates.count)


def key_parts(words: Words, rows: np.ndarray) -> list[str]:
    return " ".join(words.keys[rows].tolist()).split()


def _parts_of_each(words: Words) -> list[tuple[str, ...]]:
    spans = zip(*phrase_extents(words), strict=True)
    return [tuple(key_parts(words, words.form[left:right])) for left, right in spans]


class WordList:
    """Words to find anywhere in a phrase, even inside a compound: "covid" in "COVID-19"."""

    def __init__(self, listed: Sequence[str], scanner: Scanner) -> None:
        self._entries = set(_parts_of_each(scanner.scan(listed)))
        self._sizes = sorted({len(entry) for entry in self._entries})

    def occurs_in(self, candidates: Candidates, index: int) -> bool:
        words, pieces = candidates.words, slice(candidates.left[index], candidates.right[index])
        readings = {tuple(key_parts(words, rows[pieces])) for rows in (words.form, words.key_form)}
        return any(
            parts[at : at + size] in self._entries
            for parts in readings
            for size in self._sizes
            for at in range(len(parts))
        )


class Seeds:
    """Terms that draw the ranking toward themselves."""

    def __init__(self, listed: Sequence[str], scanner: Scanner) -> None:
        self._words = scanner.scan(listed, join_designators=False)
        self._left, self._right = phrase_extents(self._words)
        self._index = PhraseIndex.of_list(listed, scanner)

    def boost(self, candidates: Candidates, scores: Floats) -> Floats:
        """Lifts ranked phrases by their nearness, then scales a text's scores back under 1."""
        ranked = scores >= 0
        if not len(self._left):
            return scores
        lifted = scores + self._nearness(candidates) * (1 + np.sqrt(np.maximum(scores, 0)))
        highest = group_max(lifted * ranked, candidates.doc, candidates.words.n_docs)
        return np.where(ranked, lifted / np.maximum(highest, 1)[candidates.doc], scores)

    def _nearness(self, candidates: Candidates) -> Floats:
        """1 for a seed itself; less for a phrase that holds one, or has a vector like one."""
        by_words, by_vectors = (
            self._nearness_by_words(candidates),
            self._nearness_by_vectors(candidates),
        )
        return np.maximum(np.maximum(by_words, by_vectors), is_listed(candidates, self._index))

    def _nearness_by_words(self, candidates: Candidates) -> Floats:
        words, size = candidates.words, candidates.right - candidates.left
        start, end, _ = self._index.find(words, per_document=False)
        in_seed = np.zeros(len(words), bool)
        in_seed[expand(start, end - start)[0]] = True
        share = candidates.word_total(in_seed) / size
        # Where the shortest seed that starts at each piece ends, or 0.
        is_shortest = changes(start)
        seed_end = np.zeros(len(words) + 1, np.intp)
        seed_end[start[is_shortest]] = end[is_shortest]
        pieces, owner = expand(candidates.left, size)
        starts_whole_seed = (seed_end[pieces] > 0) & (seed_end[pieces] <= candidates.right[owner])
        holds_seed = np.bincount(owner, starts_whole_seed, len(candidates)) > 0
        return np.where(holds_seed, HOLDING_NEARNESS + (1 - HOLDING_NEARNESS) * share, 0)

    def _nearness_by_vectors(self, candidates: Candidates) -> Floats:
        vectors = PipelineVectors().for_batch(candidates.words)
        seeds = phrase_vectors(vectors, self._words, self._left, self._right).astype(float)
        phrases = phrase_vectors(vectors, candidates.words, candidates.left, candidates.right)
        cosine = np.concatenate(
            [(phrases[rows] @ seeds.T).max(axis=1) for rows in candidates.documents()]
        )
        return VECTOR_NEARNESS * np.clip((cosine - UNRELATED) / (1 - UNRELATED), 0, 1)
