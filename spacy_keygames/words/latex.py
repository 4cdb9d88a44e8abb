"""Blanks out LaTeX's commands and mathematics, and keeps the prose and the text's length."""

import re

from .characters import PADDING
from .frame import blank_match

_IS_LATEX = re.compile(r"\\[a-z]{2,20}+\*?[{\[]|\$[^$\n]{0,40}\\[a-z]{2}[^$\n]{0,80}+\$")
_ARGUMENTS = r"(?:\[[^\[\]\n]{0,200}\]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}+\})*+"
_EMPHASIS = re.compile(r"\\(?:emph|text(?:bf|it|sc|sf|rm)|underline|mbox)\{([^{}]{1,300})\}")
_NOT_PROSE = re.compile(
    r"""(?sx)
      \\begin\{(equation|align|eqnarray|gather|multline|math|displaymath|verbatim|lstlisting
        |minted|tikzpicture|algorithmic|thebibliography)(\*?)\}
      (?:(?!\\begin\{\1\2\}).)*?\\end\{\1\2\}
    | \$\$[^$]{1,2000}+\$\$ | \\\[.{1,1000}?\\\] | \\\(.{1,300}?\\\)
    # Mathematics hugs its dollar signs, and "$5 or $6" does not.
    | (?<!\\)\$(?!\s)[^$]{1,300}+(?<!\s)\$
    | (?<![^\s])%[^\n]*
    # The commands whose argument is prose lose only their name, and the others all of it.
    | \\(?:title|chapter|(?:sub)*section|paragraph|caption|footnote|item|frametitle|keywords
        |emph|text[a-z]*|abstract|thanks)\b\*?
    | \\[A-Za-z@]++\*?"""
    + _ARGUMENTS
)


def without_latex(text: str) -> str:
    if "\\" not in text or not _IS_LATEX.search(text):
        return text
    text = _EMPHASIS.sub(lambda match: match[1].rjust(len(match[0]), PADDING), text)
    return _NOT_PROSE.sub(blank_match, text).replace("~", " ")
