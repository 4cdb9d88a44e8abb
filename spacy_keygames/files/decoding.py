"""Bytes to text, as a stream. chardet chooses the encoding."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any, cast

from .limits import check_count
from .problems import Unreadable

BYTE_ORDER_MARK = "\ufeff"
# No decoder yields a lone surrogate, so one can mark bytes that did not fit.
_UNDECODED = "\udcff"
_MARK_UNDECODED = "spacy_keygames.mark"
codecs.register_error(_MARK_UNDECODED, lambda error: (_UNDECODED, cast(Any, error).end))
MIXED_ENCODINGS = "its bytes do not fit the encoding of the rest of the file"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)")
# Hardly anyone saves in these, and chardet takes short texts from Windows for them.
_OBSOLETE = ("mac-latin2", "mac-iceland", "mac-turkish", "iso8859-4")
# A lone "£" or "€" fits many encodings, and then the commonest win a near tie.
_ODDS: dict[str | None, float] = {"cp1252": 1.06, "mac-roman": 1.059}
# ASCII says nothing of the encoding, but chardet lets much of it outvote the other letters.
_LONG_ASCII = re.compile(
    rb"(?is)(?P<declaration>\A.{0,4096}?(?:charset|encoding)=[^>]{1,80}>)"
    rb"|(?P<start>[\x01-\x7f]{40})[\x01-\x7f]+(?P<end>[\x01-\x7f]{40})"
)


def decoded(blocks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    """The text in blocks. Bytes that do not fit the encoding come out as lone surrogates."""
    utf8, other = _decoder("utf-8"), _decoder(encoding) if encoding else None
    for block in blocks:
        if not encoding and _is_mostly_utf8(block):
            yield utf8.decode(block)
        else:
            other = other or _decoder(_encoding_of(block))
            yield other.decode(block)
    yield "".join(decoder.decode(b"", final=True) for decoder in (utf8, other) if decoder)


def checked_encoding(name: str) -> str:
    """Python's own name for it. A codec that is not for text, such as base64, is refused too."""
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"there is no text encoding {name!r}") from None
    return codecs.lookup(name).name


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(encoding)(errors=_MARK_UNDECODED)


def _is_mostly_utf8(block: bytes) -> bool:
    """chardet rules UTF-8 out for one stray byte, and every other accent would then be garbled."""
    text = block.decode(errors="ignore")
    accents, strays = (
        len(text) - len(text.encode("ascii", "ignore")),
        len(block) - len(text.encode()),
    )
    return accents >= strays and b"\0" not in block


def _encoding_of(block: bytes) -> str:
    # Imported here, since most files are UTF-8 and never need it.
    from chardet import EncodingEra, detect_all

    guesses = detect_all(
        _LONG_ASCII.sub(rb"\g<declaration>\g<start>\g<end>", block),
        ignore_threshold=True,
        encoding_era=~(EncodingEra.MAINFRAME | EncodingEra.LEGACY_REGIONAL),
        exclude_encodings=_OBSOLETE,
        max_bytes=len(block),
        prefer_superset=True,
        compat_names=False,
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
    encoding = best["encoding"]
    if encoding is None:
        raise Unreadable("it is binary, or in an unknown encoding (if it is text, try --encoding)")
    return encoding


def first_undecoded(text: str) -> int | None:
    """Where the first byte that did not fit the encoding stands, if there is one."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return error.start
    return None


def replace_undecoded(text: str) -> str:
    return text.replace(_UNDECODED, "\ufffd")


def lines(text: Iterable[str], longest: int) -> Iterator[str]:
    """The lines with their endings, of any of the three kinds."""
    rest: list[str] = []
    size = 0
    for block in text:
        end = max(block.rfind("\n"), block.rfind("\r", 0, len(block) - 1)) + 1
        if end:
            yield from _LINE.findall("".join(rest) + block[:end])
            rest, size = [], 0
        rest.append(block[end:])
        size += len(rest[-1])
        check_count(size, longest, "characters for one line")
    if size:
        yield "".join(rest)
