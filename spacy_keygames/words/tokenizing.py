"""Guards spaCy's tokenizer from the texts that it fails or stalls on."""

import re
from itertools import pairwise

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from .languages import ANY_LANGUAGE, rules_for

_SURROGATE = re.compile("[\ud800-\udfff]")
# spaCy's tokenizer is quadratic in a run of marks, or of anything else with no space.
_LONG_RUN = re.compile(r"(?:[^\w\s]|_){24,}")
_LONG_WORD = re.compile(r"\S{300}\w{0,100}")
# The Japanese tokenizer takes 49,149 bytes at a time.
_BOUNDED_PART = re.compile(r"(?s).{1,10000}\Z|.{1,10000}[\s。]|.{10000}")


def cuts_words(nlp: Language) -> bool:
    """Whether its tokenizer finds the words of an unspaced script."""
    has_package = bool(rules_for(nlp.lang or ANY_LANGUAGE).tokenizer_package)
    return has_package and not isinstance(nlp.tokenizer, Tokenizer)


def safe_doc(nlp: Language, text: str) -> Doc:
    """Tokenizes any text in linear time. What is blanked out keeps its length, so offsets hold."""
    text = _LONG_RUN.sub(lambda run: run[0][:3].ljust(len(run[0])), _SURROGATE.sub("\ufffd", text))
    pattern = _BOUNDED_PART if cuts_words(nlp) else _LONG_WORD
    cuts = [
        0,
        *(match.end() for match in pattern.finditer(text) if match.end() < len(text)),
        len(text),
    ]
    parts = [nlp.tokenizer(text[start:end]) for start, end in pairwise(cuts)]
    return parts[0] if len(parts) == 1 else Doc.from_docs(parts, ensure_whitespace=False)
