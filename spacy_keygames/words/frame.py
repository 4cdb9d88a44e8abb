"""Blanks out the frame around a text's prose: front matter, speakers' names and mail's trimmings.

Like every repair, it keeps the text's length. Each rule needs the layout of its kind of text, and
where that is missing, the text stays.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from .languages import LanguageRules
from .usage import english_usage

_NOTHING = "(?!)"
_LINE_CONTENT = re.compile(r"[^\r\n]+")

_FRONT_MATTER = re.compile(
    r"\ufeff?\s*(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ ?[:=])"
    r"(?:(?:[\w-]+ ?[:=]|[ \t#\[\]]|- ).*+\n|\r?\n){1,200}?(?:\1|\.\.\.)[ \t]*\r?(?:\n|\Z)"
)
# Without a fence, it is a title and then two or more fields that hold no sentence.
_BARE_FRONT_MATTER = re.compile(
    r"(?i)\ufeff?title ?:.*\n(?:[\w-]+ ?:(?> ?\S++){0,6}+(?<![.?!])\r?\n){2,40}(?=\r?\n)"
)
# A field, with the indented lines and the list items that continue it.
_FIELD = re.compile(r"(?m)^([\w-]+) ?[:=](.*(?:\n(?:[ \t]|- ).*)*)")
_PROSE_FIELDS = frozenset("title subtitle description summary excerpt abstract keywords".split())

_TIME = r"[\[(]?\d{1,2}:\d\d[\d:.,/ -]{0,20}(?i:[ap]m)?[\])]?|\[[\d:., -]{3,30}\]"
_NAME = r"(?:[^\W\d][\w.'’-]{0,25}+)(?: (?![a-z]{4})[\w.'’#-]{1,25}+){0,5}"
_ROLE = r"\([^()\n]{1,120}\)"
# "[00:04] Speaker 1:", "Ms. Doe (Chair):", "<doe>", or "Jane Doe  0:12" on a line of its own.
_TURN = re.compile(
    rf"\n[ >*-]{{0,4}}+(?:(?P<time>{_TIME})[ -]{{1,3}})?"
    rf"(?:<(?P<nick>\w{{1,25}})>(?= )|(?P<name>{_NAME})(?: {{1,2}}{_ROLE})?"
    rf"(?:(?: {{1,2}}(?:{_TIME}))?\**:(?!\S)|\**:\*\*|[ \t]{{1,4}}(?:{_TIME})(?=\r?\n)))"
)
# A dialogue has at least this many turns, and a speaker who returns unless the turns are timed.
_FEWEST_TURNS = 3
_WORDS_A_TURN = 400
_TURNS_A_CUE, _TURNS_A_REPLY = 3, 5
# A remark in brackets that follows no word: "Yes. (clears throat)", but not "Lipitor (a statin)".
_ASIDE = re.compile(
    r"\[(?<![\w,] .)(?<!\w.)[^\W\d][^\[\]\n]{2,40}\](?![(\[])"
    r"|\((?<![\w,] .)(?<!\w.)[^\W\d][a-z ,]{3,30}\)"
)

_CUE_TIMES = re.compile(r"\n[\d:.,]{7,14} --> [\d:.,]{7,14}.*")
# The header of a file of subtitles, a voice, and a sound that is described in brackets.
_CAPTION_EXTRAS = re.compile(
    r"\n\ufeff?WEBVTT.*(?:\n\w+: .*){0,5}|<v[ .][^<>\n]{1,60}>"
    r"|\([^()\n]{2,40}\)|\[[^\[\]\n]{2,40}\]"
)

_QUOTE_MARKS = r"[> \t]{0,12}+"
_SEPARATOR = r"-{3,}+ ?[A-Za-z ]{5,30}-{3,}"
# A line that is longer than any closing is passed over at once.
_SHORT_LINE = r"(?=.{2,36}+\n)"
_LONGEST_SIGNATURE = 12
_WORDS_IN_SIGNATURE_LINE, _WORDS_IN_JOB_TITLE = 9, 4
# A closing comes after at least this many words: a "Thanks" at the top closes nothing.
_WORDS_IN_BODY = 6
_SIGNED_NAME = re.compile(r"[>\s-]*+(?>[^\W\da-z][\w.'’-]*+,? ?(?:[a-z]{2,3} )?){1,4}+\s*")
_PARAGRAPH = re.compile(r"(?:[^\r\n]*\w[^\r\n]*+(?:\r?\n(?=[^\r\n]*\w))?){1,20}")
_SENTENCE = re.compile(
    r"[a-z]{2} [a-z]+ .*[a-z\d)]{3}[.?!]\s*$|^\W*P\.?P?\.?S\b|^\W*(?:[-*•]|\d\.) "
)


def blank(text: str) -> str:
    """Spaces in place of a text. A bar opens each line, so that no phrase or wrap crosses it."""
    return _LINE_CONTENT.sub(lambda line: "|".ljust(len(line[0])), text)


def blank_match(match: re.Match[str]) -> str:
    return blank(match[0])


class Frame:
    def __init__(self, rules: LanguageRules) -> None:
        notes = rules.transcribers_notes or _NOTHING
        note = rf"(?i:(?:[a-z]{{2,12}} ){{0,2}}(?:{notes})[\d :]{{0,10}})"
        self._notes = {
            "{": re.compile(r"\{[A-Za-z]{3,15}\}(?!\S)"),
            "[": re.compile(rf"\[{note}\]"),
            "(": re.compile(rf"\((?=[\w :]{{5,60}}+\)){note}\)"),
        }
        headers = "|".join(rules.mail_headers) or _NOTHING
        self._header = re.compile(rf"\n{_QUOTE_MARKS}\**({headers}):.*")
        # Mail programs add headers of their own, such as "Message-ID", and fold long ones.
        own_header = r"[A-Z][A-Za-z]{0,20}+(?:-\w{1,20}+){1,4}|Received"
        self._any_header = re.compile(
            rf"\n{_QUOTE_MARKS}\**({headers}|{own_header}):.*(?:(?<=[;,])\r?\n[ \t].*){{0,10}}"
        )
        self._header_block = re.compile(f"(?>{self._any_header.pattern})++")
        self._subject = rules.mail_subject
        self._courtesy = _whole_lines(rules.mail_courtesies or _NOTHING)
        self._mail_line = _whole_lines("|".join(filter(None, (rules.mail_lines, _SEPARATOR))))
        self._speech = re.compile(rules.speech_cues, re.IGNORECASE)
        self._reply = re.compile(rf"(?i)\W*+(?:{rules.replies})") if rules.replies else None
        closings = rules.mail_closings or _NOTHING
        self._closing = re.compile(
            rf"(?i)\n{_QUOTE_MARKS}{_SHORT_LINE}(?:(?:{closings})[,.!]?|--) ?(?=\r?\n)"
        )
        self._disclaimer = re.compile(rules.disclaimer_cues or _NOTHING, re.IGNORECASE)

    def remove(self, text: str) -> str:
        # A pattern that opens with one fixed mark is found many times faster.
        for mark, note in self._notes.items():
            if mark in text:
                text = note.sub(blank_match, text)
        if "\n" not in text:
            return text
        # Every line then follows a line break, which a pattern finds much faster than a "^".
        text = "\n" + _without_front_matter(text)
        if "-->" in text and _CUE_TIMES.search(text):
            text = _CAPTION_EXTRAS.sub(blank_match, _CUE_TIMES.sub(blank_match, text))
        whole = text
        labelled = sorted({*_lines_with(":", text), *_lines_with("<", text)})
        if len(labelled) > 1:
            text = self._without_speakers(self._without_headers(text, labelled), labelled)
        text = self._courtesy.sub(blank_match, self._without_signatures(text))
        is_mail = text != whole or "\n>" in text
        return (self._mail_line.sub(blank_match, text) if is_mail else text)[1:]

    def _without_speakers(self, text: str, labelled: list[int]) -> str:
        turns = _matches_at(labelled, _TURN, text)
        if len(turns) < _FEWEST_TURNS:
            return text
        speakers = Counter(turn["name"] or turn["nick"] for turn in turns)
        returning = sum(count for count in speakers.values() if count > 1)
        is_timed = all(turn["time"] for turn in turns)
        if 2 * returning < len(turns) and not is_timed:
            return text
        if len(turns) < text.count(" ") // _WORDS_A_TURN:
            return text
        # Labels that recur may also be the very subjects of a list: "Diabetes: stable."
        if not is_timed and self._is_list(turns, speakers):
            return text
        cues = list(islice(self._speech.finditer(text), len(turns)))
        if _TURNS_A_CUE * len(cues) < len(turns):
            return text
        return _ASIDE.sub(blank_match, _TURN.sub(blank_match, text))

    def _is_list(self, turns: list[re.Match[str]], labels: Counter[str]) -> bool:
        """Whether the labels are things, and too few lines answer for those to be speaking."""
        if self._reply is None or any(turn["nick"] for turn in turns) or not _are_things(labels):
            return False
        text = turns[0].string
        said = [text[turn.end() : later.start()].strip() for turn, later in pairwise(turns)]
        said.append(text[turns[-1].end() :].strip())
        replies = sum(
            bool(self._reply.match(line)) or (above.endswith("?") and not line.endswith("?"))
            for above, line in pairwise(["", *said])
        )
        return _TURNS_A_REPLY * replies < len(turns)

    def _without_headers(self, text: str, labelled: list[int]) -> str:
        labels = {header[1] for header in _matches_at(labelled, self._any_header, text)}
        if len(labels) < 2 or not self._header.search(text):
            return text

        def unless_subject(line: re.Match[str]) -> str:
            label = line.end(1) + 1 - line.start()
            is_subject = line[1] == self._subject
            return blank(line[0][:label]) + line[0][label:] if is_subject else blank(line[0])

        def in_block(block: re.Match[str]) -> str:
            """Elsewhere, a line such as "Follow-Up: ..." is prose."""
            is_mail = "@" in block[0] or f"{self._subject}:" in block[0]
            return self._any_header.sub(unless_subject, block[0]) if is_mail else block[0]

        return self._header_block.sub(in_block, text)

    def _without_signatures(self, text: str) -> str:
        """Each closing such as "Kind regards", with the signature and disclaimer below it."""
        kept, done = [], 0
        while closing := self._closing.search(text, done):
            # Far enough back to hold that many words.
            above = text[max(closing.start() - 400, 0) : closing.start()]
            has_body = len(above.split()) >= _WORDS_IN_BODY
            end = self._signature_end(text, closing.end()) if has_body else closing.end()
            kept += [text[done : closing.start()], blank(text[closing.start() : end])]
            done = end
        return "".join([*kept, text[done:]])

    def _signature_end(self, text: str, end: int) -> int:
        """A signature is a name and some short lines, and a disclaimer may follow it."""
        lines = 0
        while (line := _LINE_CONTENT.search(text, end)) and lines < _LONGEST_SIGNATURE:
            if self._header.match(text, line.start() - 1):
                break
            if _is_signature_line(line[0], lines):
                end, lines = line.end(), lines + 1
                continue
            paragraph = _PARAGRAPH.match(text, line.start())
            if not (lines and paragraph and self._disclaimer.search(paragraph[0])):
                break
            end = paragraph.end()
        return end


def _are_things(labels: Counter[str]) -> bool:
    """Whether at least half of the labels are known for things, and far fewer for people."""
    usage, people, things = english_usage(), 0, 0
    for label in labels:
        words = [word for word in label.lower().split() if not word.isdigit()]
        people += not usage.people.isdisjoint(words)
        # A script puts any speaker in capitals.
        things += usage.things.issuperset(words) and not label.isupper()
    return 2 * things >= len(labels) and 2 * people < things


def _lines_with(mark: str, text: str) -> Iterator[int]:
    """Where the break before each such line is. Few lines have it, and `find` skips the rest."""
    end = 0
    while end >= 0 and (at := text.find(mark, end)) >= 0:
        yield text.rfind("\n", 0, at)
        end = text.find("\n", at)


def _matches_at(starts: list[int], pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [match for start in starts if (match := pattern.match(text, start))]


def _whole_lines(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\n{_QUOTE_MARKS}(?:{pattern})[ \t]*(?=\r?\n|\Z)")


def _is_signature_line(line: str, lines_above: int) -> bool:
    words = line.split()
    if len(words) > _WORDS_IN_SIGNATURE_LINE or _SENTENCE.search(line[-200:]):
        return False
    if not lines_above:
        return bool(_SIGNED_NAME.fullmatch(line))
    is_job_title = lines_above == 1 and len(words) <= _WORDS_IN_JOB_TITLE
    return is_job_title or 2 * sum(word.isalpha() and word.islower() for word in words) <= len(
        words
    )


def _without_front_matter(text: str) -> str:
    block = _FRONT_MATTER.match(text) or _BARE_FRONT_MATTER.match(text)
    if block is None:
        return text
    kept = blank(block[0])
    for field in _FIELD.finditer(block[0]):
        if field[1].lower() in _PROSE_FIELDS:
            value = slice(*field.span(2))
            kept = kept[: value.start] + block[0][value] + kept[value.stop :]
    return kept + text[block.end() :]
