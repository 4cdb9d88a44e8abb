"""E-mail: each message's subject and its own words, without the replies that it quotes."""

import codecs
import io
import quopri
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from spacy_keygames.files.decoding import decoded, replace_undecoded
from spacy_keygames.files.limits import LONGEST_SOURCE, MEGABYTE, check_count
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.prose import PARAGRAPH_BREAK, Prose, given, prose_of, single_spaced
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

from .elements import drop, html_blocks, parse_html
from .web import page_prose

# Mail servers take a third of this at the most. The parser needs several times as much.
_LARGEST_MESSAGE = 150 * MEGABYTE
_MOST_LINES = 2_500_000
_MAILBOX_LINE = re.compile(rb"From \S++ .*\d:\d\d.*+\n")
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_TEXT_TYPES = ("text/plain", "text/html")
# Mail programs send curly quotes and dashes under these names, which have only controls there.
_WINDOWS_SUPERSETS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254"}
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_PGP_OPENING = "-----BEGIN PGP MESSAGE"
_PREFIXES = re.compile(r"(?i)(?>\s*+(?:re|aw|sv|antw|odp|fwd?|wg|tr|rv)\s?(?:\[\d+\])?:)++")
_FORWARD = re.compile(r"(?i)\s*+(?:fwd?|wg|tr|rv)\s?:")
# "On Monday, ... wrote:" in any language has a date or an address, and may be wrapped once.
_QUOTE = re.compile(
    r"(?m)(?:^(?:(?:On|Am|Le|El|Il|Op|Em) .{0,200}\n)?(?=.{0,300}(?:\d|@|wrote)).{0,300}: *\n\s*+)?"
    r"(?>^ ?>.*\n?)++"
)
# Outlook marks no quoted line. It puts a rule, or the earlier message's headers, above them all.
_EARLIER_MESSAGE = re.compile(
    r"(?im)^ *-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine"
    r"|mensaje original|messaggio originale|oorspronkelijk bericht) ?-{2,}"
    r"|^(?:_{10,}\s+)?\*?(?:from|von|de|da|van|från|od) ?:.+\n\s*(?:\*?[\w ]{1,15}:.*\n\s*){0,5}?"
    r"\*?(?:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|temat) ?:"
    r"|^On .{0,200}\d.{0,200}\swrote: *\n(?!\s*>)"
)
_SIGNATURE = re.compile(r"(?m)^-- \n(?>.*\n?){0,10}+\s*\Z")
_QUOTED_IN_HTML = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote')"
    " or contains(@class, 'yahoo_quoted') or contains(@class, 'moz-cite-prefix')]"
)


@readers.register("eml")
def read_message(source: Source) -> Iterator[Prose]:
    yield _prose(_parsed(_whole(source)))


@readers.register("mhtml")
def read_saved_page(source: Source) -> Iterator[Prose]:
    """A browser saves a page as one file in the format of mail."""
    page = _parsed(_whole(source)).get_body(("html", "plain"))
    yield page_prose("" if page is None else _content(page))


@readers.register("mbox")
def read_mailbox(source: Source) -> Iterator[Prose]:
    for line, data in _messages(source):
        try:
            yield _prose(_parsed(data))._replace(line=line)
        # The parser raises errors of many types, and one message should not cost the others.
        except Exception as error:
            source.report(str(error), line)


def _blocks(source: Source) -> Iterator[bytes]:
    """The parser splits headers at a lone carriage return, but cannot decode such a body."""
    if b"\n" in source.opening.rstrip():
        return source.blocks()
    return (block.replace(b"\r", b"\n") for block in source.blocks())


def _whole(source: Source) -> bytes:
    data = bytearray()
    for block in _blocks(source):
        data += block
        check_count(len(data), _LARGEST_MESSAGE, "bytes for one message")
    return bytes(data)


def _messages(source: Source) -> Iterator[tuple[int, bytes]]:
    """Each message with its line. Unlike the module `mailbox`, this needs no file on disk."""
    message, start = bytearray(), 1
    lines = (line for block in _blocks(source) for line in io.BytesIO(block))
    for number, line in enumerate(lines, 1):
        if not _MAILBOX_LINE.match(line):
            message += line
            check_count(len(message), _LARGEST_MESSAGE, "bytes for one message")
            continue
        if message.strip():
            yield start, _ESCAPED_FROM.sub(rb"\1", message)
        message, start = bytearray(), number
    if message.strip():
        yield start, _ESCAPED_FROM.sub(rb"\1", message)


