"""Texts in which every word is labelled for the tagger: by the teacher, or by marks like «this»."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_keygames.words.kinds import Tag

# A label that is not known, and so is not trained on.
UNKNOWN = -1
NOUNS = 1 << Tag.NOUN | 1 << Tag.PROPN | 1 << Tag.X
ANY_TAG = 2**Tag.COUNT - 1
_IN_PHRASE = NOUNS | 1 << Tag.ADJ | 1 << Tag.MODIFIER
_NO_NOUN = ANY_TAG & ~NOUNS & ~(1 << Tag.MODIFIER)

NAMES = frozenset("PERSON ORG GPE LOC FAC PRODUCT EVENT WORK_OF_ART LAW".split())
_AMOUNTS = frozenset("DATE TIME MONEY PERCENT QUANTITY".split())
_TAGS = {
    "NOUN": Tag.NOUN,
    "PROPN": Tag.PROPN,
    "X": Tag.X,
    "ADJ": Tag.ADJ,
    "VERB": Tag.VERB,
    "ADV": Tag.ADV,
}
_MODIFIES = ("amod", "compound", "nmod")
_MARKED_TOKEN = re.compile(r"(«?)(['’]s\b|\w+|[^\w«»\s])(»?)(\s*)")


class Word(NamedTuple):
    text: str
    space: str
    # The parts of speech that it may have, as a bit for each.
    tags: int
    # 1, 0 or UNKNOWN for each of the tagger's other outputs.
    inside: int
    joins: int
    name: int
    person: int
    # Where the teacher has parsed it: its Penn tag, and its form in a headline if it has another.
    penn: str = ""
    in_headline: str = ""


Sentence = list[Word]


def name_in(entity: Span) -> Span:
    """The teacher's entities take in a leading article and a closing possessive."""
    start = entity.start + (
        entity[0].text == "the" or (entity[0].lower_ == "the" and entity[0].is_sent_start)
    )
    return entity.doc[start : entity.end - (entity[-1].tag_ == "POS")]


def from_teacher(doc: Doc) -> list[Sentence]:
    phrase = _phrase_numbers(doc)
    words = []
    for token in doc:
        own = phrase[token.i]
        is_named = bool(own) and token.ent_type_ in NAMES
        # The teacher takes "cost of living" for two phrases, and it takes many terms for names.
        is_doubtful = is_named and token.is_lower and not token.is_stop
        words.append(
            Word(
                token.text,
                token.whitespace_,
                1 << _tag(token),
                int(own > 0),
                int(own > 0 and phrase[token.i + 1] == own),
                UNKNOWN if is_doubtful else int(is_named),
                int(is_named and token.ent_type_ == "PERSON"),
                token.tag_,
                _present_tense(token),
            )
        )
    return [words[sentence.start : sentence.end] for sentence in doc.sents]


def _tag(token: Token) -> int:
    if token.pos_ == "VERB" and token.dep_ in _MODIFIES and token.head.i > token.i:
        return Tag.MODIFIER
    if token.pos_ == "VERB" and token.tag_ in ("VBG", "VBN"):
        return Tag.PARTICIPLE
    return _TAGS.get(token.pos_, Tag.OTHER)


def _present_tense(token: Token) -> str:
    subjects = [child for child in token.lefts if child.dep_ == "nsubj"]
    if token.tag_ != "VBD" or token.pos_ != "VERB" or not subjects:
        return ""
    verb = token.lemma_
    if subjects[0].tag_ not in ("NN", "NNP"):
        return verb
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "s"


def _phrase_numbers(doc: Doc) -> list[int]:
    """For each token and one more, a number for its noun phrase, or 0 outside any."""
    phrase = [0] * (len(doc) + 1)
    for head in reversed(doc):
        if phrase[head.i] or head.pos_ not in ("NOUN", "PROPN") or head.ent_type_ in _AMOUNTS:
            continue
        if any(map(str.isalpha, head.text)):
            start = _phrase_start(head)
            phrase[start : head.i + 1] = [head.i + 1] * (head.i + 1 - start)
    for name in (name_in(entity) for entity in doc.ents if entity.label_ in NAMES):
        if not len(name) or any(token.is_space for token in name):
            continue
        number = phrase[name.end - 1] or name.end
        before = name.start - 1
        old = phrase[name.start]
        # A title or a description stands apart from a person's name.
        while before >= 0 and old and phrase[before] == old:
            phrase[before] = len(doc) + name.start if name[0].ent_type_ == "PERSON" else number
            before -= 1
        phrase[name.start : name.end] = [number] * len(name)
    return phrase


def _phrase_start(head: Token) -> int:
    start = head.i
    while start > 0:
        token = head.doc[start - 1]
        is_hyphenated = not token.whitespace_ and (
            token.tag_ == "HYPH" or head.doc[start].tag_ == "HYPH"
        )
        modifies = (
            token.dep_ in _MODIFIES and token.i < token.head.i <= head.i and not token.is_punct
        )
        is_quantity = (
            token.is_stop and token.pos_ == "ADJ" and token.is_lower
        ) or token.ent_type_ in _AMOUNTS
        if token.is_space or not (is_hyphenated or (modifies and not is_quantity)):
            break
        start -= 1
    return start


def commands(doc: Doc, sentences: list[Sentence]) -> Iterator[Sentence]:
    """Each verb in its base form that has an object, with what follows it, as an order."""
    words = [word for sentence in sentences for word in sentence]
    for verb in doc:
        objects = [child for child in verb.rights if child.dep_ == "dobj" and child.pos_ == "NOUN"]
        if verb.tag_ in ("VB", "VBP") and verb.pos_ == "VERB" and objects:
            yield words[verb.i : verb.right_edge.i + 1]


def without_marks(marked: str) -> str:
    return marked.replace("«", "").replace("»", "")


def mark_offsets(marked: str) -> list[tuple[int, int]]:
    """Where each mark's content stands in the text without its marks."""
    marks = re.finditer("«[^«»]+»", marked)
    return [(mark.start() - 2 * at, mark.end() - 2 * at - 2) for at, mark in enumerate(marks)]


def from_marks(marked: str) -> Sentence:
    """Marks say nothing of most tags, but a phrase ends in a noun and a verb is in none."""
    words: Sentence = []
    opened = None
    for opens, text, closes, space in _MARKED_TOKEN.findall(marked):
        opened = len(words) if opens else opened
        if opened is None:
            words.append(Word(text, space, _NO_NOUN, 0, 0, 0, 0))
            continue
        tags = NOUNS if closes else _IN_PHRASE
        words.append(Word(text, space, tags, 1, int(not closes), UNKNOWN, UNKNOWN))
        if closes:
            name = _is_name(words, opened)
            person = UNKNOWN if name else 0
            words[opened:] = [word._replace(name=name, person=person) for word in words[opened:]]
            opened = None
    return words


def _is_name(words: Sentence, start: int) -> int:
    """Capitals show a name only in a line that is otherwise in lower case."""
    first, last = words[start].text, words[-1].text
    before = words[start - 1] if start else None
    after_lower = before is not None and before.text.islower() and len(before.text) > 1
    if first[0].isupper() and not last.islower() and after_lower and "\n" not in before.space:
        return 1
    is_cased = any(word.text[0].isupper() for word in words[: start + 1])
    return 0 if is_cased and all(word.text.islower() for word in words[start:]) else UNKNOWN
