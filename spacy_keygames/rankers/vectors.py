"""Word and phrase vectors: the pipeline's, the shipped ones, or character n-grams."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import chain

import numpy as np
from spacy.util import minibatch
from spacy.vectors import Vectors
from thinc.api import to_numpy

from spacy_keygames.util import storage
from spacy_keygames.util.arrays import Floats, Ints, bounds_of, expand, unit_rows
from spacy_keygames.util.cache import Columns, WordCache
from spacy_keygames.words.batch import Words
from spacy_keygames.words.characters import plain
from spacy_keygames.words.keys import hash_parts, split_parts
from spacy_keygames.words.resources import Resources

from .protocols import WordVectors

CACHED_VALUES = 4_000_000
# floret holds a row for every n-gram of every word that it is asked for.
_PARTS_A_LOOKUP = 2000
_NGRAM_ROWS, _NGRAM_WIDTH = 8192, 96


@dataclass
class PipelineVectors:
    """The pipeline's static vectors if `use_pipeline` and it has any; else the shipped ones."""

    use_pipeline: bool = True

    def __call__(self, words: Words, pieces: Ints) -> Floats:
        return self.for_batch(words)(words, pieces)

    def for_batch(self, words: Words) -> WordVectors:
        """The vectors that this batch gets, to apply to other words as well."""
        vectors = words.tokens.docs[0].vocab.vectors if words.tokens else None
        if not (self.use_pipeline and isinstance(vectors, Vectors) and vectors.shape[0]):
            vectors = _own_vectors(words.resources)
        return partial(
            _look_up, _cache_for(_Version(vectors, id(vectors), vectors.shape, vectors.n_keys))
        )


def _own_vectors(resources: Resources) -> Vectors:
    return resources.load("vectors", _unpacked) if "vectors" in resources else _character_ngrams()


def _look_up(known: WordCache, words: Words, pieces: Ints) -> Floats:
    store = known.current()
    rows = store.rows(words.texts[words.form[pieces]].tolist())
    return store.columns["vectors"].take(rows, axis=0)


def shipped_vectors() -> PipelineVectors:
    return PipelineVectors(use_pipeline=False)


def phrase_vectors(vectors: WordVectors, words: Words, start: Ints, end: Ints) -> Floats:
    """(phrases, width): the sum of each phrase's word vectors, at unit length or zero."""
    from scipy.sparse import csr_array

    pieces, _ = expand(start, end - start)
    ones = np.ones(len(pieces), np.float32)
    membership = csr_array((ones, np.arange(len(pieces)), bounds_of(end - start)))
    return unit_rows(membership @ vectors(words, pieces))


def floret_vectors(
    rows: Floats, minn: int, maxn: int, hash_count: int, hash_seed: int = 0
) -> Vectors:
    data = np.asarray(rows, np.float32)
    return Vectors(
        data=data, mode="floret", minn=minn, maxn=maxn, hash_count=hash_count, hash_seed=hash_seed
    )


def _unpacked(data: bytes) -> Vectors:
    content = storage.unpack("floret vectors", data, "The file of vectors")
    return floret_vectors(content["table"] * content["step"], **content["hashing"])


@cache
def _character_ngrams() -> Vectors:
    """Random rows, so that words are alike only as far as they are spelt alike."""
    signs = np.random.RandomState(0).choice([-1.0, 1.0], (_NGRAM_ROWS, _NGRAM_WIDTH))
    return floret_vectors(signs, minn=3, maxn=4, hash_count=1)


@dataclass(frozen=True)
class _Version:
    """Vectors as they are now, so that changed ones get a new cache."""

    vectors: Vectors = field(compare=False)
    identity: int
    shape: tuple[int, int]
    n_keys: int


@lru_cache(maxsize=4)
def _cache_for(version: _Version) -> WordCache:
    vectors, width = version.vectors, version.shape[1]
    lookup = vectors.get_batch if vectors.mode == "floret" else partial(_listed, vectors)
    return WordCache(partial(_embed, lookup, width), CACHED_VALUES // width)


def _listed(vectors: Vectors, parts: list[str]) -> Floats:
    def row_of(part: str) -> int:
        spellings = (hash_parts([form]) for form in (part, part.title(), part.upper()))
        return next((vectors.key2row[key] for key in spellings if key in vectors.key2row), -1)

    rows = np.array([row_of(part) for part in parts])
    return to_numpy(vectors.data[rows]) * (rows >= 0)[:, None]


def _embed(lookup: Callable[[list[str]], Floats], width: int, texts: list[str]) -> Columns:
    if not texts:
        return {"vectors": np.zeros((0, width), np.float32)}
    spellings = [plain(text.strip()).encode(errors="replace").decode() for text in texts]
    parts = [split_parts(spelling or "|") for spelling in spellings]
    # On a GPU, a pipeline's vectors are a CuPy array.
    found = map(lookup, minibatch(chain.from_iterable(parts), _PARTS_A_LOOKUP))
    rows = np.concatenate([unit_rows(np.asarray(to_numpy(own), np.float32)) for own in found])
    return {"vectors": np.add.reduceat(rows, bounds_of([len(word) for word in parts])[:-1])}
