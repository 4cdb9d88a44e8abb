"""Describes each token by classes that mean the same in all languages, and guesses any word's."""

import zlib
from collections import Counter

import numpy as np
from scipy import linalg, sparse

from spacy_keygames.util.arrays import Floats, Ints

from .subwords import WordVectors
from .treebanks import Token

TAGS = "NOUN PROPN ADJ VERB AUX ADV ADP DET PRON CCONJ SCONJ PART NUM X PUNCT".split()
FEATURES = [
    *(("VerbForm", value) for value in ("Inf", "Part")),
    *(("Case", value) for value in ("Nom", "Acc", "Gen", "Dat", "Loc", "Ins")),
    *(("Gender", value) for value in ("Masc", "Fem", "Neut")),
    ("Number", "Plur"),
    ("Definite", "Def"),
    ("Definite", "Cons"),
    ("Person[psor]", "3"),
]
# What the piece does where it stands.
ROLES = ("inside", "joins", "is_joined", "extends", "is_extended", "capital")
CLASSES = [*TAGS, *FEATURES, *ROLES]

# The guesser's work grows with the cube of this.
MOST_EXAMPLES = 6000
SMOOTHING = 1.5
LETTER_WEIGHT, VECTOR_WEIGHT, PARADIGM_WEIGHT = 0.35, 0.8, 0.2
_OUTLINES = [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (1, 0), (2, 0), (3, 0), (1, 1), (2, 2)]
_HASHED_OUTLINES = 2**18
_COMMON_ENDINGS, _LONGEST_CUT = 20, 2


def classes_of(token: Token) -> list[bool]:
    """Without the roles."""
    has_feature = [value in token.features.get(name, "") for name, value in FEATURES]
    return [*(token.tag == tag for tag in TAGS), *has_feature]


def guessed_classes(
    words: list[str], vectors: WordVectors, attested: set[str], known: Ints, shares: Floats
) -> Floats:
    """(words, classes), by ridge regression on letters, vectors and the word's kin in `attested`.

    `shares` are those of the `known` words. No word's own shares have a part in its guess, so the
    tagger learns how far to trust the guesses for the words that the treebank lacks.
    """
    chosen = np.random.default_rng(0).permutation(len(known))[:MOST_EXAMPLES]
    known, mean = known[chosen], shares.mean(axis=0)
    wanted = (shares[chosen] - mean).astype(np.float32)
    letters = _letters(words) * LETTER_WEIGHT
    of_parts = VECTOR_WEIGHT * np.hstack(vectors)
    dense = np.hstack((of_parts, PARADIGM_WEIGHT * _kin(words, attested)), dtype=np.float32)
    kernel = (letters[known] @ letters[known].T).toarray() + dense[known] @ dense[known].T
    kernel[np.diag_indices(len(known))] += SMOOTHING
    root_of_inverse, _ = linalg.lapack.strtri(linalg.cholesky(kernel, lower=True), lower=True)
    weights = root_of_inverse.T @ (root_of_inverse @ wanted)
    guesses = letters @ (letters[known].T @ weights) + dense @ (dense[known].T @ weights)
    # The closed form for each example's guess when it is left out.
    guesses[known] = wanted - weights / np.square(root_of_inverse).sum(axis=0)[:, None]
    return np.clip(guesses + mean, -0.1, 1.1).astype(np.float32)


def _letters(words: list[str]) -> sparse.csr_array:
    columns = [
        zlib.crc32(f"{front}{word[:front]}~{word[len(word) - back :]}".encode()) % _HASHED_OUTLINES
        for word in words
        for front, back in _OUTLINES
    ]
    starts = np.arange(len(words) + 1) * len(_OUTLINES)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), (len(words), _HASHED_OUTLINES))


def _kin(words: list[str], attested: set[str]) -> Floats:
    """Whether the word is still one with each of the commonest endings in place of its own."""
    counts = Counter(word[-size:] for word in words for size in (1, 2, 3) if len(word) > size + 2)
    endings = ["", *(ending for ending, _ in counts.most_common(_COMMON_ENDINGS))]
    columns = []
    for cut in range(_LONGEST_CUT + 1):
        stems = [word[: len(word) - cut] for word in words]
        columns += [[stem + ending in attested for stem in stems] for ending in endings]
    return np.array(columns, np.float32).T
