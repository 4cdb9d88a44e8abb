"""The Docs in a `.spacy` file, with fields from their user data."""

import zlib
from collections.abc import Iterator

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_keygames.files.limits import MEGABYTE, check_expansion
from spacy_keygames.files.problems import Unreadable
from spacy_keygames.files.rows import Row
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

# So little that it unpacks to 20 MB at the most.
_STEP = MEGABYTE // 50


@readers.register("spacy")
def read_docbin(source: Source) -> Iterator[Row]:
    with source.file() as file:
        data = file.read()
    try:
        _check_size(data)
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            extras = {
                str(key[1] if isinstance(key, tuple) else key): value
                for key, value in doc.user_data.items()
            }
            yield Row(number, extras | {source.columns[0]: doc.text}, is_sparse=True)
    except Unreadable:
        raise
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise Unreadable("it is not a spaCy DocBin, or is damaged") from error


def _check_size(data: bytes) -> None:
    """A DocBin is compressed, and spaCy unpacks it in one go."""
    unpacker, expanded = zlib.decompressobj(), 0
    for start in range(0, len(data), _STEP):
        expanded += len(unpacker.decompress(data[start : start + _STEP]))
        check_expansion(expanded, len(data))
        if unpacker.eof:
            return
