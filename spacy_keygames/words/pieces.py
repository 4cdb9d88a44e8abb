"""Cuts text into pieces, by shape and spacing alone.

A piece is the unit that all later steps work on: a word, a term that is written as one
("COVID-19"), a number, a mark, or a stretch of noise such as a URL or an HTML tag. Each carries
the gap before it, so the pieces of a text, joined, are that text:

    "See Node.js, v2." -> "See", " Node.js", ",", " v2", "."

The pattern is a list of branches, and the first that matches wins. Every repeat is possessive or
bounded, so the time is linear whatever the input.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import regex

from .characters import INVISIBLE, JOINING_DASH, LINE_BREAKS, PADDING, UNSPACED
from .languages import LanguageRules, rules_for

SYNTAX = regex.VERBOSE | regex.DOTALL | regex.V1


class Branch(NamedTuple):
    name: str
    # A text in which the branch matches what stands between « and ».
    example: str
    pattern: str


_ALNUM = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
_INNER = rf"[[\p{{L}}\p{{M}}\p{{N}}{INVISIBLE}\u200c\u200d]--[{UNSPACED}\ufe0f\u20e3]]"
# Three spaces or a tab separate cells, so they are a mark and not a gap.
_GAP = rf"(?:\p{{Zs}}{{1,2}}+(?!\p{{Zs}}))?[{INVISIBLE}]*+"
_SPACE = rf"\p{{Zs}}{PADDING}*+"
# No space parts an address from Chinese text, so it holds that script only as a step of its path.
_WORD_PART = rf"[\w--[{UNSPACED}]]"
_HOST_PART = rf"{_WORD_PART}[{_WORD_PART}\-]*+"
_WIDE_MARKS = r"\u3000-\u303f\uff00-\uff65“”"
_IN_ADDRESS = rf"""[^\s<>"{_WIDE_MARKS}{UNSPACED}]"""
_UNSPACED_STEP = rf"{_IN_ADDRESS}*+(?<=[/=\#])[{UNSPACED}]++"
# The rest of an address, less any marks that close the sentence around it.
_ADDRESS_TAIL = rf"(?:(?:{_UNSPACED_STEP})++{_IN_ADDRESS}*|{_IN_ADDRESS}+)(?<!['.,;:!?)\]])"
_QUOTED_ATTRIBUTES = r"""\s[^<>=]*+=["'{][^<>]*+"""
_BARE_ATTRIBUTES = r"(?:\s++[\w-]++=[^\s<>]++)*+\s*+/?"
SENTENCE_MARKS = "[.!?…。！？।؟]++"
_NOTHING = "(?!)"


def any_word(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(regex.escape, words)) or _NOTHING})"


def any_branch(branches: Iterable[Branch]) -> str:
    return f"(?:{'|'.join(branch.pattern for branch in branches)})"


def _noise(rules: LanguageRules) -> list[Branch]:
    return [
        Branch(
            "URL",
            "See «https://example.com/a?b=c».",
            rf"(?i:(?:https?|s?ftp|file|s3|ssh|git)://|www\.|mailto:){_ADDRESS_TAIL}",
        ),
        Branch(
            "e-mail address or handle",
            "Ask «jo.doe+x@example.co.uk».",
            rf"[{_WORD_PART}.+\-]{{0,64}}+@{_HOST_PART}(?:\.{_HOST_PART})*+",
        ),
        Branch(
            "host with a path",
            "See «example.com/help».",
            rf"(?:[a-z0-9-]{{1,63}}+\.){{1,5}}+[a-z]{{2,6}}+/{_ADDRESS_TAIL}",
        ),
        Branch(
            "file path",
            "in «/usr/local/bin» now",
            r"(?<![\w.])(?:~?/[\w.-]++(?=/)|[A-Z]:(?=\\))"
            rf"(?:[/\\](?:[{_WORD_PART}.\-]++(?!\w++[/\\])|[\w.-]*+))++",
        ),
        Branch(
            "numbered abbreviation",
            "as «Fig. 3b» shows",
            rf"(?i:{any_word(rules.numbered_abbreviations)})\.\s?{PADDING}*+\[?\d++[A-Za-z]?(?!\w)",
        ),
        Branch(
            "mail header",
            "«Subject:» Lunch",
            rf"(?:(?<![^\n\r])|(?<=[>:]\s)){any_word(rules.mail_headers)}:",
        ),
        Branch("DOI", "(«doi:10.1000/xyz123»)", rf"(?i:doi:\s?)?10\.\d{{4,9}}/{_ADDRESS_TAIL}"),
        Branch("arXiv number", "(«arXiv:2101.00001v2»)", r"(?i:arxiv:\s?)[A-Za-z\d_./-]*\d"),
        Branch("op. cit.", "Orlund, «op. cit.»", r"op\.\s?cit\."),
        Branch(
            "Markdown link target",
            '[help«](docs/page.md "Help")»',
            r"""\]\([^()\s]*+(?:\ "[^"\n]*+")?\)""",
        ),
    ]


