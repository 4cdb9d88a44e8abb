"""Rebuilds the English lists of people, things and set pairs. The argument is WordNet's folder."""

import re
import sys
from collections import Counter
from pathlib import Path

from spacy_keygames.util import storage
from spacy_keygames.words import usage
from spacy_keygames.words.dictionaries import original_stop_words, zipf_values
from spacy_keygames.words.languages import ENGLISH
from spacy_keygames.words.lemmas import lemmatizer_for
from spacy_keygames.words.scanner import default_scanner

from .terms import wordnet_nouns
from .texts import GENERAL, SCHOLARLY, training_texts

# The numbers of WordNet's files noun.person and noun.communication. A word of the second, such as
# "answer", may label a turn, and so it is not listed as a thing.
PERSON_FILE, MESSAGE_FILE = "18", "10"
# The tagger's chance that a word with a capital is a person's name, after these neutral words.
LEAD_IN = "We talked about"
LIKELY_PERSON, UNLIKELY_PERSON = 0.4, 0.12
SHORTEST_NOUN = 3
# A pair's share is that of its choosier word's uses on that side of an "and". The pair is set if
# that is high, or if it is fair and the pair is in several corpora.
BOUND_SHARE, WIDE_SHARE, WIDE_CORPORA = 0.7, 0.15, 4
FEWEST_DOCUMENTS = 3
# It must also be this many times as common as its reverse.
LEAD_OVER_REVERSE = 2
_PAIR = re.compile(r"(?<![\w'’-])([a-z]++)\sand\s(?=([a-z]++)(?![\w'’-]))")


def commonest_kinds(wordnet: Path) -> dict[str, str | None]:
    """For each noun, the file of its commonest sense."""
    data, index = (
        [line.split() for line in lines.splitlines() if not line.startswith(" ")]
        for lines in ((wordnet / name).read_text("utf-8") for name in ("data.noun", "index.noun"))
    )
    # "@i" marks one person, such as Jack London.
    files = {fields[0]: fields[1] for fields in data if "@i" not in fields}
    return {noun: files.get(fields[-int(count)]) for noun, _, count, *fields in index}


def people_and_things(wordnet: Path) -> tuple[set[str], set[str]]:
    common = [word for word in zipf_values(ENGLISH) if word.isalpha()]
    words = default_scanner(ENGLISH).scan([f"{LEAD_IN} {word.title()}." for word in common])
    places = words.bounds[:-1] + len(LEAD_IN.split())
    kinds, singular = commonest_kinds(wordnet), lemmatizer_for(ENGLISH)
    people, things = set(), set()
    for word, at in zip(common, places, strict=True):
        kind, chance = kinds.get(singular(word)), words.tagged.person[at]
        is_noun = words.is_content[at] and len(word) >= SHORTEST_NOUN
        if kind == PERSON_FILE or chance >= LIKELY_PERSON:
            people.add(word)
        elif chance < UNLIKELY_PERSON and is_noun and kind != MESSAGE_FILE:
            things.add(word)
    return people, things


def set_pairs(wordnet: Path) -> set[str]:
    """WordNet's, and the nouns that keep to each other and to their order."""
    documents: Counter[tuple[str, str]] = Counter()
    corpora: Counter[tuple[str, str]] = Counter()
    for name in SCHOLARLY | GENERAL:
        own = Counter(
            pair for text in training_texts(name) for pair in set(_PAIR.findall(text.lower()))
        )
        documents += own
        corpora.update(own.keys())
    as_first, as_second = Counter(), Counter()
    for (first, second), count in documents.items():
        as_first[first] += count
        as_second[second] += count

    def is_set(first: str, second: str) -> bool:
        count = documents[first, second]
        share = count / min(as_first[first], as_second[second])
        is_widespread = corpora[first, second] >= WIDE_CORPORA and share >= WIDE_SHARE
        is_in_order = count >= max(FEWEST_DOCUMENTS, LEAD_OVER_REVERSE * documents[second, first])
        return is_in_order and (is_widespread or share >= BOUND_SHARE)

    nouns, singular = wordnet_nouns(wordnet), lemmatizer_for(ENGLISH)
    pairs = [pair for pair in documents if is_set(*pair)]
    pairs += [pair for noun in nouns for pair in _PAIR.findall(noun)]
    stop_words = original_stop_words(ENGLISH)

    def is_noun(word: str) -> bool:
        is_listed = word in nouns or singular(word) in nouns
        return is_listed and len(word) >= SHORTEST_NOUN and word not in stop_words

    return {" ".join(pair) for pair in pairs if all(map(is_noun, pair))}


def main(wordnet: Path) -> None:
    lists = (*people_and_things(wordnet), set_pairs(wordnet))
    joined = ("\n".join(sorted(words)) for words in lists)
    content = dict(zip(usage.Usage._fields, joined, strict=True))
    usage.PATH.write_bytes(storage.pack(usage.KIND, content))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
