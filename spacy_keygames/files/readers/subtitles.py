"""What is said in SubRip and WebVTT subtitles, joined again into sentences."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_keygames.files.limits import MOST_LINES, check_count
from spacy_keygames.files.prose import PARAGRAPH_BREAK, Prose, single_spaced
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

# A sound in brackets that follows no word, a note of music, and a code that places the text.
_NOT_SPOKEN = re.compile(
    r"(?<![\w,] )(?<!\w)(?:\[[^\[\]]{1,60}\]|\([^()]{1,60}\))(?![,.;]| [a-z])|[♪♫]|\{\\[^{}]*\}"
)
_MARK = re.compile(r"[\[({♪♫]")
_NEW_SPEAKER = re.compile(r"(?:[-–]|>>) ?(?![\d a-z])")
_NAMED_SPEAKER = re.compile(r"([A-Z][\w.'’-]*+(?: [A-Z\d][\w.'’-]*+){0,3}): ")
_OPENING_WORD = re.compile(r"(\w{2,}+)(?! [A-Z])")
_PAUSE_SECONDS = 3
_LINES_A_SENTENCE = 12


# A line, whether it opens a cue, and whether it opens a paragraph.
_Line = tuple[str, bool, bool]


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


def _spoken_lines(cues: Iterable[Any]) -> Iterator[_Line]:
    """A paragraph opens where another speaker takes over, and after a pause."""
    last_line, last_speaker, last_end = "", None, 0
    for cue in cues:
        follows_pause = cue.start_in_seconds - last_end >= _PAUSE_SECONDS
        last_end, said, voice = cue.end_in_seconds, cue.raw_text, None
        if "<" in said or "&" in said:
            said, voice = cue.text, cue.voice
        has_marks = _MARK.search(said)
        for index, line in enumerate(said.splitlines()):
            line = single_spaced(_NOT_SPOKEN.sub("", line) if has_marks else line)
            # Captions that roll up show each line in two cues.
            if not line or line == last_line:
                continue
            is_mid_sentence, last_line = last_line[-1:].isalnum(), line
            dash = _NEW_SPEAKER.match(line)
            line = line[dash.end() :] if dash else line
            named = _NAMED_SPEAKER.match(line) if ":" in line else None
            speaker = voice or last_speaker
            if named and (named[1].isupper() or not is_mid_sentence):
                speaker, line = named[1], line[named.end() :]
            resumes = follows_pause and index == 0 and not line[:1].islower()
            yield line, index == 0, bool(dash) or speaker != last_speaker or resumes
            last_speaker = speaker


def _joined(lines: list[_Line]) -> str:
    """A title has no full stop, and some subtitles have none at all.

    There, a capital on a common word shows where a sentence starts.
    """
    said = " ".join(line[0] for line in lines)
    is_punctuated = _LINES_A_SENTENCE * said.count(". ") >= len(lines)
    words = set(said.replace(",", "").replace(".", "").split())
    parts, cues = [""], 0
    for text, opens_cue, opens_paragraph in lines:
        cues += opens_cue
        may_lack_stop = opens_cue and (cues == 2 or not is_punctuated)
        if may_lack_stop and not opens_paragraph and text[:1].isupper():
            first, last = _OPENING_WORD.match(text), parts[-1].rpartition(" ")[2]
            is_common = first is not None and first[1].lower() in words
            opens_paragraph = is_common and last.isalpha() and last.islower()
        parts += [PARAGRAPH_BREAK if opens_paragraph else " ", text]
    return "".join(parts).strip()
