"""Lists the established terms and names of English, and the words that only look plural."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import wordfreq
from spacy.tokens import Doc

from spacy_keygames.candidates.lookup import PhraseIndex
from spacy_keygames.util.arrays import Hashes
from spacy_keygames.words.lemmas import lemmatizer_for

from .learner import scanner_with
from .marks import NAMES, name_in
from .texts import teacher

# A name counts as established once the teacher has found it in this many documents.
FEWEST_DOCUMENTS = 3
# A true plural is at most this many powers of ten commoner than its singular.
PLURAL_EXCESS = 1.5
# A word is usually capitalised if that spelling ranks this many times as high.
CAPITAL_LEAD = 1.7


@cache
def wordnet_nouns(folder: Path) -> frozenset[str]:
    """Every noun of WordNet's data.noun, in its own letter case."""
    nouns = set()
    for line in (folder / "data.noun").read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            _, _, _, count, *fields = line.split()
            nouns.update(noun.replace("_", " ") for noun in fields[: 2 * int(count, 16) : 2])
    return frozenset(nouns)


@cache
def _ranks() -> dict[int, int]:
    """The keys of the teacher's vectors are in order of frequency, one for each way of writing."""
    return {key: rank for rank, key in enumerate(teacher().vocab.vectors.key2row)}


def _rank(spelling: str) -> int:
    return _ranks().get(teacher().vocab.strings[spelling], len(_ranks()))


def is_usually_capital(word: str) -> bool:
    return CAPITAL_LEAD * _rank(word.title()) < _rank(word)


def known_terms(wordnet: Path, docs: Sequence[Doc]) -> tuple[Hashes, Hashes]:
    """The keys of all the terms, and of those whose plural is part of their name."""
    nouns = wordnet_nouns(wordnet)
    found = Counter(
        name for doc in docs for name in {name_in(e).text for e in doc.ents if e.label_ in NAMES}
    )
    running_text = " ".join(doc.text for doc in docs)
    names = [
        name
        for name, documents in found.items()
        if documents >= FEWEST_DOCUMENTS
        and " " in name
        and name[0].isupper()
        # The teacher takes a term in a title for a name.
        and running_text.count(name.lower().removesuffix("s")) < documents
    ]
    terms = [term for term in (*nouns, *names) if " " in term or "-" in term]
    singular = lemmatizer_for("en")
    spelt = {term.lower() for term in terms}

    def is_plural_name(term: str) -> bool:
        words = term.lower().split()
        head = words[words.index("of", 1) - 1] if "of" in words[1:] else words[-1]
        return singular(head) != head and " ".join(map(singular, words)) not in spelt

    scanner = scanner_with("en")
    lists = (terms, [term for term in terms if is_plural_name(term)])
    everything, plurals = (np.unique(PhraseIndex.of_list(own, scanner).key) for own in lists)
    return everything, plurals


def false_plurals(wordnet: Path) -> frozenset[str]:
    """The words whose singular would be no word, or another one: "Kubernetes", "Wales"."""
    nouns, singular = wordnet_nouns(wordnet), lemmatizer_for("en")
    frequency = wordfreq.get_frequency_dict("en", "large")
    rarest = min(frequency.values())

    def is_false(word: str) -> bool:
        stem = singular(word)
        if stem == word or not word.endswith("s"):
            return False
        excess = np.log10(frequency[word] / frequency.get(stem, rarest / 10))
        if is_usually_capital(word):
            has_common_singular = _rank(stem.title()) < 2 * _rank(word.title())
            is_countable = is_usually_capital(stem) and has_common_singular
            # "Democrats", but not "Daniels".
            is_countable |= stem in nouns and stem.title() in nouns
            return word.title() in nouns or not is_countable
        return excess > PLURAL_EXCESS and (stem not in nouns or word in nouns)

    return frozenset(word for word in frequency if word.isalpha() and is_false(word))
