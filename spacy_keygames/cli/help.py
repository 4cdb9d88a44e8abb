"""Plain help, with the options under headings and examples that are never wrapped."""

from collections.abc import Callable, Mapping, Sequence
from textwrap import indent
from typing import Any, NamedTuple

from typer.core import TyperArgument


class Section(NamedTuple):
    title: str
    # A function, if it takes time to work out: only help should pay for it.
    note: str | Callable[[], str] = ""


def write_sections(formatter: Any, context: Any, members: Mapping[Section, Sequence[Any]]) -> None:
    for section, parameters in members.items():
        with formatter.section(section.title):
            if section.note:
                formatter.write_text(section.note() if callable(section.note) else section.note)
                formatter.write_paragraph()
            formatter.write_dl([_row(parameter, context) for parameter in parameters])


def _row(parameter: Any, context: Any) -> Any:
    # Typer's own row for an argument shows its Python type.
    if isinstance(parameter, TyperArgument):
        return parameter.metavar, parameter.help
    return parameter.get_help_record(context)


def write_examples(formatter: Any, examples: str) -> None:
    formatter.write(f"\nexamples:\n{indent(examples, '  ')}")