@cache
def _policy() -> Any:
    """`email` parses a header again each time that it is asked for, which is most of its work."""
    from email.policy import default

    @lru_cache(maxsize=256)
    def header(name: str, value: str) -> Any:
        # With a space after it, the name of a transfer encoding would not be known.
        return default.header_factory(name, value.strip())

    return default.clone(header_factory=header)


def _parsed(data: bytes) -> Any:
    from email import message_from_bytes

    check_count(data.count(b"\n"), _MOST_LINES, "lines for one message")
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_policy())
    if not message.keys():
        raise Unreadable("it has no headers, and so is not a message")
    return message


def _prose(message: Any) -> Prose:
    subject = single_spaced(str(message["subject"] or ""))
    # What is forwarded is the matter of a message, though it is set out like a quote.
    keeps_quotes = bool(_FORWARD.match(subject))
    bodies = _bodies(message, keeps_quotes)
    text = PARAGRAPH_BREAK.join(_text_of(body, keeps_quotes) for body in bodies) + "\n"
    if message.get_content_type() in _ENCRYPTED or text.lstrip().startswith(_PGP_OPENING):
        raise Unreadable("the message is encrypted")
    text = _SIGNATURE.sub("", text if keeps_quotes else _without_quotes(text))
    prefixes = _PREFIXES.match(subject)
    fields = {name: str(message[name] or "") for name in ("from", "to", "message-id")}
    date = getattr(message["date"], "datetime", None)
    title = subject[prefixes.end() if prefixes else 0 :].strip()
    return Prose(text.strip(), title, given(**fields, date=date))


def _bodies(part: Any, is_forward: bool) -> list[Any]:
    """The parts that a mail program shows as text. Some cut the text in two around a picture."""
    media_type = part.get_content_type()
    if part.is_attachment() and not (is_forward and media_type == "message/rfc822"):
        return []
    if not part.is_multipart():
        has_text = media_type in _TEXT_TYPES and part.get_payload().strip()
        return [part] if has_text else []
    inner = [found for each in part.get_payload() if (found := _bodies(each, is_forward))]
    if media_type == "multipart/alternative":
        return min(inner, key=lambda found: found[0].get_content_subtype() != "plain", default=[])
    shown = inner[:1] if media_type == "multipart/related" else inner
    return [body for found in shown for body in found]


def _text_of(body: Any, keeps_quotes: bool) -> str:
    if body.get_content_subtype() != "html":
        return _content(body).strip("\n")
    tree = parse_html(_content(body))
    if not keeps_quotes:
        drop(tree, _QUOTED_IN_HTML)
    return prose_of(block._replace(is_heading=False) for block in html_blocks(tree)).text


def _content(body: Any) -> str:
    is_printable = str(body["content-transfer-encoding"]).lower() == "quoted-printable"
    if is_printable:
        # Decoded here, since the parser misses a soft line break that has spaces after it.
        del body["content-transfer-encoding"]
    data = body.get_payload(decode=True)
    if is_printable:
        data = quopri.decodestring(_PADDED_SOFT_BREAK.sub(b"=", data))
    check_count(len(data), LONGEST_SOURCE, "characters")
    try:
        declared = codecs.lookup(body.get_content_charset("ascii")).name
        text = data.decode(_WINDOWS_SUPERSETS.get(declared, declared))
    except (UnicodeError, LookupError):
        text = replace_undecoded("".join(decoded([data], None)))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if str(body.get_param("format")).lower() != "flowed":
        return str(text)
    # A space at its end says that a line runs on.
    gap = "" if str(body.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!^--) \n(?![>\n])", gap, text, flags=re.MULTILINE)


def _without_quotes(text: str) -> str:
    earlier = _EARLIER_MESSAGE.search(text)
    # With nothing above it, the earlier message is being passed on.
    if earlier and text[: earlier.start()].strip():
        text = text[: earlier.start()]
    return _QUOTE.sub("\n", text) if ">" in text else text
