"""How alike phrases are spelt."""

import numpy as np

from .arrays import Floats


def fuzzy_match(phrases: list[str], cutoff: float = 0) -> Floats:
    """(phrases, phrases): fuzzywuzzy's `token_set_ratio`, from 0 to 100."""
    from rapidfuzz import fuzz, process, utils

    return process.cdist(
        phrases,
        phrases,
        scorer=fuzz.token_set_ratio,
        processor=utils.default_process,
        score_cutoff=cutoff,
        dtype=np.float64,
    )
