"""Turns labelled texts into a ranker's training samples, each text only once."""

import hashlib
import logging
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from spacy.tokens import Doc

from spacy_keygames.candidates.gold import gold_mask
from spacy_keygames.engine.flow import Flow
from spacy_keygames.rankers.protocols import Trainable
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.util.batching import batches, length_of

# What the flow is given, and that text's labels.
Labelled = tuple[str | Doc, LabelledText]
# How many samples are kept beyond those of the texts that training started with.
SPARE_SAMPLES = 1000
# What a finder or a ranker may read from a Doc, whether it is ours or a user's own.
_ANNOTATIONS: list[int | str] = [
    *("ORTH", "SPACY", "NORM", "LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD", "SENT_START"),
    *("ENT_IOB", "ENT_TYPE", "ENT_ID", "ENT_KB_ID"),
]
logger = logging.getLogger("spacy")


class Studied(NamedTuple):
    """One text's sample, which is None if it has no candidates, and how many of them are gold."""

    sample: Any
    found: int


class Trainer:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.ranker = cast(Trainable, flow.ranker)
        # By content, since a corpus reader may make new Docs each time. The oldest use is first.
        self._studied: OrderedDict[bytes, Studied] = OrderedDict()
        self._capacity = SPARE_SAMPLES

    def start(self, labelled: Sequence[Labelled]) -> list[Any]:
        """Shows the ranker all the training texts, and returns their samples."""
        self._studied.clear()
        self._capacity = len(labelled) + SPARE_SAMPLES
        studied = self._look_up(labelled)
        given = sum(len(gold.keyphrases) for _, gold in labelled)
        _report_absent(given, sum(each.found for each in studied))
        samples = _samples_of(studied)
        self.ranker.start_training(samples)
        return samples

    def samples(self, labelled: Sequence[Labelled]) -> list[Any]:
        return _samples_of(self._look_up(labelled))

    def _look_up(self, labelled: Sequence[Labelled]) -> list[Studied]:
        digests = [_digest(*pair) for pair in labelled]
        pairs = zip(digests, labelled, strict=True)
        new = {digest: pair for digest, pair in pairs if digest not in self._studied}
        self._studied.update(zip(new, study(self.flow, list(new.values())), strict=True))
        for digest in digests:
            self._studied.move_to_end(digest)
        studied = [self._studied[digest] for digest in digests]
        while len(self._studied) > self._capacity:
            self._studied.popitem(last=False)
        return studied

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.flow,)


def study(flow: Flow, labelled: Sequence[Labelled]) -> Iterator[Studied]:
    for batch in batches(labelled, lambda pair: length_of(pair[0])):
        inputs, golds = zip(*batch, strict=True)
        candidates = flow.candidates(inputs)
        studied = [Studied(None, 0)] * len(batch)
        if len(candidates):
            is_gold = gold_mask(candidates, golds)
            samples = cast(Trainable, flow.ranker).study(candidates, is_gold)
            for rows, sample in zip(candidates.documents(), samples, strict=True):
                studied[candidates.doc[rows.start]] = Studied(sample, int(is_gold[rows].sum()))
        yield from studied


def _samples_of(studied: list[Studied]) -> list[Any]:
    return [each.sample for each in studied if each.sample is not None]


def _digest(text: str | Doc, gold: LabelledText) -> bytes:
    """Differs wherever the flow's result or the labels could."""
    digest = hashlib.blake2b(ascii((gold.keyphrases, gold.stemmed)).encode())
    if isinstance(text, str):
        digest.update(text.encode(errors="surrogatepass"))
    else:
        spans = {
            key: [(span.start, span.end, span.label) for span in own]
            for key, own in text.spans.items()
        }
        digest.update(ascii(spans).encode() + text.to_array(_ANNOTATIONS).tobytes())
    return digest.digest()


def _report_absent(given: int, found: int) -> None:
    if not found:
        raise ValueError(
            f"None of the {given} training keyphrases occurs in its text as a candidate. "
            "This method extracts phrases; it cannot learn labels that are absent."
        )
    if found < given:
        logger.warning(
            "%d of %d training keyphrases are absent from their texts or are no candidates, "
            "and teach nothing. Any that min_words or max_words rule out are among them.",
            given - found,
            given,
        )
