"""The boundary model: whether a span is a whole noun phrase or name, or a sound part of one.

It weighs what the tagger says of each occurrence together with the evidence of the whole text:
that the span recurs, that its words seldom stand apart, and that it is capitalised or quoted.
"""

from typing import NamedTuple, Self

import numpy as np

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, Mask, bounds_of, sigmoid
from spacy_keygames.util.features import Features, named, numbered, side_by_side
from spacy_keygames.util.network import Network, export_weights, import_weights, predict
from spacy_keygames.words.batch import Words
from spacy_keygames.words.kinds import Flag, Tag
from spacy_keygames.words.lexicon import STEPS
from spacy_keygames.words.traits import PLACES

from .base import Candidates
from .proposals import LIKELY, sticky_links

# Chances are rounded to this many steps, so that their sums are exact in any order.
_CHANCE_STEPS = 64
_LEAST_CHANCE = 0.01
_SIGNALS = ("inside", "joins", "name", "nominal", "capital", "sticky", "content", "quote")
_EDGE_NAMES = tuple(f"{place}_{signal}" for place in PLACES for signal in _SIGNALS)
# A candidate's first four pieces stand for all of them.
_SLOTS = np.arange(4)[:, None]
# Where counts are cut off: of its occurrences, of its function words, and of its text's words.
_MOST_REPEATS, _MOST_FUNCTION_WORDS, _MOST_WORDS = 8, 3, 400
# A function word is never a candidate's rarest.
_COUNTLESS = 1_000_000


class Judgement(NamedTuple):
    # For each candidate, the chance that it is somewhere a whole phrase, and that it is at least
    # a run of one phrase's words or two phrases with "of".
    whole: Floats
    well_formed: Floats
    # The evidence on all that were judged, and each candidate's row in it.
    all_evidence: Features
    rows: Ints

    def take(self, chosen: Ints) -> "Judgement":
        whole, well_formed = self.whole[chosen], self.well_formed[chosen]
        return Judgement(whole, well_formed, self.all_evidence, self.rows[chosen])

    @property
    def evidence(self) -> Features:
        return self.all_evidence.take(self.rows)

    @property
    def standing_alone(self) -> Floats:
        """The share of each one's occurrences that are a phrase by themselves."""
        return self.all_evidence.column("mean_exact")[self.rows]

    @property
    def is_name(self) -> Mask:
        return self.all_evidence.column("last_name")[self.rows] > LIKELY


class BoundaryModel(NamedTuple):
    features: tuple[str, ...]
    network: Network

    def to_bytes(self) -> bytes:
        content = {"features": self.features, "weights": export_weights(self.network)}
        return storage.pack("boundary model", content)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        content = storage.unpack("boundary model", data, "The boundary model")
        return cls(tuple(content["features"]), import_weights(content["weights"]))


def judged(candidates: Candidates) -> Judgement:
    """Worked out once, and carried over to any subset of the candidates."""
    if "judgement" not in candidates.notes:
        model = candidates.words.resources.load("boundaries", BoundaryModel.from_bytes)
        found, codes = evidence(candidates)
        inputs = side_by_side(found, codes).select(model.features)
        whole, well_formed = sigmoid(predict(model.network, inputs)).T
        rows = np.arange(len(candidates))
        candidates.notes["judgement"] = Judgement(whole, well_formed, found, rows)
    judgement: Judgement = candidates.notes["judgement"]
    return judgement


def evidence(candidates: Candidates) -> tuple[Features, Features]:
    """What speaks for and against each, and the lexicon's code of its most doubtful word."""
    words, start, end = candidates.words, candidates.start, candidates.end
    left, head, firsts = candidates.left, candidates.head, candidates.occurrence_bounds[:-1]
    tagged, count = words.tagged, candidates.count.astype(np.float32)
    places = np.array((start - 1, start, end - 1, end)).T
    at_edges = _signals(words).take(places, axis=0).reshape(len(start), -1)
    mean_at_edges = _summed(candidates, at_edges) / (_CHANCE_STEPS * count[:, None])

    # The chance that an occurrence is one phrase, as a chain of links with a break at either end.
    linked = np.minimum(_all_links_hold(candidates, tagged.joins), tagged.inside[start])
    exact = linked * (1 - tagged.joins[start - 1]) * (1 - tagged.joins[end - 1])

    pieces = np.minimum(left + _SLOTS, head)
    weakest = pieces[tagged.inside[pieces].argmin(axis=0), np.arange(len(left))]
    uses = np.where(words.is_content[pieces], words.frequency[pieces], _COUNTLESS)
    content_before, size = bounds_of(words.is_content, np.int32), candidates.right - left
    content_words = content_before[candidates.right] - content_before[left]
    scalars = named(
        mean_linked=candidates.total(linked) / count,
        mean_exact=candidates.total(exact) / count,
        most_exact=np.maximum.reduceat(exact, firsts),
        log_linked=np.log(np.maximum.reduceat(linked, firsts) + _LEAST_CHANCE) / 2,
        least_inside=tagged.inside[weakest],
        first_is_verb=tagged.shares[Tag.VERB, left],
        last_is_verb=tagged.shares[Tag.VERB, head],
        is_person=tagged.person[head],
        recurs=count > 1,
        log_repeats=np.log(np.minimum(count, _MOST_REPEATS)),
        share_of_rarest_word=np.minimum(count / uses.min(axis=0), 1),
        share_of_last_word=np.minimum(count / words.frequency[head], 1),
        is_known_term=words.lexicon.term_directory.locate(candidates.key)[1],
        one_piece=size == 1,
        log_pieces=np.log(size),
        function_words=np.minimum(size - content_words, _MOST_FUNCTION_WORDS),
        has_link=words.flags[weakest] & Flag.LINK > 0,
        first_zipf=words.facts["zipf"][left] / 2 - 2,
        last_zipf=words.facts["zipf"][head] / 2 - 2,
        length_of_text=np.log1p(np.minimum(words.doc_length, _MOST_WORDS))[candidates.doc] - 5,
    )
    codes = words.lexicon.codes.take(words.facts["entry"][weakest], axis=0) / np.float32(STEPS)
    parts = [scalars, Features(_EDGE_NAMES, mean_at_edges)]
    if tagged.extends is not None:
        parts.append(_complements(candidates, tagged.extends))
    return side_by_side(*parts), numbered("weakest_code", codes)


