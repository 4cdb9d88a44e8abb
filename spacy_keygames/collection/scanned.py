"""What is kept of a batch of texts, so that any phrase can be looked for in them later."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import regex

from spacy_keygames.candidates.acronyms import definitions
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.engine.flow import Flow
from spacy_keygames.engine.lists import is_entity
from spacy_keygames.pipeline.router import Router
from spacy_keygames.util.arrays import Hashes, Ints, Mask, bounds_of, changes, expand
from spacy_keygames.util.batching import batches
from spacy_keygames.words.keys import SpanHasher, hash_each
from spacy_keygames.words.kinds import Flag, Kind, is_noun
from spacy_keygames.words.scanner import Batch

from .letters import parts_of_key

# Scores are summed as whole millionths, so that the order of adding cannot change a sum.
SCORE_UNIT = 1_000_000
# A word is an everyday one from about ten uses in a million words.
_EVERYDAY_ZIPF = 4.0
_HAN = regex.compile(r" ?\p{Han}+")


class Source(NamedTuple):
    """A text to count, and its place among the collection's rows."""

    row: int
    id: Any
    text: str
    lang: str


class Proposals(NamedTuple):
    """The phrases that may become topics: each text's keyphrases, and the candidates inside them.

    Each is the pieces `left:right`. Those that the user has excluded are here to say so.
    """

    left: Ints
    right: Ints
    score: Ints
    is_listed: Mask
    is_excluded: Mask
    # It ends in a noun, and has a word that everyday language seldom uses.
    is_term: Mask
    keys: list[str]


class Labels(NamedTuple):
    """Where a vocabulary has labels, a phrase is known by a hash of its label."""

    of_proposals: Hashes
    # Each match is the pieces `left:right`. There are no other mentions.
    left: Ints
    right: Ints
    of_matches: Hashes


class Parts(NamedTuple):
    """The pieces cut at their hyphens, so that "bandit" is found in "bandit-based"."""

    piece: Ints
    # (pieces + 1,): how many parts precede each piece.
    before: Ints
    signature: SpanHasher


@dataclass(eq=False)
class ScannedBatch:
    """Texts of one language. Some integers are stored narrow, so widen them for arithmetic."""

    # (texts,), and (texts + 1,) for the bounds among the pieces.
    rows: Ints
    bounds: Ints
    sources: list[Source]
    # (pieces,)
    form: Ints
    start_char: Ints
    end_char: Ints
    kind: Ints
    is_name: Mask
    is_abbreviation: Mask
    is_unspaced: Mask
    opens_sentence: Mask
    # For each distinct form, its text and its number of parts; and those parts, end to end.
    form_texts: list[str]
    form_is_han: Mask
    form_parts: Ints
    part_hash: Hashes
    part_letters: Ints
    proposals: Proposals
    # (definitions, 3): an acronym's piece, and the start and end of its long form.
    definitions: Ints
    labels: Labels | None

    @cached_property
    def doc(self) -> Ints:
        """(pieces,): the number of each one's text in the batch."""
        return np.arange(len(self.rows)).repeat(np.diff(self.bounds))

    @cached_property
    def parts(self) -> Parts:
        # With no part for the "'s", "Parkinson's disease" is "Parkinson disease".
        sizes = self.form_parts[self.form] * (self.kind != Kind.CLITIC)
        part, piece = expand(bounds_of(self.form_parts)[self.form], sizes)
        hasher = SpanHasher(self.part_hash[part], self.part_letters[part])
        return Parts(piece, bounds_of(sizes), hasher)

    def texts_of(self, left: Ints, right: Ints) -> Iterator[str]:
        """Spans of pieces as repaired text, each led by a space if it had one."""
        whole = "".join(np.array(self.form_texts, object)[self.form].tolist())
        edges = bounds_of(np.array(list(map(len, self.form_texts)))[self.form])
        return map(whole.__getitem__, map(slice, edges[left].tolist(), edges[right].tolist()))


def scan(router: Router, sources: Sequence[Source]) -> Iterator[ScannedBatch]:
    by_language = defaultdict(list)
    for source in sources:
        by_language[source.lang].append(source)
    for lang, own in by_language.items():
        extractor = router.extractor(lang)
        for some in batches(own, lambda source: len(source.text)):
            texts = [source.text for source in some]
            yield extractor.apply(partial(_scanned, extractor.flow, some), texts)


def _scanned(flow: Flow, sources: list[Source], batch: Batch) -> ScannedBatch:
    candidates = flow.candidates(batch)
    words = candidates.words
    forms, form = np.unique(words.form, return_inverse=True)
    parts = [parts_of_key(key, words.lang) for key in words.keys[forms].tolist()]
    texts = words.texts[forms].tolist()
    hashes, letters = np.array([part for own in parts for part in own], np.uint64).T
    proposals = _proposals(flow, candidates)
    return ScannedBatch(
        rows=np.array([source.row for source in sources]),
        bounds=words.bounds,
        sources=sources,
        form=_narrow(form),
        start_char=_narrow(words.start_char),
        end_char=_narrow(words.end_char),
        kind=_narrow(words.kind),
        is_name=words.has(Flag.ABBREVIATED) | (words.has(Flag.CAPITAL) & ~words.opens_sentence),
        is_abbreviation=words.has(Flag.ABBREVIATED),
        is_unspaced=words.has(Flag.UNSPACED_SCRIPT),
        opens_sentence=changes(words.sentence) | changes(words.doc),
        form_texts=texts,
        form_is_han=np.array([not text.isascii() and bool(_HAN.fullmatch(text)) for text in texts]),
        form_parts=np.array(list(map(len, parts)), np.int32),
        part_hash=hashes.copy(),
        part_letters=_narrow(letters),
        proposals=proposals,
        definitions=np.array(list(definitions(words)), np.intp).reshape(-1, 3),
        labels=_labels(candidates, proposals) if flow.has_labels else None,
    )


def _labels(candidates: Candidates, proposals: Proposals) -> Labels:
    """Every candidate has been proposed. Its own key would differ from language to language."""
    hashes = hash_each(list(map(ascii, proposals.keys)))
    order = candidates.start.argsort(kind="stable")
    start, end, owner = (
        each[order] for each in (candidates.start, candidates.end, candidates.owner)
    )
    return Labels(hashes, start, end, hashes[owner])


def _narrow(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max()))


def _proposals(flow: Flow, candidates: Candidates) -> Proposals:
    score = np.zeros(len(candidates), np.int32)
    is_listed = np.zeros(len(candidates), bool)
    if not len(candidates):
        return Proposals(
            candidates.left, candidates.right, score, is_listed, is_listed, is_listed, []
        )
    for picks in flow.selection.picks(candidates, flow.scores(candidates)):
        for index, value in picks:
            score[index], is_listed[index] = round(value * SCORE_UNIT), True
    inner, outer = candidates.containment
    is_inside = np.zeros(len(candidates), bool)
    is_inside[inner[is_listed[outer]]] = True
    if flow.controls.exclude_ents:
        is_inside &= ~is_entity(candidates, flow.controls.exclude_ents)
    is_excluded = flow.selection.is_excluded(candidates)
    kept = (is_listed | is_inside | is_excluded | flow.has_labels).nonzero()[0]
    words = candidates.words
    has_rare_word = candidates.word_total(words.facts["zipf"] < _EVERYDAY_ZIPF) > 0
    is_term = is_noun(words.tag[candidates.head]) & has_rare_word
    columns = (candidates.left, candidates.right, score, is_listed, is_excluded, is_term)
    keys = candidates.keys(kept) if len(kept) else []
    return Proposals._make([*(column[kept] for column in columns), keys])
