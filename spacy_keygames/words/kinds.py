"""The vocabulary in which pieces are described. Plain integers, which NumPy takes fastest.

Each predicate takes one value or an array of them. Only they rely on the order of the numbers.
"""

from typing import Any, Final


class Kind:
    """What a piece is."""

    # A content word.
    WORD: Final = 0
    STOP: Final = 1
    NUMBER: Final = 2
    # The "'s" of "Anna's".
    CLITIC: Final = 3
    # An address, a citation or a stray letter.
    NOISE: Final = 4
    # A mark that ends a phrase, and one that ends a sentence too.
    PAUSE: Final = 5
    END: Final = 6


def is_content_or_stop(kind: Any) -> Any:
    return kind <= Kind.STOP


def counts_as_word(kind: Any) -> Any:
    """A content word, a stop word or a number: what lengths and positions are counted in."""
    return kind <= Kind.NUMBER


def is_word_or_clitic(kind: Any) -> Any:
    return kind <= Kind.CLITIC


class Flag:
    """Bits that a piece's own spelling sets. No stored file depends on their order."""

    # "Paris", "NATO" and "iPhone".
    CAPITAL: Final = 1 << 0
    UPPER: Final = 1 << 1
    INNER_CAPITAL: Final = 1 << 2
    DIGIT: Final = 1 << 3
    HYPHEN: Final = 1 << 4
    # Its key is not as it is spelt. Where keys are lemmas, any inflection sets this.
    PLURAL: Final = 1 << 5
    # A single letter or an initial.
    LETTER: Final = 1 << 6
    GENERIC: Final = 1 << 7
    DICTIONARY_NOUN: Final = 1 << 8
    DICTIONARY_VERB: Final = 1 << 9
    DICTIONARY_ADJECTIVE: Final = 1 << 10
    INFLECTED_VERB: Final = 1 << 11
    # These, like GENERIC and ACRONYM_TOO, come from the lists in rules.toml.
    LINK: Final = 1 << 12
    ARTICLE: Final = 1 << 13
    CALENDAR: Final = 1 << 14
    REFERENCE: Final = 1 << 15
    CLASSIFIER: Final = 1 << 16
    # A number or letter that may complete the word before it: "type 2", "vitamin D".
    DESIGNATOR: Final = 1 << 17
    # On the pipeline's stop list, whatever the rules make of it.
    STOP_LISTED: Final = 1 << 18
    OPENS_BRACKET: Final = 1 << 19
    # A space comes before it.
    SPACED: Final = 1 << 20
    UNSPACED_SCRIPT: Final = 1 << 21
    # A stop word that is a name when in capitals: "US".
    ACRONYM_TOO: Final = 1 << 22
    # "C#", "AT&T".
    SYMBOL: Final = 1 << 23
    # The lexicon says that it is a name more often than not.
    USUALLY_CAPITAL: Final = 1 << 24
    # It ends as a plural does, but its singular would be no word: "Wales", "Kubernetes".
    FALSE_PLURAL: Final = 1 << 25
    # The word "al", which may close "et al".
    AL: Final = 1 << 26
    QUOTATION_MARK: Final = 1 << 27
    NEGATION: Final = 1 << 28
    # A stop word that the user has added. It is the one kind of word that no phrase may hold.
    BARRED: Final = 1 << 29
    # A function word of another language.
    FOREIGN: Final = 1 << 30

    CASE: Final = CAPITAL | UPPER | INNER_CAPITAL
    ABBREVIATED: Final = UPPER | INNER_CAPITAL


def has(flags: Any, wanted: int) -> Any:
    """Whether any of the wanted flags is set."""
    return flags & wanted != 0


def lacks(flags: Any, unwanted: int) -> Any:
    """Whether none of the unwanted flags is set."""
    return flags & unwanted == 0


class Tag:
    """Parts of speech, as far as phrases care. The numbers are the tagger's outputs."""

    NOUN: Final = 0
    PROPN: Final = 1
    # A foreign or unknown word.
    X: Final = 2
    ADJ: Final = 3
    # A participle before its noun: "distributed systems".
    MODIFIER: Final = 4
    PARTICIPLE: Final = 5
    VERB: Final = 6
    ADV: Final = 7
    OTHER: Final = 8
    COUNT: Final = 9


def is_noun(tag: Any) -> Any:
    """A common or proper noun, or a foreign word."""
    return tag <= Tag.X


def is_noun_or_adjective(tag: Any) -> Any:
    return tag <= Tag.ADJ


def fits_noun_phrase(tag: Any) -> Any:
    """A noun, an adjective or a modifier."""
    return tag <= Tag.MODIFIER