# In prose, a tag is followed by a mark or by words: "`<script>`", "a <style> tag in the head".
_AS_MENTIONED = r"""[`”’,)]|['".]\s|(?:\ [\p{L}-]++){1,2}[,.]\s|(?:\ [\p{L}-]++){3}[\s,.](?![={])"""
_LANGUAGE = r"\ ?[\w+\#-]++"
# A language with attributes, or a block of them: 'python title="app.py"', "{r, echo=FALSE}".
_LANGUAGE_AND_MORE = r"(?:[\w{.]|\ [\w+\#-]*+\ ?(?:\{|\w++=))[^\n`~]{0,200}+"
_NAMED_CODE = rf"(?:{_LANGUAGE}|(?<=(?:^|[\s:{PADDING}])[`~]{{3,9}}){_LANGUAGE_AND_MORE})\r?\n"
# A blank line follows a fence that closes, or a line that only rules off.
_UNNAMED_CODE = r"\ ?\r?\n(?![\ \t]*+\r?\n)"
_UNDER_A_HEADING = r"(?<=[^\s:]\ ?\r?\n)"
_SENTENCE_END = r"\p{L}\ \p{L}{2,30}+[.!?]\s"
_IN_BACKTICKS = r"(?:(?!```).)*+"
_IN_TILDES = r"(?:(?!~~~).)*+"
_CODE_IN_BACKTICKS = rf"(?<![`\w])```(?:`{{0,6}}+{_NAMED_CODE}|{_UNNAMED_CODE}){_IN_BACKTICKS}`++"
# Tildes also underline headings and part scenes, so unnamed code in them holds no sentence.
_CODE_IN_TILDES = (
    rf"(?<![~\w])(?:~{{3,9}}+{_NAMED_CODE}{_IN_TILDES}"
    rf"|(?!{_UNDER_A_HEADING})~~~{_UNNAMED_CODE}(?:(?!~~~|{_SENTENCE_END}).)*+)~{{3,}}+"
)

_MARKUP = [
    Branch("HTML comment", "«<!-- a note -->»", r"<!--(?:(?!<!--).)*?-->"),
    Branch(
        "script or style",
        "«<script>var x = 1</script>»",
        rf"<(?i:script|style)\b[^<>]*+>(?!{_AS_MENTIONED})"
        r"(?:(?!<(?i:script|style)).)*?</(?i:script|style)>",
    ),
    Branch(
        "HTML tag",
        '«<a href="x y">»help',
        rf"</?[A-Za-z][\w:-]*+(?:{_QUOTED_ATTRIBUTES}|{_BARE_ATTRIBUTES})>",
    ),
    Branch(
        "HTML tag whose attributes have no values",
        "«<video controls muted>»",
        r"<(?i:video|audio|input|option|details|iframe|button|td|hr)\s[\w\ =-]*+/?>",
    ),
    Branch("declaration", "«<!DOCTYPE html>»", r"<[!?][A-Za-z][^<>]*+>"),
    Branch("code in backticks", "«```sh\nls\n```»", _CODE_IN_BACKTICKS),
    Branch("code in tildes", "«~~~sh\nls\n~~~»", _CODE_IN_TILDES),
    Branch("HTML entity", "a «&lt;» b", r"&(?:[A-Za-z]{2,8}+|\#\d{1,6}+|\#x[0-9a-fA-F]{1,6}+);"),
    Branch("ticked box", "- «[x]» done", r"\[[xX]\]"),
    Branch("terminal colour", "«\x1b[32m»passed", r"\x1b\[[\d;]*+[A-Za-z]"),
]


def _attached(rules: LanguageRules) -> list[Branch]:
    """The words that are written onto another, in the languages that have them."""
    elided = Branch("elided word", "«l'»eau", rf"(?i:{rules.elided}){PADDING}*+(?=\p{{L}})")
    clitic = Branch("clitic", "Anna«'s» car", rf"(?<={_INNER}){rules.clitic}(?!{_ALNUM})")
    return [branch for branch, rule in ((elided, rules.elided), (clitic, rules.clitic)) if rule]


