"""Trains the boundary model of all languages but English, on sentences that no tagger has seen."""

import numpy as np

from rebuild.boundaries import Examples, train_boundaries
from rebuild.learner import scanner_with
from spacy_keygames.candidates.base import Candidates
from spacy_keygames.candidates.boundaries import BoundaryModel, evidence
from spacy_keygames.candidates.phrases import PlausiblePhrases
from spacy_keygames.util.arrays import Floats, bounds_of, changes, shifted
from spacy_keygames.words.languages import ANY_LANGUAGE

from .pieces import Scanned, scanned
from .places import TAGGER_FILES, path_of
from .treebanks import Sentence

# Of each language, so many sentences are also read as if it had no tagger of its own.
WITHOUT_OWN_TAGGER = 24


def targets(candidates: Candidates, text: Scanned) -> Floats:
    """(candidates, 2): whether each is whole, and the share of its uses that are well formed.

    A span is well formed if it lies in one chain, and has a noun of each phrase at its ends.
    """
    start, end, phrase = candidates.start, candidates.end, text.phrase
    joins, last = text.joins, candidates.end - 1
    links_before, nouns_before = (
        bounds_of(~text.extends),
        bounds_of([t.is_noun for t in text.tokens]),
    )
    run_starts = np.append(changes(phrase).nonzero()[0], len(phrase))
    run = changes(phrase).cumsum() - 1
    first_has_noun = nouns_before[np.minimum(run_starts[run[start] + 1], end)] > nouns_before[start]
    last_has_noun = nouns_before[end] > nouns_before[np.maximum(run_starts[run[last]], start)]
    in_chain = (
        (phrase[start] > 0) & (phrase[last] > 0) & (links_before[last] == links_before[start])
    )
    opens, closes = ~shifted(joins, -1)[start], ~joins[last]
    is_content = candidates.words.is_content
    has_sound_edges = (opens | is_content[start]) & (closes | is_content[last])
    is_whole = candidates.total(in_chain & (run[start] == run[last]) & opens & closes) > 0
    well_formed = candidates.total(in_chain & first_has_noun & last_has_noun & has_sound_edges)
    shares = np.maximum(well_formed / candidates.count, is_whole)
    return np.column_stack((is_whole, shares)).astype(np.float32)


def examples_of(lang: str, sentences: list[Sentence], tagger_of: str) -> Examples:
    files = {name: path_of(tagger_of, name).read_bytes() for name in TAGGER_FILES}
    text = scanned(sentences, scanner_with(lang, **files))
    candidates = PlausiblePhrases().proposed(text.words)
    # A word's code means something else in each language, so the model is not shown it.
    found, _ = evidence(candidates)
    return found, targets(candidates, text)


def train_shared_boundaries(unseen: dict[str, list[Sentence]]) -> BoundaryModel:
    parts = [examples_of(lang, own, lang) for lang, own in unseen.items()]
    parts += [
        examples_of(lang, own[:WITHOUT_OWN_TAGGER], ANY_LANGUAGE) for lang, own in unseen.items()
    ]
    return train_boundaries(parts)
