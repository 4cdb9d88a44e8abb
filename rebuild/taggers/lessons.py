"""Turns a language's treebank and its marked texts into examples for the tagger."""

import random
import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from rebuild import marks
from rebuild.corpora.labels import sentences_in, written_in
from rebuild.learner import Examples, labelled, scanner_with, together
from rebuild.texts import documents
from spacy_keygames.util.arrays import Floats, Ints, Mask, pack_pairs, shifted
from spacy_keygames.words.kinds import Tag
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.lexicon import Lexicon

from .classes import CLASSES
from .lexicons import IS_WORD_TRAIT, Listing, list_words, piece_classes
from .phrases import mark_phrases
from .pieces import Scanned, scanned, texts_of
from .treebanks import Sentence, Token, read_treebanks

CHANCES = ("inside", "joins", "name", "person", "extends")
# The share of the sentences of which a copy is made in another letter case.
RECASED: dict[Callable[[str], str], float] = {str.lower: 0.12, str.upper: 0.02}
TERSE_STRIDE = 6
SELDOM_CHAINED = 0.2
# A word that the treebank has n times is shown as unlisted this often: HIDDEN / (n + 3).
HIDDEN = 0.45
# In what the encoder is told, the logarithm of a word's uses; its Zipf value comes next.
USES_COLUMN = 2 * len(CLASSES)
# English has far more marked texts than the other languages, and its tagger should be like theirs.
ENGLISH_STRIDE = 30
_TAGS = {"NOUN": Tag.NOUN, "PROPN": Tag.PROPN, "X": Tag.X, "ADJ": Tag.ADJ, "ADV": Tag.ADV}
_NOMINAL = marks.NOUNS | 1 << Tag.ADJ | 1 << Tag.MODIFIER


class Lessons(NamedTuple):
    """The entries of the examples are rows of `words`, which is what the encoder is told."""

    lexicon: Lexicon
    of_entries: Floats
    words: Floats
    treebank: Examples
    marked: Examples


def phrased_splits(lang: str, mirror: str) -> dict[str, list[Sentence]]:
    splits = read_treebanks(lang, mirror)
    mark_phrases([sentence for own in splits.values() for sentence in own], lang)
    return splits


def marked_sentences(lang: str, split: str) -> list[Sentence]:
    """Each model-marked text, with a token for each mark and for each stretch between marks."""
    numbers = count(1)
    marked = (
        documents("marked", split)[::ENGLISH_STRIDE]
        if lang == ENGLISH
        else written_in(lang)[split] + (sentences_in(lang) if split == "train" else [])
    )
    return [
        [
            Token(
                part,
                "",
                "NOUN" if at % 2 else "",
                {},
                "",
                "",
                written=part,
                phrase=at % 2 * next(numbers),
            )
            for at, part in enumerate(re.split("[«»]", document.text + "\n\n"))
        ]
        for document in marked
    ]


