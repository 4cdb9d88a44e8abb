"""Bytes to text, as a stream. charset-normalizer chooses the encoding."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase

import charset_normalizer

_BLOCK = 1 << 20
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)")
# What Windows and spreadsheets save in, by language.
_CODE_PAGES = {
    "cp1252": "",
    "cp1250": "cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5": "",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "mac_roman", *_CODE_PAGES]
_TELLING_LINE = re.compile(rb"(?m)^[\0-\t\v-\x7f]*+[\x80-\xff].*\n")
_SAMPLE_LINES = 20
_GARBLED = 0.6
UNDECODED = re.compile("[\udc80-\udcff]")


class Unreadable(ValueError):
    """A whole file cannot be read."""


def blocks(stream: BufferedIOBase, encoding: str | None, lang: str) -> Iterator[str]:
    """The text in blocks. Bytes that do not fit the encoding come out as `UNDECODED`."""
    decoder = _decoder(encoding) if encoding else None
    while block := stream.read(_BLOCK):
        # Plain ASCII says nothing of the encoding, so the choice waits for a block that does.
        if decoder is None and block.isascii() and b"\0" not in block:
            yield block.decode()
            continue
        if decoder is None:
            block += b"" if b"\0" in block else stream.readline(_BLOCK)
            decoder = _decoder(_encoding_of(block, lang))
        yield decoder.decode(block)
    if decoder:
        yield decoder.decode(b"", final=True)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    return codecs.getincrementaldecoder(encoding)(errors="surrogateescape")


def _encoding_of(block: bytes, lang: str) -> str:
    # Its first telling lines decide, so that a stray byte later on costs a row and not the file.
    lines = [] if b"\0" in block else _TELLING_LINE.findall(block)[:_SAMPLE_LINES]
    matches = charset_normalizer.from_bytes(
        b"".join(lines) or block, cp_isolation=_ENCODINGS, threshold=100
    )
    # Valid UTF-8 is UTF-8, however odd its symbols look.
    plausible = [
        name
        for match in matches
        for name in match.could_be_from_charset
        if match.chaos < _GARBLED or name == "utf_8"
    ]
    if not plausible:
        raise Unreadable("it is binary, or in an unknown encoding (if it is text, try --encoding)")
    # Code pages differ in a few letters, which the text's language settles better than a guess.
    page = next((page for page, langs in _CODE_PAGES.items() if lang in langs.split()), "cp1252")
    likely = () if b"\0" in block else ("utf_8", page)
    return next((name for name in likely if name in plausible), plausible[0])


def lines(text: Iterator[str], longest: int) -> Iterator[str]:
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
        if size > longest:
            raise Unreadable(f"a line is over the limit of {longest:,} characters")
    if size:
        yield "".join(rest)
