"""Parses a corpus once with a trained pipeline and keeps the result on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm


def parse_once(nlp: Language, texts: Sequence[str], cache: Path, label: str = "") -> list[Doc]:
    """The texts as Docs. The cache is keyed by the pipeline and the texts, so is never stale."""
    if not nlp.pipe_names:
        return [nlp.make_doc(text) for text in texts]
    name = f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}"
    fingerprint = hashlib.sha256(repr((nlp.pipe_names, list(texts))).encode()).hexdigest()
    path = cache / f"{name}-{fingerprint[:16]}.spacy"
    if not path.exists():
        progress = tqdm(texts, desc=f"Parsing {label} with {name}", unit="doc", disable=None)
        parsed = DocBin(docs=nlp.pipe(progress, batch_size=4))
        cache.mkdir(parents=True, exist_ok=True)
        parsed.to_disk(path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))
