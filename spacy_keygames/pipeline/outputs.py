"""Where a component puts its results on a Doc."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, SpanGroup

from spacy_keygames.candidates.base import Candidates
from spacy_keygames.keyphrase import EXTENSION, Keyphrase, has_keyphrases, set_keyphrases
from spacy_keygames.util.arrays import Floats, slices
from spacy_keygames.util.settings import FLAG, NAME, Settings, optional, setting


@dataclass
class Outputs(Settings):
    extension: str = setting(EXTENSION, NAME)
    overwrite: bool = setting(True, FLAG)
    spans_key: str | None = setting(None, optional(NAME))
    candidates_key: str | None = setting(None, optional(NAME))

    def write_keyphrases(self, doc: Doc, phrases: list[Keyphrase]) -> None:
        if self.overwrite or not has_keyphrases(doc, self.extension):
            set_keyphrases(doc, phrases, self.extension)
        if self.spans_key:
            places = [(*at, phrase.score) for phrase in phrases for at in phrase.offsets]
            _write_spans(doc, self.spans_key, places)

    def write_candidates(self, docs: Sequence[Doc], candidates: Candidates, scores: Floats) -> None:
        if not self.candidates_key:
            return
        start = candidates.words.start_char[candidates.start].tolist()
        end = candidates.words.end_char[candidates.end - 1].tolist()
        score = np.maximum(scores, 0)[candidates.owner].tolist()
        of_each_doc = slices(candidates.occurrence_bounds[candidates.bounds])
        for doc, own in zip(docs, of_each_doc, strict=True):
            places = zip(start[own], end[own], score[own], strict=True)
            _write_spans(doc, self.candidates_key, places)


def _write_spans(doc: Doc, key: str, places: Iterable[tuple[int, int, float]]) -> None:
    """The scores go where spaCy's span categorizer puts its own."""
    spans, scores = [], []
    for start, end, score in sorted(places):
        span = doc.char_span(start, end, alignment_mode="expand")
        if span is not None:
            spans.append(span)
            scores.append(score)
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"scores": scores})
