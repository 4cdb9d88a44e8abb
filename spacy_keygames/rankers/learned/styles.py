"""A style is one meaning of "keyphrase": a blend of the network's labellers, and how to list."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_keygames.util.arrays import Floats, Ints

# The lengths in words of an abstract, a news story and a paper, at which blends are given.
BLEND_LENGTHS = np.log([200, 600, 3000])


@dataclass(frozen=True)
class Style:
    # (genres, lengths, labellers + 1): each labeller's weight in the logit, and a constant. The
    # genres are everyday text and research papers.
    blend: Floats
    # How much of the ranker's rivalry between a phrase and its part applies.
    rivalry: float = 1.0
    # Whether a part that never occurs without its phrase may be listed beside it.
    lists_parts: bool = False
    # A pattern for the names of the features that are hidden from the network.
    hides: str = ""
    # A phrase under this share of the best score is filler. No best counts as more than `sure`.
    filler_floor: float = 0.0
    sure: float = 1.0
    # In everyday text, a phrase met only in passing needs this chance of being well formed.
    least_well_formed: float = 0.0
    # A phrase is left out if the tagger expects more verbs in it than this, times its count.
    most_verbs: float | None = None
    # Whether a recurring term with a link, such as "aceite de oliva", scores as its best part does.
    lifts_collocations: bool = False
    # Whether to save time by leaving unranked the parts of a phrase that occur only in passing.
    skips_passing_parts: bool = False
    # Whether the dominant name or noun of an everyday text is listed whatever its score.
    lists_subject: bool = False

    def weights(self, lengths: Ints, scholarly: Floats) -> Floats:
        """(texts, labellers + 1): the blend, between the genres and by the log of each length."""
        knots = np.maximum(np.minimum(np.log1p(lengths), BLEND_LENGTHS[-1]), BLEND_LENGTHS[0])
        lower = (knots > BLEND_LENGTHS[1]).astype(np.intp)
        past_knot = (knots - BLEND_LENGTHS[lower])[:, None]
        everyday, papers = self.blend[:, lower] + self._slopes[:, lower] * past_knot
        return everyday + (papers - everyday) * scholarly[:, None]

    @cached_property
    def _slopes(self) -> Floats:
        return np.diff(self.blend, axis=1) / np.diff(BLEND_LENGTHS)[:, None]
