"""Cuts text into pieces by shape and spacing: words, whole terms, debris and marks.

The pieces of a text, joined, are that text, and each carries the space before it. Every repeat
is possessive or bounded, so the time is linear whatever the input.
"""

from functools import cache

import regex

from .languages import rules_for

# Characters with no width. Layout repair also uses the first as padding, to keep offsets.
PADDING = "\xad"
INVISIBLE = "\xad\u200b\u2060\ufeff\u200e\u200f"
# Stands in for an en dash that is inside a term.
JOINING_DASH = "\u2012"
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_ALNUM = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
_INNER = rf"[[\p{{L}}\p{{M}}\p{{N}}{INVISIBLE}\u200c\u200d]--[{UNSPACED}\ufe0f\u20e3]]"
# Three spaces or a tab separate table cells, so they are a mark and not a gap.
_GAP = rf"(?:\p{{Zs}}{{1,2}}+(?!\p{{Zs}}))?[{INVISIBLE}]*+"
_ADDRESS_TAIL = r"""[^\s<>"]*[^\s<>"'.,;:!?)\]]"""

DEBRIS = rf"""
    (?i:(?:https?|s?ftp|file|s3|ssh|git)://|www\.|mailto:){_ADDRESS_TAIL}
  | [\w.+-]{{0,64}}+@\w[\w-]*+(?:\.\w[\w-]*+)*+
  | (?:[a-z0-9-]{{1,63}}+\.){{1,5}}+[a-z]{{2,6}}+/{_ADDRESS_TAIL}
  | (?<![\w.])(?:~?/[\w.-]++(?=/)|[A-Z]:(?=\\))(?:[/\\][\w.-]*+)++
  | (?i:figs?|eqs?|eqn|pp?|vol|no|sec|tab|refs?)\.\s?{PADDING}*+\[?\d++[A-Za-z]?(?!\w)
  | (?:(?<![^\n\r])|(?<=[>:]\s))(?:From|To|C[Cc]|Bcc|Sent|Date|Subject|R[Ee]|F[Ww][Dd]?):
  | (?i:doi:\s?)?10\.\d{{4,9}}/{_ADDRESS_TAIL} | (?i:arxiv:\s?)[\w./-]*\d | op\.\s?cit\.
  | \]\([^()\s]*+(?:\ "[^"\n]*+")?\)
"""
MARKUP = r"""
    <!--(?:(?!<!--).)*?-->
  | <(?i:script|style)\b[^<>]*+>(?:(?!<(?i:script|style)).)*?</(?i:script|style)>
  | </?[A-Za-z][\w:-]*+(?:\s[^<>=]*+=["'{][^<>]*+|(?:\s++[\w-]++=[^\s<>]++)*+\s*+/?)>
  | <(?i:video|audio|input|option|details|iframe|button|td|hr)\s[\w\ =-]*+/?>
  | <[!?][A-Za-z][^<>]*+>
  | ```\ ?[\w+#-]*+\r?\n(?:(?!```).)*+```
  | ~~~\ ?[\w+#-]*+\r?\n(?:(?!~~~).)*+~~~
  | &(?:[A-Za-z]{2,8}+|\#\d{1,6}+|\#x[0-9a-fA-F]{1,6}+);
  | \[[xX]\]
  | \x1b\[[\d;]*+[A-Za-z]
"""
_ABBREVIATION = rf"""
    (?:\p{{L}}\.){{2,6}}+(?!{_ALNUM})
  | (?:St|Mt|Ft)\.(?=\p{{Zs}}{PADDING}*+\p{{Lu}})
  | (?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Rev|vs|cf)\.
  | \p{{Lu}}\.(?=\p{{Zs}}{PADDING}*+\p{{Ll}}{{3}})
"""
_ENDING = rf"[.!?…。！？।؟]++(?:[^\S{LINE_BREAKS}]*+[{LINE_BREAKS}]\s*+)?"

# Most pieces are plain words, numbers and marks that nothing after them can extend. To try
# those first changes no cut, and saves most of the time.
_COMMON = rf"""
    \ ?{PADDING}*+
    (?: [A-Za-z]++(?=[\ ,;)?!"”\n]
          | \.(?=\s|\Z)(?<=[a-z]{{4}}\.|\ [a-z]{{3}}\.)(?!\s{PADDING}*+[\d\[]))
      | [,;()="“”$%]
      | \d++(?=[\ ;)\]]|[.,]\s)
      | [A-Za-z]++(?:-[A-Za-z]++)++(?=[\ ,])
    )
  | \.(?=\ [^\s])
"""

# After a full stop with no space, these begin a sentence and are no part of a name like "Node.js".
_OPENERS = "a|i|an|the|it|we|he|she|they|you|my|our|this|that|there|but|and|so|if|when|then|also"


def _term(clitic: str) -> str:
    apostrophe = rf"(?!{clitic}(?!{_ALNUM}))['’]" if clitic else "['’]"
    joint = rf"""
        (?:[-‐‑{JOINING_DASH}_·] | &(?![a-z]++;) | {apostrophe})[{INVISIBLE}]*+
      | (?<=\d)[:,](?=\d) | (?<=[A-Z])/(?=[A-Z]++(?![a-z]))
      | \.(?!\p{{Lu}}\p{{Ll}}|(?i:{_OPENERS})\s)
    """
    return rf"""
        (?:(?<![^\s(\[“"'‘/{PADDING}])\.(?=\p{{L}}{{2}}))?
        {_ALNUM}{_INNER}*+(?:(?:{joint}){_ALNUM}{_INNER}*+)*+
        (?: (?<=\d)(?:\([A-Za-z0-9]\))++
          | (?<=\p{{L}}\d{{0,3}})(?:\+\+\d*+|[+\#])(?![\w+\#])(?:-{_ALNUM}++)?
        )?
    """


@cache
def piece_pattern(lang: str, shortcut: bool = True) -> "regex.Pattern[str]":
    rules = rules_for(lang)
    attached = [rf"(?i:{rules.elided}){PADDING}*+(?=\p{{L}})"] if rules.elided else []
    attached += [rf"(?<={_INNER}){rules.clitic}(?!{_ALNUM})"] if rules.clitic else []
    choices = [
        DEBRIS,
        MARKUP,
        *attached,
        _ABBREVIATION,
        _term(rules.clitic),
        rf"[{UNSPACED}][{UNSPACED}\p{{M}}{INVISIBLE}]*+",
        _ENDING,
        r"\s++|!++|-++|=++|\*++|_++|\#++|.|$",
    ]
    source = rf"(?!$){_GAP}(?:{'|'.join(choices)})".replace("$", r"\Z")
    return regex.compile(
        f"{_COMMON}|{source}" if shortcut else source, regex.VERBOSE | regex.DOTALL | regex.V1
    )
