"""The sentences that best cover a document's keyphrases."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from spacy.tokens import Doc, Span

from spacy_keygames.keyphrase import required_keyphrases
from spacy_keygames.util.arrays import changes
from spacy_keygames.util.settings import whole
from spacy_keygames.words.kinds import counts_as_word
from spacy_keygames.words.languages import ANY_LANGUAGE
from spacy_keygames.words.scanner import default_scanner

# What a keyphrase is still worth, each time that a chosen sentence has covered it.
REPEAT_VALUE = 0.1
# A keyphrase with a score of 0 is still worth covering.
_LEAST_VALUE = 1e-6
_OPENING_MARKS = ("“", "‘", "(", "[", "«", "¿", "¡", '"')
_BULLETS = "•*#|-"


def key_sentences(doc: Doc, n: int = 3) -> list[Span]:
    """The sentences that best cover a Doc's keyphrases, chosen one by one for those they add.

    Args:
        doc: A Doc that has been through a keyphrase component.
        n: The most sentences to return. They come in the order of the text.

    Example:
        summary = " ".join(sentence.text for sentence in key_sentences(nlp(text), 2))
    """
    whole(0).check("n", n)
    phrases = required_keyphrases(doc)
    if not phrases:
        return []
    sentences = list(doc.sents) if doc.has_annotation("SENT_START") else _sentences(doc)
    starts = [sentence.start_char for sentence in sentences]
    held: dict[int, set[int]] = defaultdict(set)
    for index, phrase in enumerate(phrases):
        for start, _ in phrase.offsets:
            held[max(bisect_right(starts, start) - 1, 0)].add(index)
    value = [phrase.score + _LEAST_VALUE for phrase in phrases]
    chosen: list[int] = []
    while held and len(chosen) < n:
        best = max(held, key=lambda at: (sum(value[index] for index in held[at]), -at))
        chosen.append(best)
        for index in held.pop(best):
            value[index] *= REPEAT_VALUE
    return [sentences[at] for at in sorted(chosen)]


def _sentences(doc: Doc) -> list[Span]:
    text = doc.text
    words = default_scanner(doc.lang_ or ANY_LANGUAGE).scan([doc])
    spelt = counts_as_word(words.kind).nonzero()[0]
    openers = words.start_char[spelt[changes(words.sentence[spelt])]].tolist()
    # An opening quotation mark or bracket goes with the sentence that it opens.
    starts = [at - (text[at - 1 : at] in _OPENING_MARKS) for at in openers]
    spans = []
    for start, end in pairwise([*starts, len(text)]):
        length = len(text[start:end].rstrip().rstrip(_BULLETS).rstrip())
        spans.append(doc.char_span(start, start + length, alignment_mode="expand"))
    return [span for span in spans if span is not None]
