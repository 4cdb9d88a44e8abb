"""Opens a file, chooses its reader, and turns every failure of that reader into a problem."""

import zlib
from collections.abc import Iterator, Sequence

from .formats import Reader, reader_for
from .kinds import format_of
from .problems import OUT_OF_MEMORY, Problem, Unreadable
from .prose import Prose
from .rows import Row
from .sniffing import format_by_content
from .source import Source, open_source

_KINDS = {
    "pdf": "a PDF",
    "docx": "a Word document",
    "xlsx": "an Excel workbook",
    "xls": "an Excel 97 workbook",
    "ipynb": "a Jupyter notebook",
}


def read_records(
    path: str,
    name: str,
    columns: Sequence[str],
    format: str | None = None,
    encoding: str | None = None,
    otherwise: str = "text",
) -> Iterator[Row | Prose | Problem]:
    """What a file's reader yields and reports.

    `otherwise` is the format of a text in which neither the name nor the content shows another.
    """
    try:
        with open_source(path, name, columns, encoding) as source:
            if not source.opening:
                raise Unreadable("it is empty")
            format = (
                format or format_of(path, source.opening) or format_by_content(source) or otherwise
            )
            yield from _with_problems(source, reader_for(format))
    except MemoryError:
        yield Problem(name, None, OUT_OF_MEMORY)
    except UnicodeError as error:
        cause = f"it is not in the encoding {encoding}" if encoding else _cause(error, format)
        yield Problem(name, None, cause)
    except (Unreadable, ImportError, EOFError, zlib.error) as error:
        yield Problem(name, None, str(error))
    # Parsers raise errors of many types on a damaged file, and none should end the run.
    except Exception as error:
        yield Problem(name, None, _cause(error, format))


def _with_problems(source: Source, reader: Reader) -> Iterator[Row | Prose | Problem]:
    is_empty = True
    try:
        for record in reader(source):
            is_empty = False
            yield from source.problems
            source.problems.clear()
            yield record
    except Exception:
        yield from source.problems
        raise
    yield from source.problems
    if is_empty:
        raise Unreadable("it is empty, with no rows or documents")


def _cause(error: Exception, format: str | None) -> str:
    if system_message := getattr(error, "strerror", None):
        return str(system_message)
    detail = str(error).partition("\n")[0][:200] or type(error).__name__
    if format is None:
        return f"it is damaged ({detail})"
    return f"it is damaged, and cannot be read as {_KINDS.get(format, format)} ({detail})"
