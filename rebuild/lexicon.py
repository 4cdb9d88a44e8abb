"""Counts the English lexicon from the teacher's tags. The tagger's training adds its codes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import wordfreq
from spacy import attrs
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_keygames.util.arrays import Floats, Ints, shifted, unit_rows
from spacy_keygames.util.batching import batches, length_of
from spacy_keygames.words import lexicon
from spacy_keygames.words.batch import Words
from spacy_keygames.words.characters import plain
from spacy_keygames.words.kinds import Flag, Kind, Tag, is_content_or_stop

from .learner import quantized, scanner_with
from .terms import false_plurals, is_usually_capital, known_terms
from .texts import GENERAL, SCHOLARLY, taught, teacher

# The classes that tell most about a neighbour, as Penn Treebank tags.
PENN_CLASSES = (
    "NN FW XX|NNS|NNP NNPS|JJ JJR JJS AFX|VBG|VBN|VBD|VBZ|VB VBP|MD|RB RBR RBS RP|DT PDT PRP$ WP$"
    "|IN|TO|CC|PRP EX|WDT WP WRB|CD|POS|,|."
).split("|")
OTHER, BE, HAVE, MODIFIER = range(len(PENN_CLASSES), len(PENN_CLASSES) + 4)
CLASSES = MODIFIER + 1
_AUXILIARIES = {
    **dict.fromkeys(("is", "are", "was", "were", "be", "been", "being", "am"), BE),
    **dict.fromkeys(("has", "have", "had", "having"), HAVE),
}
FEWEST_USES = 3
FEWEST_ENDING_WORDS = 8
RARE_USES = 10
# A lexicon row holds the classes, then how often the word is capitalised and how well attested.
# Its values are rounded to this many steps, which compress well.
LEVELS = 31
# A word is fully attested when the logarithm of its uses reaches this.
FULL_LOG_USES = 10
# Words that the training text lacks are listed too, if they are this common and have a vector.
LEAST_ZIPF = 2.3
VECTOR_WIDTH, MEANING_WIDTH = 96, 32
# Words count as this often in both kinds of text, so that rare ones say little about either.
PRIOR_USES = 3


def _scanned(docs: Sequence[Doc]) -> Iterator[Words]:
    """With no lexicon, as there is none yet."""
    scanner = scanner_with("en")
    return (scanner.scan(batch, join_designators=False) for batch in batches(docs, length_of))


def _entry_names(words: Words) -> list[str]:
    stand_ins = {Kind.NUMBER: lexicon.NUMBER, Kind.END: ".", Kind.NOISE: lexicon.NOISE}
    return [
        stand_ins.get(kind) or plain(words.texts[row].strip()) or "|"
        for row, kind in zip(words.form.tolist(), words.kind.tolist(), strict=True)
    ]


def _classes(words: Words, names: list[str]) -> Ints:
    assert words.tokens is not None
    class_of = {
        get_string_id(tag): index
        for index, group in enumerate(PENN_CLASSES)
        for tag in group.split()
    }
    penn = words.tokens.attribute(attrs.TAG).tolist()
    classes = np.array(
        [
            _AUXILIARIES.get(name, class_of.get(tag, OTHER))
            for name, tag in zip(names, penn, strict=True)
        ]
    )
    classes[words.tag == Tag.MODIFIER] = MODIFIER
    classes[words.kind == Kind.END] = class_of[get_string_id(".")]
    return classes


def count_classes(docs: Sequence[Doc]) -> dict[str, np.ndarray]:
    # For each word: uses in each class, then capitalised uses and all uses in mid-sentence.
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(CLASSES + 2))
    for words in _scanned(docs):
        names = _entry_names(words)
        inside = is_content_or_stop(shifted(words.kind, -1)).tolist()
        columns = (_classes(words, names).tolist(), inside, words.has(Flag.CASE).tolist())
        for name, tag, is_inside, capital in zip(names, *columns, strict=True):
            row = counts[name]
            row[tag] += 1
            row[-2] += is_inside and capital
            row[-1] += is_inside
    return counts


def lexicon_levels(counts: dict[str, np.ndarray]) -> tuple[list[str], np.ndarray]:
    rows = _ending_rows(counts)
    rows[lexicon.MARK] = np.eye(CLASSES + 2)[OTHER]
    common = {word for word in _common_words() if teacher().vocab.has_vector(_usual_spelling(word))}
    for name in sorted({*counts, *common}):
        row = counts.get(name, np.zeros(CLASSES + 2))
        uses = row[:CLASSES].sum()
        if (uses >= FEWEST_USES or name in common) and "\n" not in name and name not in rows:
            prior = next(rows[ending] for ending in lexicon.stand_ins(name) if ending in rows)
            shares = (row[:CLASSES] + prior[:CLASSES]) / (uses + 1)
            likely = is_usually_capital(name) if name in common else prior[-2]
            capitalised = (row[-2] + likely) / (row[-1] + 1)
            rows[name] = np.append(
                shares, [capitalised, min(np.log(max(uses, 1)) / FULL_LOG_USES, 1)]
            )
    names = sorted(rows)
    traits = np.array([rows[name] for name in names])
    # Roots spend the bytes on small shares, where a second reading of a word shows.
    traits[:, :CLASSES] **= 0.5
    return names, (np.rint(traits * LEVELS) * 255 / LEVELS).astype(np.uint8)


def _ending_rows(counts: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """An unlisted word behaves as the rare words with its ending do."""
    members = defaultdict(list)
    for name, row in counts.items():
        uses = row[:CLASSES].sum()
        if uses <= RARE_USES and name[0].isalnum():
            shares = np.append(row[:CLASSES] / uses, [(row[-2] + 0.1) / (row[-1] + 0.3), 0])
            for ending in set(lexicon.stand_ins(name)):
                members[ending].append(shares)
            if shares[PENN_CLASSES.index("NNP NNPS")] > 0.5:
                members[lexicon.NAME].append(shares)
    return {
        ending: np.mean(rows, axis=0)
        for ending, rows in members.items()
        if len(rows) >= FEWEST_ENDING_WORDS or ending in ("~", "~-")
    }


def _common_words() -> list[str]:
    frequencies = wordfreq.get_frequency_dict("en", "large")
    least = 10 ** (LEAST_ZIPF - 9)
    return [word for word, share in frequencies.items() if share >= least and word.isalpha()]


def _usual_spelling(word: str) -> str:
    return word.title() if is_usually_capital(word) else word


def word_vectors(names: list[str], uses: Floats) -> Floats:
    """The main components of the teacher's vectors, with unit variance; zero where it has none."""
    vectors = unit_rows(np.array([teacher().vocab.get_vector(_usual_spelling(n)) for n in names]))
    is_known = vectors.any(axis=1)
    # Weighed toward the words that texts use, or rare names would take most of the components.
    weights = np.sqrt(np.minimum(uses, 300) + 0.1) * is_known
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    variances, directions = np.linalg.eigh(np.cov(centred.T, aweights=weights))
    main = np.argsort(-variances)[:VECTOR_WIDTH]
    return (centred @ directions[:, main] / np.sqrt(variances[main]) * is_known[:, None]).astype(
        "f"
    )


