"""Gold keyphrases on spaCy Docs, and the scores that `spacy evaluate` and `spacy train` report."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_keygames.keyphrase import EXTENSION, get_keyphrases, names_of
from spacy_keygames.words.tokenizing import safe_doc

from .labelled import LabelledText
from .metrics import match

_GOLD = "spacy_keygames.gold"


def gold_doc(nlp: Language, document: LabelledText) -> Doc:
    doc = safe_doc(nlp, document.text)
    doc.user_data[_GOLD] = [document.keyphrases, document.stemmed]
    return doc


def gold_of(reference: Doc, extension: str = EXTENSION) -> LabelledText | None:
    """The labels from `gold_doc`, or those set as `Doc._.keyphrases` or its span group."""
    if _GOLD in reference.user_data:
        # Format 1 has a third field, which only the shipped models' training used.
        keyphrases, stemmed, *_ = reference.user_data[_GOLD]
        return LabelledText("", "", keyphrases, stemmed)
    phrases = [*get_keyphrases(reference, extension), *reference.spans.get(extension, ())]
    return LabelledText("", "", [[phrase.text] for phrase in phrases]) if phrases else None


def score_keyphrases(
    examples: Iterable[Example],
    *,
    lang: str = "en",
    extension: str = EXTENSION,
    k: int | None = None,
    has_labels: bool = False,
    **_: Any,
) -> dict[str, Any]:
    """Micro precision, recall and F1 of each list's first `k`; None if nothing is labelled."""
    predictions, golds = [], []
    for example in examples:
        if gold := gold_of(example.reference, extension):
            predictions.append(names_of(get_keyphrases(example.predicted, extension), has_labels))
            golds.append(gold)
    scores = match(predictions, golds, lang).micro(k) if golds else (None, None, None)
    return {f"{extension}_{part}": score for part, score in zip("prf", scores, strict=True)}


def make_scorer(k: int | None = None) -> Callable[..., dict[str, Any]]:
    """The registered scorer `spacy_keygames.scorer.v1`. With no `k`, it scores whole lists."""
    return partial(score_keyphrases, k=k)
