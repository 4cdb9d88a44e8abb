"""The vocabulary in which words are described. Plain integers, which NumPy takes fastest."""

from typing import Final


class Kind:
    """What a piece is. Kinds up to NUMBER count as words of the text."""

    WORD: Final = 0
    STOP: Final = 1
    NUMBER: Final = 2
    CLITIC: Final = 3
    NOISE: Final = 4
    PAUSE: Final = 5
    END: Final = 6


class Flag:
    """Bits that a piece's own spelling sets."""

    CAPITAL: Final = 1 << 0
    UPPER: Final = 1 << 1
    INNER_CAPITAL: Final = 1 << 2
    DIGIT: Final = 1 << 3
    HYPHEN: Final = 1 << 4
    PLURAL: Final = 1 << 5
    LETTER: Final = 1 << 6
    GENERIC: Final = 1 << 7
    DICTIONARY_NOUN: Final = 1 << 8
    DICTIONARY_VERB: Final = 1 << 9
    DICTIONARY_ADJECTIVE: Final = 1 << 10
    INFLECTED_VERB: Final = 1 << 11
    LINK: Final = 1 << 12
    ARTICLE: Final = 1 << 13
    CALENDAR: Final = 1 << 14
    REFERENCE: Final = 1 << 15
    CLASSIFIER: Final = 1 << 16
    # A number or letter that may complete the word before it, or the "al" of "et al".
    DESIGNATOR: Final = 1 << 17
    STOP_LISTED: Final = 1 << 18
    OPENS_BRACKET: Final = 1 << 19
    SPACED: Final = 1 << 20
    UNSPACED_SCRIPT: Final = 1 << 21
    # A stop word that is a name when in capitals: "US".
    ACRONYM_TOO: Final = 1 << 22
    SYMBOL: Final = 1 << 23
    POSSESSIVE: Final = 1 << 24
    EPONYM_HEAD: Final = 1 << 25
    CASE: Final = CAPITAL | UPPER | INNER_CAPITAL


class Tag:
    """Parts of speech, as far as phrases care. Tags up to MODIFIER can be in a noun phrase."""

    NOUN: Final = 0
    PROPN: Final = 1
    X: Final = 2
    ADJ: Final = 3
    # A participle before its noun: "distributed systems".
    MODIFIER: Final = 4
    PARTICIPLE: Final = 5
    VERB: Final = 6
    ADV: Final = 7
    OTHER: Final = 8
    COUNT: Final = 9
