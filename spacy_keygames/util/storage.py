"""The one file format of this package: versioned, checksummed msgpack, and never a pickle."""

import zlib
from pathlib import Path
from typing import Any

import srsly

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent.parent / "data"
_MAGIC = b"spacy-keygames"


def check_version(version: object, what: str) -> None:
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"{what} is corrupt: it has no format version")
    if version > FORMAT_VERSION:
        raise ValueError(
            f"{what} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-keygames to open it."
        )


def pack(kind: str, content: dict[str, Any], compress: bool = True) -> bytes:
    level = zlib.Z_DEFAULT_COMPRESSION if compress else zlib.Z_NO_COMPRESSION
    body = zlib.compress(srsly.msgpack_dumps({"kind": kind, **content}), level)
    return _MAGIC + bytes([FORMAT_VERSION]) + body


def version_of(data: bytes) -> int:
    """The format version of data that `unpack` has accepted."""
    return data[len(_MAGIC)]


def unpack(kind: str, data: bytes, what: str) -> dict[str, Any]:
    if not data.startswith(_MAGIC) or data == _MAGIC:
        raise ValueError(f"{what} is corrupt, or is not a spacy-keygames {kind} file")
    check_version(data[len(_MAGIC)], what)
    try:
        content: dict[str, Any] = srsly.msgpack_loads(zlib.decompress(data[len(_MAGIC) + 1 :]))
        found = content.pop("kind")
    except (zlib.error, ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"{what} is corrupt ({error})") from error
    if found != kind:
        raise ValueError(f"{what} holds {found}, not {kind}")
    return content
