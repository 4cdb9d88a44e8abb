"""What is said in SubRip and WebVTT subtitles, joined again into sentences."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_keygames.files.limits import MOST_LINES, check_count
from spacy_keygames.files.prose import PARAGRAPH_BREAK, Prose, single_spaced
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

# A sound in brackets, a note of music, and a code that places the text on the screen.
_NOT_SPOKEN = re.compile(r"\[[^\[\]]{1,60}\]|^\([^()]{1,60}\)|\([A-Z ]{3,60}\)|[♪♫]|\{\\[^{}]*\}")
_NEW_SPEAKER = re.compile(r"(?:[-–]|>>) ?(?!\d)")
_NAMED_SPEAKER = re.compile(r"([A-Z][\w.'’-]*+(?: [A-Z\d][\w.'’-]*+){0,3}): ")
_OPENING_WORD = re.compile(r"(\w+)(?! [A-Z])\b")
_WORD = re.compile(r"\w+")


@readers.register("srt")
@readers.register("vtt")
def read_subtitles(source: Source) -> Iterator[Prose]:
    import webvtt

    text = source.text().lstrip()
    check_count(text.count("\n"), MOST_LINES, "lines")
    cues = webvtt.WebVTT.from_string(text, format="vtt" if text.startswith("WEBVTT") else "srt")
    for issue in cues.parse_issues:
        source.report(f"a part is not a cue, and is left out ({issue})")
    yield Prose(_joined(list(_spoken_lines(cues.captions))))


def _spoken_lines(cues: Iterable[Any]) -> Iterator[tuple[str, bool, bool]]:
    """Each line, with whether it opens a cue and whether another speaker takes over there."""
    last_line, last_speaker = "", None
    for cue in cues:
        for index, line in enumerate(cue.text.splitlines()):
            line = single_spaced(_NOT_SPOKEN.sub("", line))
            # Captions that roll up show each line in two cues.
            if not line or line == last_line:
                continue
            last_line = line
            dash = _NEW_SPEAKER.match(line)
            line = line[dash.end() :] if dash else line
            named = _NAMED_SPEAKER.match(line)
            speaker = named[1] if named else cue.voice or last_speaker
            line = line[named.end() :] if named else line
            yield line, index == 0, bool(dash) or speaker != last_speaker
            last_speaker = speaker


def _joined(lines: list[tuple[str, bool, bool]]) -> str:
    in_lower_case = {word for line, *_ in lines for word in _WORD.findall(line) if word.islower()}
    parts = [""]
    for line, opens_cue, is_new_speaker in lines:
        # Subtitles often leave out full stops. A capital on a common word then shows where one was.
        word = _OPENING_WORD.match(line) if opens_cue and line[:1].isupper() else None
        lacks_stop = word and word[1].lower() in in_lower_case and parts[-1][-1:].isalnum()
        is_break = is_new_speaker or (lacks_stop and word and word[1] != "I")
        parts += [PARAGRAPH_BREAK if is_break else " ", line]
    return "".join(parts).strip()
