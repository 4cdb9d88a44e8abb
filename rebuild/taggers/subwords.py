"""Vectors for the words of any language, from the table of word parts in a multilingual encoder."""

from functools import cache
from typing import NamedTuple

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from spacy_keygames.util.arrays import Floats, bounds_of, unit_rows

# The first tells parts of speech apart, and the second puts translations close together.
FOR_GRAMMAR = "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
FOR_MEANING = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
WIDTH = 256
_PARTS_A_SAMPLE = 5


class WordVectors(NamedTuple):
    """(words, WIDTH), each at unit length, with the main components first."""

    first: Floats
    last: Floats
    mean: Floats


@cache
def _table(name: str, revision: str) -> Floats:
    with safe_open(hf_hub_download(name, "model.safetensors", revision=revision), "np") as weights:
        (key,) = (key for key in weights.keys() if "word_embeddings" in key)  # noqa: SIM118
        table = weights.get_tensor(key)
    table -= table.mean(axis=0)
    sample = table[::_PARTS_A_SAMPLE]
    variances, directions = np.linalg.eigh(sample.T @ sample)
    main = np.argsort(-variances)[:WIDTH]
    # Halfway to equal variances, so that no component drowns the rest.
    return table @ (directions[:, main] / variances[main] ** 0.25)


@cache
def _tokenizer() -> Tokenizer:
    """The two encoders have the same parts."""
    name, revision = FOR_GRAMMAR
    return Tokenizer.from_file(hf_hub_download(name, "tokenizer.json", revision=revision))


def parts_of(words: list[str]) -> list[list[int]]:
    space = _tokenizer().token_to_id("▁")
    encoded = _tokenizer().encode_batch_fast(words, add_special_tokens=False)
    return [[part for part in own.ids if part != space] or [space] for own in encoded]


def word_vectors(ids: list[list[int]], model: tuple[str, str]) -> WordVectors:
    """`ids` is what `parts_of` gives."""
    table = _table(*model)
    bounds = bounds_of(list(map(len, ids)))
    parts = table[np.concatenate(ids)]
    vectors = parts[bounds[:-1]], parts[bounds[1:] - 1], np.add.reduceat(parts, bounds[:-1])
    return WordVectors(*(unit_rows(own).astype(np.float32) for own in vectors))
