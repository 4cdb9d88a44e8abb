"""Decides what each acronym in a collection stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from spacy_keygames.util.arrays import Hashes, Ints, Mask, first_of_kind, locate
from spacy_keygames.words.keys import within_document

from .scanned import ScannedBatch

# A meaning holds for the whole collection if it has this share of the acronym's definitions.
AGREEMENT = 2 / 3
# A lone definition speaks for at most so many texts: one "ultrasound (US)" is no rule for "US".
REACH_OF_ONE_DEFINITION = 50


class Acronyms:
    """An acronym means what its own text says, or else what the collection agrees on."""

    def __init__(self, batches: Iterable[ScannedBatch], is_counted: Mask) -> None:
        meanings: dict[int, Counter[int]] = defaultdict(Counter)
        uses: Counter[int] = Counter()
        for batch in batches:
            counts = is_counted[batch.rows]
            doc, short, long = _definitions(batch)
            for acronym, meaning in zip(
                *(each[counts[doc]].tolist() for each in (short, long)), strict=True
            ):
                meanings[acronym][meaning] += 1
            pieces = (batch.is_abbreviation & counts[batch.doc]).nonzero()[0]
            used = _signatures(batch, pieces, pieces + 1)
            uses.update(used[_is_first_in_text(used, batch.doc[pieces])].tolist())
        agreed = {}
        for acronym, own in meanings.items():
            ((meaning, times),) = own.most_common(1)
            is_attested = times > 1 or uses[acronym] <= REACH_OF_ONE_DEFINITION
            if is_attested and times >= AGREEMENT * own.total():
                agreed[acronym] = meaning
        self._short, self._long = (
            np.array(sorted(agreed.items()), np.uint64).reshape(-1, 2).T.copy()
        )

    def signatures(self, batch: ScannedBatch, start: Ints, end: Ints) -> tuple[Hashes, Mask]:
        """The signatures of spans of parts, with long forms for acronyms; and which those are."""
        piece, _, signature_of = batch.parts
        signature = signature_of(start, end)
        first = piece[start]
        # Only capitals make an acronym, so "MAP" is not "map".
        at = (batch.is_abbreviation[first] & (piece[end - 1] == first)).nonzero()[0]
        spelt = signature[at]
        doc, short, long = _definitions(batch)
        own = within_document(short, doc)
        order = own.argsort()
        is_acronym = np.zeros(len(start), bool)
        for wanted, known, meaning in (
            (spelt, self._short, self._long),
            (within_document(spelt, batch.doc[first[at]]), own[order], long[order]),
        ):
            place, found = locate(wanted, known)
            signature[at[found]], is_acronym[at[found]] = meaning[place[found]], True
        return signature, is_acronym


def _definitions(batch: ScannedBatch) -> tuple[Ints, Hashes, Hashes]:
    """The text, the acronym and the long form of each text's first definition of each."""
    acronym, left, right = batch.definitions.T
    doc, short = batch.doc[acronym], _signatures(batch, acronym, acronym + 1)
    kept = _is_first_in_text(short, doc)
    return doc[kept], short[kept], _signatures(batch, left, right)[kept]


def _signatures(batch: ScannedBatch, left: Ints, right: Ints) -> Hashes:
    return batch.parts.signature(batch.parts.before[left], batch.parts.before[right])


def _is_first_in_text(signatures: Hashes, doc: Ints) -> Mask:
    return first_of_kind(within_document(signatures, doc)) == np.arange(len(doc))
