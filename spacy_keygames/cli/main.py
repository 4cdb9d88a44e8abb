"""Parses the command line, and turns every failure into one line and an exit status."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from spacy_keygames.util.terminal import printable

from . import corpus, evaluate, extract, tables

EXAMPLES = """\
examples:
  keygames extract report.pdf
  keygames extract reviews.csv --text-field body --output keyphrases.jsonl
  keygames corpus tickets.jsonl --by product
  keygames evaluate inspec --method keyphrases --method sgrank

exit status: 0 if all went well, 1 if some input could not be used, 2 if nothing was done
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="keygames",
        description="Ranked keyphrases from text.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version("spacy-keygames"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (extract, corpus, evaluate, tables):
        module.add_commands(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Unwinding, and not dying on the spot, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    # Pipelines, configs and clusters raise errors of many types, and none should be a traceback.
    except Exception as error:
        if os.environ.get("KEYGAMES_DEBUG"):
            raise
        message = "\n".join(map(printable, str(error).strip().splitlines())) or repr(error)
        print(f"keygames: {message}", file=sys.stderr)
        return 2
    return status
