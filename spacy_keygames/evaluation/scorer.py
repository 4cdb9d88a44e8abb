"""Gold keyphrases on spaCy Docs, and the scores that `spacy evaluate` and `spacy train` report."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..keyphrase import get_keyphrases
from ..pipelines import safe_doc
from .dataset import LabelledText
from .metrics import match

_GOLD = "spacy_keygames.gold"


def gold_doc(nlp: Language, document: LabelledText) -> Doc:
    doc = safe_doc(nlp, document.text)
    doc.user_data[_GOLD] = [document.keyphrases, document.stemmed, document.style]
    return doc


def gold_of(reference: Doc, text: str = "") -> LabelledText | None:
    """The labels from `gold_doc`, or those set as `Doc._.keyphrases` or its span group."""
    if _GOLD in reference.user_data:
        return LabelledText("", text, *reference.user_data[_GOLD])
    phrases = [*get_keyphrases(reference), *reference.spans.get("keyphrases", ())]
    return LabelledText("", text, [[phrase.text] for phrase in phrases]) if phrases else None


def score_examples(examples: Iterable[Example], lang: str) -> dict[str, Any]:
    """Micro precision, recall and F1 of the lists as returned; None if nothing is labelled."""
    predictions, golds = [], []
    for example in examples:
        if gold := gold_of(example.reference):
            predictions.append([phrase.text for phrase in get_keyphrases(example.predicted)])
            golds.append(gold)
    scores = match(predictions, golds, lang).micro(None) if golds else (None, None, None)
    return dict(zip(("keyphrases_p", "keyphrases_r", "keyphrases_f"), scores, strict=True))
