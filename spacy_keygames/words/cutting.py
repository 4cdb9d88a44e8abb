"""Cuts a text into its pieces, by shortcuts where it can.

Most pieces are plain words, numbers and marks that nothing around them can extend. The standard
`re` finds those about twice as fast as `regex` does, and leaves each other piece to the pattern of
pieces.py. A shortcut never changes a cut.
"""

import re
from functools import cache, cached_property

import regex

from .characters import PADDING
from .languages import LanguageRules, rules_for
from .pieces import SENTENCE_MARKS, Branch, any_branch, any_word, piece_pattern

SYNTAX = re.VERBOSE | re.DOTALL
_LINE_BREAK = r"[\r\n][\ \t\r\n]*+(?!\s)"
_SYMBOLS = "$£€°§©®±×÷•←-⋿"
_KANA_AND_HAN, _WIDE_MARKS = "ぁ-ゖァ-ヺー一-龥", "，。、；：！？（）《》「」“”"
_IN_UNSPACED_TEXT = [
    Branch(
        "Chinese or Japanese",
        "«区块链很有用»。",
        rf"[{_KANA_AND_HAN}]++(?=[{_WIDE_MARKS}0-9A-Za-z\ ,;()\n]|\Z)",
    ),
    Branch("wide end of a sentence", "很有用«。»它", rf"[。！？]++(?=[{_KANA_AND_HAN}0-9A-Za-z])"),
    Branch(
        "word or number in such text",
        "用«GPU»加速",
        rf"[0-9A-Za-z]++(?=[{_KANA_AND_HAN}{_WIDE_MARKS}])",
    ),
]


def shortcuts(rules: LanguageRules) -> list[Branch]:
    """What a piece may be after its gap, with the commonest first."""
    letter, alnum = f"[{rules.letters}]", f"[0-9{rules.letters}]"
    word, run = _run_of(rules.letters), _run_of(f"0-9{rules.letters}")
    abbreviations = any_word((*rules.abbreviations, *rules.place_abbreviations))
    references = any_word((*rules.numbered_abbreviations, "op", "www"))
    labels = rf"(?:{any_word(rules.mail_headers)}|(?i:doi|arxiv))"
    return [
        Branch("plain word", "a «pump», then", rf"""{word}(?=[\ ,;()?!"”“»\n\r।،\]]|\Z)"""),
        Branch(
            "plain mark",
            "one«,» two",
            rf"""[,;:()"“”‘%،«»„—–\\{{}}^|，、；：（）《》「」{_SYMBOLS}]|=++|[-&+](?=\ )""",
        ),
        Branch(
            "end of a sentence",
            "It works«.\n»So",
            rf"""{SENTENCE_MARKS}(?:(?=\ ++(?!\s)|["”),]|\Z)|\ *+{_LINE_BREAK})""",
        ),
        Branch(
            "word before a full stop",
            "a «pump». So",
            rf"""(?={letter}{{2,}}+\.(?:[\ \n\r"”)]|\Z)|[A-Z]\.\ [A-Z])"""
            rf"(?!(?:{abbreviations}|(?i:{references}))\.){word}",
        ),
        Branch(
            "number or hyphenated word",
            "the «end-to-end» tests",
            rf"(?:[0-9]++[.,][0-9]++|{run}(?:-{run})*)(?=[\ ;)\]%\n]|,\s|(?<=[0-9])\.\s)",
        ),
        Branch("line break", "one«\n»two", _LINE_BREAK),
        Branch("word before a colon", "a «pump»: so", rf"(?={word}:\s)(?!{labels}:){word}"),
        Branch("word before a slash", "«and»/or", rf"{word}(?<![A-Z])(?=/)"),
        Branch("slash after a word", "and«/»or", rf"(?<={alnum})/"),
        Branch("square bracket", "as in «[»1]", r"\[(?=[0-9])|\](?!\()"),
        *_with_apostrophe(rules),
        *(_IN_UNSPACED_TEXT if rules.needs_segmenting else []),
    ]


def _run_of(letters: str) -> str:
    """Hindi's letters include vowel signs, which open no word."""
    has_signs = not letters.replace("-", "").isalnum()
    return rf"(?=\w)[{letters}]++" if has_signs else f"[{letters}]++"


def _with_apostrophe(rules: LanguageRules) -> list[Branch]:
    letter, word = f"[{rules.letters}]", _run_of(rules.letters)
    if rules.elided:
        return [Branch("elided word", "«l'»eau", rf"(?i:{rules.elided})(?={letter})")]
    if not rules.clitic:
        return []
    return [
        Branch("word before a clitic", "«Anna»'s car", rf"{word}(?={rules.clitic}\ )"),
        Branch("clitic", "Anna«'s» car", rf"(?<={letter}){rules.clitic}(?=\ )"),
        Branch("contraction", "I «don't» know", rf"{word}(?!{rules.clitic})['’]{word}(?=[\ ,])"),
    ]


class Cutter:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        rules = rules_for(lang)
        word_between_spaces = rf"\ {_run_of(rules.letters)}(?=\ )"
        common = rf"{word_between_spaces}|\ {{0,2}}+{PADDING}*+{any_branch(shortcuts(rules))}"
        # At any other piece it skips to the end, and so closes its list with an empty string.
        self._common_pieces = re.compile(rf"({common})|.++", SYNTAX).findall

    @cached_property
    def _any_piece(self) -> "regex.Pattern[str]":
        return piece_pattern(self._lang)

    def __call__(self, text: str) -> list[str]:
        pieces: list[str] = []
        done = 0
        while done < len(text):
            found = self._common_pieces(text, done)
            if found[-1]:
                return pieces + found
            done += len("".join(found))
            # Letting go of the GIL at each match costs more than it frees.
            other = self._any_piece.match(text, done, concurrent=False)
            assert other is not None
            found[-1], done = other[0], other.end()
            pieces += found
        return pieces


cutter_for = cache(Cutter)