def count_lexicon(wordnet: Path) -> tuple[lexicon.Lexicon, Floats]:
    """The lexicon with no codes yet, and the word vectors from which the tagger learns them."""
    kinds = [[doc for name in names for doc in taught(name)] for names in (SCHOLARLY, GENERAL)]
    scholarly, general = map(count_classes, kinds)
    counts = {name: scholarly[name] + general[name] for name in {*scholarly, *general}}
    names, levels = lexicon_levels(counts)
    uses = np.array([[own[name][:CLASSES].sum() for name in names] for own in (scholarly, general)])
    vectors = word_vectors(names, uses.sum(axis=0))
    balanced = uses * uses.sum(axis=1).mean() / uses.sum(axis=1, keepdims=True) + PRIOR_USES
    terms, plural_terms = known_terms(wordnet, [*kinds[0], *kinds[1]])
    counted = lexicon.Lexicon(
        words=names,
        levels=levels,
        codes=np.zeros((len(names), 0), np.int8),
        # Coarse steps compress well, and a ranker needs no finer.
        meanings=quantized(np.rint(vectors[:, :MEANING_WIDTH] * 4) / 8),
        scholarly=quantized(np.log(balanced[0] / balanced[1]) / 2),
        terms=terms,
        plural_terms=plural_terms,
        false_plurals=false_plurals(wordnet),
    )
    return counted, vectors
