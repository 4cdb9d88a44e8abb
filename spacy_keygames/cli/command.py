"""Makes a Typer command of a function whose parameters may be whole groups of options."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, cast

import typer
from typer.core import TyperCommand

from .help import Section, write_examples, write_sections
from .spelling import spelt_out

_OWN_OPTIONS = Section("Options")


class OptionGroup:
    """A dataclass of options, or of other groups. A command takes them all by taking the class."""

    section: ClassVar[Section] = _OWN_OPTIONS


class Command(TyperCommand):
    # By the parameter's name.
    sections: dict[str, Section]

    def parse_args(self, context: Any, arguments: list[str]) -> list[str]:
        return super().parse_args(context, spelt_out(arguments, self.get_params(context)))

    def collect_usage_pieces(self, context: Any) -> list[str]:
        """Typer sets a required argument in braces, which read as a choice."""
        return [piece.strip("{}") for piece in super().collect_usage_pieces(context)]

    def format_options(self, context: Any, formatter: Any) -> None:
        members: dict[Section, list[Any]] = {}
        for parameter in self.get_params(context):
            section = self.sections.get(str(parameter.name), _OWN_OPTIONS)
            members.setdefault(section, []).append(parameter)
        write_sections(formatter, context, members)

    def format_epilog(self, context: Any, formatter: Any) -> None:
        write_examples(formatter, self.epilog or "")


def make_command(name: str, function: Callable[..., int | None], examples: str) -> Command:
    parameters = list(_flattened(function, _OWN_OPTIONS))

    def callback(**values: Any) -> Any:
        return _call(function, values)

    # Typer reads a command's options from its signature, which has to be flat.
    cast(Any, callback).__signature__ = inspect.Signature([each for each, _ in parameters])
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Command, help=function.__doc__, epilog=examples)(callback)
    command = cast(Command, typer.main.get_command(app))
    command.sections = {parameter.name: section for parameter, section in parameters}
    return command


def _is_group(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, OptionGroup)


def _flattened(
    target: Callable[..., Any], section: Section
) -> Iterator[tuple[inspect.Parameter, Section]]:
    for parameter in inspect.signature(target).parameters.values():
        if _is_group(parameter.annotation):
            yield from _flattened(parameter.annotation, parameter.annotation.section)
        else:
            yield parameter.replace(kind=parameter.KEYWORD_ONLY), section


def _call(target: Callable[..., Any], values: dict[str, Any]) -> Any:
    """Calls a command or a group's class with its share of the values."""
    arguments = {
        name: _call(each.annotation, values) if _is_group(each.annotation) else values[name]
        for name, each in inspect.signature(target).parameters.items()
    }
    return target(**arguments)
