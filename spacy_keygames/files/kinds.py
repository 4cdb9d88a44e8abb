"""Tells what kind of file a name or its first bytes show, and refuses those with no reader."""

import mimetypes
import re
from functools import cache

from .formats import BINARY_FORMATS, BUILT_IN_FORMATS, has_reader, known_formats
from .problems import Unreadable

# Any other extension is the name of its format.
_ALIASES = {
    "csv": "tsv tab",
    "docx": "docm",
    "html": "htm xhtml shtml",
    "jsonl": "ndjson",
    "markdown": "md mdx mdown mkd rmd qmd",
    "mhtml": "mht",
    "parquet": "pq",
    "rst": "rest",
    "xlsx": "xlsm",
}
_AS_WORD = "; save it as .docx or PDF"
_UNSUPPORTED = {
    f"an RTF document{_AS_WORD}": "rtf",
    f"a Word 97 document{_AS_WORD}": "doc",
    f"an OpenDocument text{_AS_WORD}": "odt fodt",
    f"a Pages document{_AS_WORD}": "pages",
    "an OpenDocument spreadsheet; save it as .xlsx": "ods fods",
    "a binary Excel workbook; save it as .xlsx": "xlsb",
    "a Numbers spreadsheet; save it as .xlsx": "numbers",
    "a PowerPoint presentation; save it as PDF": "ppt pptx pps ppsx",
    "an OpenDocument presentation; save it as PDF": "odp fodp",
    "an EPUB book": "epub",
    "a Kindle book": "mobi azw azw3",
    "a PostScript file; save it as PDF": "ps eps",
    "an Outlook file; save its messages as .eml": "msg pst ost",
    "a Safari web archive; save the page as HTML": "webarchive",
    "an archive; unpack it first": "zip tar tgz bz2 xz zst 7z rar",
    "a style sheet": "css",
    "a JavaScript program": "js mjs",
    "an image": "webp",
}
_MEDIA = {"image": "an image", "audio": "a sound file", "video": "a video", "font": "a font"}
_OFFICE = "application/vnd.openxmlformats-officedocument"
_EXTENSION_BY_TYPE = {
    f"{_OFFICE}.wordprocessingml.document": "docx",
    f"{_OFFICE}.spreadsheetml.sheet": "xlsx",
    f"{_OFFICE}.presentationml.presentation": "pptx",
    "application/vnd.oasis.opendocument.text": "odt",
    "application/vnd.oasis.opendocument.spreadsheet": "ods",
    "application/vnd.oasis.opendocument.presentation": "odp",
    "application/vnd.apache.parquet": "parquet",
    "application/epub+zip": "epub",
}
# These may be all letters, and so pass for text.
_EXTENSION_BY_OPENING = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"%!PS": "ps"}
_OLD_OFFICE_OPENING = bytes.fromhex("d0cf11e0a1b11ae1")
_EXTENSION = re.compile(r"\.([^./\\]+)(?:\.gz)?\Z")
_TELLING_BYTES = 4096


def _by_extension(extensions_by_name: dict[str, str]) -> dict[str, str]:
    return {each: name for name, listed in extensions_by_name.items() for each in listed.split()}


_FORMAT_BY_EXTENSION = _by_extension(_ALIASES)
_KIND_BY_EXTENSION = _by_extension(_UNSUPPORTED)


def extension_of(path: str) -> str:
    found = _EXTENSION.search(path.lower())
    return found[1] if found else ""


def format_by_name(path: str) -> str | None:
    """The format that a file's extension names, if there is a reader for it."""
    extension = extension_of(path)
    return extension if has_reader(extension) else _FORMAT_BY_EXTENSION.get(extension)


def checked_format(name: str) -> str:
    """The format that the user means by its name, or by one of its extensions."""
    format = name if has_reader(name) else "text" if name == "txt" else format_by_name(f".{name}")
    if format is None:
        raise ValueError(f"The input format can be {', '.join(known_formats())}, but not {name!r}.")
    return format


def format_of(path: str, opening: bytes) -> str | None:
    """The format to read a file in, or None for text that its name says nothing of.

    The first bytes outrank the name, since files are often saved under the wrong one.
    """
    named, extension = format_by_name(path), extension_of(path)
    if named and named not in BUILT_IN_FORMATS:
        return named
    if opening.startswith(_OLD_OFFICE_OPENING):
        return _old_office_format(named, extension)
    media_type = _media_type(opening[:_TELLING_BYTES])
    shown = _EXTENSION_BY_TYPE.get(media_type) or next(
        (each for start, each in _EXTENSION_BY_OPENING.items() if opening.startswith(start)), ""
    )
    if has_reader(shown):
        return shown
    _refuse_unsupported(shown, media_type)
    if not named:
        _refuse_unsupported(extension, _standard_types().get(f".{extension}", ""))
    if media_type and named not in BINARY_FORMATS:
        raise Unreadable(f"it is binary ({media_type}), and not a document that can be read")
    return named


def _media_type(opening: bytes) -> str:
    """The type of a binary file, and nothing for text."""
    if b"\0" not in opening:
        return ""
    import chardet

    found = chardet.detect(opening)
    return "" if found["encoding"] else str(found["mime_type"])


@cache
def _standard_types() -> dict[str, str]:
    """Python's own table, which unlike the system's is the same on every machine."""
    return mimetypes.MimeTypes().types_map[True]


def _refuse_unsupported(extension: str, media_type: str) -> None:
    kind = _KIND_BY_EXTENSION.get(extension)
    if not kind and (medium := _MEDIA.get(media_type.partition("/")[0])):
        kind = f"{medium} ({media_type.partition('/')[2].partition('+')[0].upper()})"
    if kind:
        name, separator, advice = kind.partition(";")
        raise Unreadable(f"it is {name}, which is not supported{separator}{advice}")


def _old_office_format(named: str | None, extension: str) -> str:
    """Office also keeps a file of today's formats in its old container when it encrypts it."""
    if named == "xls":
        return named
    if named in ("docx", "xlsx"):
        raise Unreadable("it is encrypted with a password, or is in the format of Office 97")
    _refuse_unsupported(extension, "")
    raise Unreadable("it is an Office 97 or Outlook file, which is not supported")