def _complements(candidates: Candidates, extends: Floats) -> Features:
    """Where a noun's adjectives and complements may stand on either side, and it inflects."""
    words, left, right, head = candidates.words, candidates.left, candidates.right, candidates.head
    shares, count, firsts = words.tagged.shares, candidates.count, candidates.occurrence_bounds[:-1]
    chained = _all_links_hold(candidates, extends)
    verbs = summed_before(words.tagged.verbal + shares[Tag.MODIFIER])
    is_inflected = words.has(Flag.PLURAL)
    return named(
        mean_chained=candidates.total(chained) / count,
        most_chained=np.maximum.reduceat(chained, firsts),
        before_extends=candidates.total(extends[candidates.start - 1]) / count,
        last_extends=candidates.total(extends[candidates.end - 1]) / count,
        first_is_adjective=shares[Tag.ADJ, left],
        last_is_adjective=shares[Tag.ADJ, head],
        verbs=verbs[right] - verbs[left],
        first_inflected=candidates.total(is_inflected[candidates.start]) / count,
        last_inflected=candidates.total(is_inflected[candidates.end - 1]) / count,
        adjectives_follow=np.full(len(left), words.rules.adjectives_follow),
        unspaced=words.flags[head] & Flag.UNSPACED_SCRIPT > 0,
        log_characters=np.log(words.end_char[head] - words.start_char[left]) - 2,
    )


def _all_links_hold(candidates: Candidates, links: Floats) -> Floats:
    """(occurrences,): the product of each of its pieces' chances of a link to the next."""
    log_links = summed_before(np.log(links + _LEAST_CHANCE))
    return np.exp(log_links[candidates.end - 1] - log_links[candidates.start])


def summed_before(values: Floats) -> Floats:
    """(pieces + 1,): the sum of the values before each piece, exact at any place in the batch."""
    return bounds_of(np.rint(values * _CHANCE_STEPS)) / _CHANCE_STEPS


def _signals(words: Words) -> Ints:
    """(pieces, signals), in whole steps."""
    tagged = words.tagged
    is_telling = ~words.opens_sentence | words.has(Flag.ABBREVIATED)
    signals = {
        "inside": tagged.inside,
        "joins": tagged.joins,
        "name": tagged.name,
        "nominal": tagged.nominal,
        "capital": words.has(Flag.CASE) & is_telling,
        "sticky": sticky_links(words),
        "content": words.is_content,
        "quote": words.has(Flag.QUOTATION_MARK),
    }
    # A column at a time, to spare a long text's memory.
    steps = np.empty((len(words), len(_SIGNALS)), np.uint8)
    for column, name in enumerate(_SIGNALS):
        steps[:, column] = np.rint(signals[name] * np.float32(_CHANCE_STEPS))
    return steps


def _summed(candidates: Candidates, rows: Ints) -> Floats:
    """Sums the rows of each candidate's occurrences. Most have only one, and need no sum."""
    bounds = candidates.occurrence_bounds
    sums = rows.take(bounds[:-1], axis=0).astype(np.float32)
    recurs = candidates.count > 1
    own = rows.compress(recurs.repeat(candidates.count), axis=0)
    # NumPy sums column by column, so two columns are added as the halves of one number.
    in_pairs = own.astype(np.uint32).view(np.uint64)
    firsts = bounds_of(candidates.count[recurs])[:-1]
    sums[recurs] = np.add.reduceat(in_pairs, firsts).view(np.uint32)
    return sums
