"""The examples of the tagger for any language, which knows a word only by its profile."""

from dataclasses import replace
from itertools import product

import numpy as np

from rebuild.learner import Examples, bare_lexicon, labelled, scanner_with, together
from spacy_keygames.words import lexicon as entries
from spacy_keygames.words.dictionaries import UNLISTED_ZIPF
from spacy_keygames.words.kinds import Kind, is_content_or_stop
from spacy_keygames.words.lexicon import KEYNESS, Lexicon

from .lessons import tree_labels
from .pieces import scanned
from .treebanks import Sentence

# Of each language, so that none weighs much more than another.
MOST_SENTENCES = 600
MARKS = [*".,:;()[]\"'«»„-/|%"]
# Some languages have no word frequencies, and some have no stop list either.
WITHOUT_ZIPF, WITHOUT_STOP_WORDS = 0.4, 0.2
_INFLECTED_SHAPE = 5


def profile_lexicon() -> Lexicon:
    zipf_values, lengths = [0, *entries.ZIPF_STEPS], [1, *entries.LENGTH_STEPS]
    kind, zipf, length = np.array(list(product((Kind.WORD, Kind.STOP), zipf_values, lengths))).T
    profiles = entries.profiles(["x" * int(size) for size in length], kind.astype(int), zipf)
    bare = bare_lexicon([*MARKS, *profiles], outlines=())
    return replace(bare, meanings=np.zeros((len(bare.words), len(KEYNESS)), np.int8))


def profile_examples(lang: str, sentences: list[Sentence], lexicon: Lexicon) -> Examples:
    random = np.random.default_rng(0)
    scanner = scanner_with(lang, lexicon=bare_lexicon(edits=((0, 0, ""),)).to_bytes())
    parts = []
    for _ in range(2):
        text = scanned(sentences[:MOST_SENTENCES], scanner)
        words, lot = text.words, random.random(text.words.n_docs)[text.words.doc]
        zipf = np.where(lot < WITHOUT_ZIPF, UNLISTED_ZIPF, words.facts["zipf"])
        is_unmarked = (lot < WITHOUT_STOP_WORDS) & is_content_or_stop(words.kind)
        kind = np.where(is_unmarked, Kind.WORD, words.kind)
        spelt = words.spellings[words.form].tolist()
        entry = lexicon.entries(spelt, lexicon.look_up(spelt), kind, words.flags, zipf)
        examples = labelled(words, *tree_labels(text), np.zeros(len(words.lexicon.words)))
        # A stemmer or a list of lemmas, if there is one, cannot be trusted to find inflections.
        examples.shapes[:, _INFLECTED_SHAPE] = words.is_content * (random.random(len(words)) < lot)
        parts.append(examples._replace(entry=entry, stand_in=entry))
    return together(parts)
