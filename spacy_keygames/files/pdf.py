"""The text of a PDF."""

import io
import logging
import re
from collections import Counter

from spacy_keygames.util.extras import import_extra

from .decoding import Unreadable

_FEWEST_PAGES = 3


def pdf_text(data: bytes) -> str:
    pypdf = import_extra("pypdf", "pdf")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages]
    except pypdf.errors.FileNotDecryptedError as error:
        raise Unreadable("the PDF is locked with a password") from error
    # pypdf raises errors of many types on a damaged file.
    except Exception as error:
        raise Unreadable(f"it cannot be read as a PDF ({error})") from error
    text = _without_running_heads(pages)
    if not text.strip():
        raise Unreadable("the PDF has no text; if it is a scan, run OCR on it first")
    return text


def _without_running_heads(pages: list[str]) -> str:
    """Drops the lines that top or tail most pages, whatever their numbers."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    lines = [page.strip().splitlines() for page in pages]
    uses = Counter(shaped for page in lines for shaped in set(map(shape, page[:2] + page[2:][-2:])))
    least = max(_FEWEST_PAGES, len(pages) / 2)
    kept = [
        line
        for page in lines
        for at, line in enumerate(page)
        if 2 <= at < len(page) - 2 or uses[shape(line)] < least
    ]
    return "\n".join(kept) or "\n".join(pages)
