"""The list of commands. Only the one that runs is imported."""

from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .command import Command, make_command
from .help import write_examples
from .spelling import spelt_out

# Each is a module of this package, with a function `run` and its `EXAMPLES`.
COMMANDS = ("extract", "corpus", "evaluate", "train", "config", "fit", "vectors", "convert")
EXAMPLES = """\
keygames extract report.pdf
keygames extract reviews.csv --text-field body --output keyphrases.jsonl
keygames corpus tickets.jsonl --by product
keygames evaluate inspec --method keyphrases --method sgrank
keygames train gold.jsonl --output own
"""
_STATUSES = (
    "exit status: 0 if all went well, 1 if some input could not be used, 2 if nothing was done"
)


class _Commands(TyperGroup):
    def list_commands(self, context: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: Any, name: str) -> Command:
        if name not in COMMANDS:
            context.fail(f"There is no command {name!r}. Choose from {', '.join(COMMANDS)}.")
        module = import_module(f".{name}", __package__)
        return make_command(name, module.run, module.EXAMPLES)

    def parse_args(self, context: Any, arguments: list[str]) -> list[str]:
        if not arguments:
            context.fail(f"Name a command: {', '.join(COMMANDS)}.")
        own = spelt_out(arguments[:1], self.get_params(context))
        return super().parse_args(context, own + arguments[1:])

    def format_epilog(self, context: Any, formatter: Any) -> None:
        write_examples(formatter, EXAMPLES)
        formatter.write_paragraph()
        formatter.write_text(_STATUSES)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("spacy-keygames"))
        raise typer.Exit


def _keygames(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Ranked keyphrases from text."""


def run(arguments: Sequence[str]) -> int:
    """The command's exit status. Errors are left to the caller."""
    app = typer.Typer(
        cls=_Commands, callback=_keygames, add_completion=False, rich_markup_mode=None
    )
    commands = typer.main.get_command(app)
    # To call the app would give a closed pipe the status 1, and on Windows expand * and $x in text.
    try:
        with commands.make_context(
            "keygames", list(arguments), help_option_names=["-h", "--help"]
        ) as context:
            return commands.invoke(context) or 0
    except typer.Exit as early:
        return early.exit_code