def _abbreviations(rules: LanguageRules) -> list[Branch]:
    return [
        Branch("dotted letters", "the «U.S.» economy", rf"(?:\p{{L}}\.){{2,6}}+(?!{_ALNUM})"),
        Branch(
            "abbreviation in a place name",
            "«St.» Louis",
            rf"{any_word(rules.place_abbreviations)}\.(?={_SPACE}\p{{Lu}})",
        ),
        Branch("listed abbreviation", "«Prof.» Orlund", rf"{any_word(rules.abbreviations)}\."),
        Branch("initial of a genus", "«E.» coli", rf"\p{{Lu}}\.(?={_SPACE}\p{{Ll}}{{3}})"),
    ]


def connectors(rules: LanguageRules) -> list[Branch]:
    """The marks that may stand between two runs of letters and digits in one term."""
    no_clitic = rf"(?!{rules.clitic}(?!{_ALNUM}))" if rules.clitic else ""
    new_sentence = rf"\p{{Lu}}\p{{Ll}}|(?i:{any_word(rules.sentence_openers)})\s"
    return [
        Branch("hyphen or the like", "COVID«-»19", rf"[-‐‑{JOINING_DASH}_·][{INVISIBLE}]*+"),
        Branch("ampersand", "AT«&»T", rf"&(?![a-z]++;)[{INVISIBLE}]*+"),
        Branch("apostrophe", "O«'»Neill", rf"{no_clitic}['’][{INVISIBLE}]*+"),
        Branch("mark between digits", "48«,»213", r"(?<=\d)[:,](?=\d)"),
        Branch("slash between capitals", "TCP«/»IP", r"(?<=[A-Z])/(?=[A-Z]++(?![a-z]))"),
        Branch("inner full stop", "Node«.»js", rf"\.(?!{new_sentence})"),
    ]


TERM_PREFIX = Branch(
    "leading dot", "in «.»NET", rf"""(?<![^\s(\[“"'‘/{PADDING}])\.(?=\p{{L}}{{2}})"""
)
TERM_SUFFIXES = [
    Branch("subsection", "501«(c)(3)»", r"(?<=\d)(?:\([A-Za-z0-9]\))++"),
    Branch(
        "plus or sharp",
        "C«++17»",
        rf"(?<=\p{{L}}\d{{0,3}})(?:\+\+\d*+|[+\#])(?![\w+\#])(?:-{_ALNUM}++)?",
    ),
]


def _term(rules: LanguageRules) -> Branch:
    run = rf"{_ALNUM}{_INNER}*+"
    connected_runs = rf"{run}(?:{any_branch(connectors(rules))}{run})*+"
    return Branch(
        "word, number or term",
        "a «Node.js-based» tool",
        rf"(?:{TERM_PREFIX.pattern})?{connected_runs}{any_branch(TERM_SUFFIXES)}?",
    )


_THE_REST = [
    Branch("unspaced script", "«区块链很有用»。", rf"[{UNSPACED}][{UNSPACED}\p{{M}}{INVISIBLE}]*+"),
    Branch(
        "end of a sentence",
        "Really«?!\n»Yes",
        rf"{SENTENCE_MARKS}(?:[^\S{LINE_BREAKS}]*+[{LINE_BREAKS}]\s*+)?",
    ),
    Branch("white space", "one«\n\n»two", r"\s++"),
    Branch("repeated mark", "«###» Heading", r"-++|=++|\*++|_++|\#++"),
    Branch("any other character", "and«/»or", "."),
    Branch("nothing after a last gap", "the end «»", r"\Z"),
]


def _groups(rules: LanguageRules) -> list[tuple[str, list[Branch]]]:
    """The branches in groups, each after a quick look ahead that all its matches would pass."""
    return [
        (r"(?=[^\s@/:.\]]{0,80}+[@/:.\]])", _noise(rules)),
        (r"(?=[<`~&\[\x1b])", _MARKUP),
        ("", _attached(rules)),
        (r"(?=[^\s.]{0,40}+\.)", _abbreviations(rules)),
        ("", [_term(rules), *_THE_REST]),
    ]


def branches(rules: LanguageRules) -> list[Branch]:
    """All that a piece may be after its gap, in the order in which they are tried."""
    return [branch for _, group in _groups(rules) for branch in group]


@cache
def piece_pattern(lang: str, look_ahead: bool = True) -> "regex.Pattern[str]":
    """Matches any piece, so its `findall` gives the pieces of a text."""
    groups = (
        (quick_test if look_ahead else "") + any_branch(group)
        for quick_test, group in _groups(rules_for(lang))
        if group
    )
    return regex.compile(rf"(?!\Z){_GAP}(?:{'|'.join(groups)})", SYNTAX)


def noise_pattern(rules: LanguageRules) -> "regex.Pattern[str]":
    """Matches the pieces that are addresses or references."""
    return regex.compile(any_branch(_noise(rules)), SYNTAX)