def lessons_of(lang: str, mirror: str) -> Lessons:
    sentences = phrased_splits(lang, mirror)["train"]
    listing = list_words(lang, sentences)
    scanner = scanner_with(lang, lexicon=listing.lexicon.to_bytes())
    is_listed_word = listing.traits[:, IS_WORD_TRAIT] > 0
    hidden_share = is_listed_word * HIDDEN / (listing.uses + 3)
    texts = [scanned(sentences, scanner)]
    for recase, share in RECASED.items():
        start = random.Random(0).randrange(len(sentences) // 2)
        some = sentences[start : start + int(share * len(sentences))]
        # Some letters change their length with their case.
        recased = [
            recase(text) if len(recase(text)) == len(text) else text for text in texts_of(some)
        ]
        texts.append(scanned(some, scanner, recased))
    # Headlines drop their articles, and then separate nouns stand side by side.
    terse = [
        [t for t in own if t.tag != "DET" or t.chain or t.space != " "]
        for own in sentences[::TERSE_STRIDE]
    ]
    texts.append(scanned(list(filter(None, terse)), scanner))
    treebank = together([labelled(text.words, *tree_labels(text), hidden_share) for text in texts])
    own_classes = np.concatenate(list(map(piece_classes, texts)))
    written = scanned(marked_sentences(lang, "train"), scanner)
    marked = labelled(written.words, *_mark_labels(written, texts[0]), hidden_share)

    # A word's counts must not give away the very use that is being learned from.
    is_counted = listing.uses[treebank.entry] > 0
    unseen = described(listing, treebank.entry, own_classes * is_counted[:, None], is_counted)
    # Nor may what the marks say of a word come from the text that is being learned from.
    of_marks = np.column_stack((np.ones(len(written.phrase)), written.phrase > 0))
    in_marked = np.zeros((len(listing.uses), 2))
    np.add.at(in_marked, marked.entry, of_marks * is_listed_word[marked.entry, None])
    _, use = np.unique(pack_pairs(written.words.doc, marked.entry), return_inverse=True)
    in_own_text = np.column_stack([np.bincount(use, own)[use] for own in of_marks.T])
    elsewhere = np.maximum(in_marked[marked.entry] - in_own_text, 0)

    of_entries = with_marks(described(listing, np.arange(len(listing.uses))), in_marked)
    rows = [
        with_marks(unseen, in_marked[treebank.entry]),
        with_marks(described(listing, marked.entry), elsewhere),
    ]
    stand_ins, stand_in = np.unique([*treebank.stand_in, *marked.stand_in], return_inverse=True)
    both = together([treebank, marked])
    both = both._replace(entry=np.arange(len(stand_in)), stand_in=stand_in + len(stand_in))
    treebank, marked = (
        Examples(*own) for own in zip(*(np.split(c, [len(unseen)]) for c in both), strict=True)
    )
    words = np.concatenate((*rows, of_entries[stand_ins]))
    return Lessons(listing.lexicon, of_entries, words, treebank, marked)


def with_marks(description: Floats, counts: Floats) -> Floats:
    """`counts` are of a word's uses in the marked texts, and of those inside a mark."""
    uses, inside = counts.T
    leaning = (2 * inside - uses) / (uses + 1)
    return np.column_stack((description, np.log1p(uses) / 2, 2 * leaning)).astype(np.float16)


def described(listing: Listing, entry: Ints, own_classes: Floats = 0, own_uses: Ints = 0) -> Floats:
    """What the encoder is told of these entries, less one use of each that has these classes."""
    uses, guesses = (listing.uses[entry] - own_uses)[:, None], listing.guesses[entry]
    shares = np.maximum(listing.counts[entry] - own_classes + guesses, 0) / (uses + 1)
    columns = (1.5 * np.sqrt(shares), 1.5 * guesses, np.log1p(uses) / 3, listing.traits[entry])
    return np.concatenate(columns, axis=1, dtype=np.float16, casting="same_kind")


def tree_labels(text: Scanned) -> tuple[Ints, Ints]:
    inside = text.phrase > 0
    names = [token.phrase for token in text.tokens if token.tag == "PROPN"]
    chances = {
        "inside": inside,
        "joins": text.joins,
        "name": inside & np.isin(text.phrase, names),
        "person": np.zeros_like(inside),
        "extends": text.extends,
    }
    allowed = 1 << np.array(list(map(_tag_of, text.tokens)), np.int16)
    return allowed, np.column_stack([chances[name] for name in CHANCES]).astype(np.int16)


def _tag_of(token: Token) -> int:
    if token.tag not in ("VERB", "AUX"):
        return _TAGS.get(token.tag, Tag.OTHER)
    if token.phrase:
        return Tag.MODIFIER
    return Tag.PARTICIPLE if token.features.get("VerbForm") == "Part" else Tag.VERB


def _side_by_side(text: Scanned) -> Mask:
    """Where one phrase ends and the next piece is in another."""
    return (text.phrase > 0) & (shifted(text.phrase, 1) > 0) & ~text.joins


def _mark_labels(text: Scanned, treebank: Scanned) -> tuple[Ints, Ints]:
    """Marks do not show chains, but in many languages two phrases side by side seldom make one."""
    inside = text.phrase > 0
    unknown = np.full(len(inside), marks.UNKNOWN)
    extends = np.where(text.joins, 1, unknown)
    if treebank.extends[_side_by_side(treebank)].mean() < SELDOM_CHAINED:
        extends[_side_by_side(text)] = 0
    chances = {"inside": inside, "joins": text.joins, "extends": extends}
    allowed = np.where(inside & text.words.is_content, _NOMINAL, marks.ANY_TAG).astype(np.int16)
    return allowed, np.column_stack([chances.get(name, unknown) for name in CHANCES]).astype(
        np.int16
    )
