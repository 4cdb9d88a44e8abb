"""Blanks out LaTeX's commands and mathematics, and keeps the prose and the text's length."""

import re

from .characters import PADDING
from .frame import blank, blank_match

# Signs of LaTeX that no Windows path shows.
# Each opens with one fixed mark, which is found many times faster than a choice of two.
_COMMAND_AND_ARGUMENT = re.compile(r"\\(?<![\w:]\\)[a-z]{2,20}+\*?[{\[]")
_COMMAND_IN_MATHEMATICS = re.compile(r"\$[^$\n]{0,40}\\[a-z]{2}[^$\n]{0,80}+\$(?!\d)")
_ARGUMENTS = r"(?>\[[^\[\]\n]{0,200}\]|\{(?>[^{}]|\{[^{}]{0,200}\}){0,500}+\})*+"
_EMPHASIS = re.compile(r"(\\(?:emph|text(?:bf|it|sc|sf|rm)|underline|mbox)\{)([^{}]{1,300})\}")
_NOT_PROSE = re.compile(
    r"""(?sx)
      \\\\(?:\[[\w.-]{1,10}\])?
    | \\begin\{(equation|align|eqnarray|gather|multline|math|displaymath|verbatim|lstlisting
        |minted|tikzpicture|algorithmic|thebibliography)(\*?)\}
      (?:(?!\\begin\{\1\2\}).)*?\\end\{\1\2\}
    | \$\$[^$]{1,2000}+\$\$ | \\\[.{1,1000}?\\\] | \\\(.{1,300}?\\\)
    # Mathematics hugs its dollar signs, and "$5 or $6" does not. "5 %" opens no comment.
    | (?<!\\)\$(?!\s)[^$]{1,300}+(?<!\s)\$(?!\d)
    | (?<![^\s])(?<!\d\s)%[^\n]* | (?<=\n)%[^\n]*
    # The commands whose argument is prose lose only their name.
    | \\(?:title|chapter|(?:sub)*section|paragraph|caption|footnote|item|frametitle|keywords
        |emph|text[a-z]*|abstract|thanks)\b\*?
    | \\(?P<command>[A-Za-z@]++)\*?"""
    + _ARGUMENTS
)
# Any other command keeps an argument of several plain words, unless it is about the authors.
_PLAIN_WORDS = re.compile(r"(?<=[{\[])[^\W\d_][\w'-]*+(?> [^\W_][\w'.,-]*+)++(?=[}\]])")
_BYLINES = frozenset("author date address institute affiliation email".split())


def without_latex(text: str) -> str:
    if "\\" not in text:
        return text
    if not (_COMMAND_AND_ARGUMENT.search(text) or _COMMAND_IN_MATHEMATICS.search(text)):
        return text
    # The words stay where they are, and run on with those around them.
    text = _EMPHASIS.sub(lambda match: f"{PADDING * len(match[1])}{match[2]} ", text)
    return _NOT_PROSE.sub(_blank_unless_prose, text).replace("~", " ")


def _blank_unless_prose(match: re.Match[str]) -> str:
    if not match["command"] or match["command"] in _BYLINES:
        return blank_match(match)
    kept, done = [], 0
    for prose in _PLAIN_WORDS.finditer(match[0]):
        kept += [blank(match[0][done : prose.start()]), prose[0]]
        done = prose.end()
    return "".join([*kept, blank(match[0][done:])])
