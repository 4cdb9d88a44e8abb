"""Runs a command, and turns every failure into one line and an exit status."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

import typer

from spacy_keygames.util.terminal import printable

from .app import run


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _spare_the_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Unwinding, and not dying on the spot, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except typer.TyperException as error:
        return _fail(f"{printable(error.format_message()).rstrip('.')}. See --help.")
    # Pipelines, configs and clusters raise errors of many types, and none should be a traceback.
    except Exception as error:
        if os.environ.get("KEYGAMES_DEBUG"):
            raise
        return _fail("\n".join(map(printable, str(error).strip().splitlines())) or repr(error))
    return status


def _spare_the_collector() -> None:
    """Modules and models last as long as the program, so to search them for garbage wastes time."""
    gc.freeze()
    atexit.register(gc.freeze)


def _fail(message: str) -> int:
    print(f"keygames: {message}", file=sys.stderr)
    return 2
