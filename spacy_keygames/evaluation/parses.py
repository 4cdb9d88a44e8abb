"""Parses a corpus once with a trained pipeline and keeps the result on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import get_package_path, is_package
from tqdm import tqdm

from spacy_keygames.files.writing import atomic_write
from spacy_keygames.words.tokenizing import safe_doc


def parse_once(nlp: Language, texts: Sequence[str], cache: Path, label: str = "") -> list[Doc]:
    """The texts as Docs. The cache is keyed by the pipeline and the texts.

    Only an installed package is cached: a folder's weights can change under the same version.
    """
    progress = tqdm(texts, desc=f"Parsing {label}".strip(), unit="doc", disable=None, delay=1)
    docs = nlp.pipe((safe_doc(nlp, text) for text in progress), batch_size=4)
    package = f"{nlp.lang}_{nlp.meta['name']}"
    if not (
        nlp.path and is_package(package) and nlp.path.is_relative_to(get_package_path(package))
    ):
        return list(docs)
    name = f"{package}-{nlp.meta['version']}"
    fingerprint = hashlib.sha256(repr((nlp.pipe_names, list(texts))).encode()).hexdigest()
    path = cache / f"{name}-{fingerprint[:16]}.spacy"
    if not path.exists():
        parsed = DocBin(docs=docs).to_bytes()
        with atomic_write(path, "wb") as file:
            file.write(parsed)
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))
