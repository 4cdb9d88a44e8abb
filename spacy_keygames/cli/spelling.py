"""Rewrites the spellings of options that Typer would refuse or misread."""

from collections.abc import Iterable, Sequence
from typing import Any

from typer import TyperException
from typer.core import TyperOption


def spelt_out(arguments: Sequence[str], parameters: Iterable[Any]) -> list[str]:
    """`--top 5` becomes `--top-n 5`, and `-o=FILE` becomes `-o FILE`.

    Typer would also take `--output` for the value in `--exclude --output FILE`, so that is refused.
    """
    options = [parameter for parameter in parameters if isinstance(parameter, TyperOption)]
    takes_value = {name: not option.is_flag for option in options for name in option.opts}
    rewritten: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            return [*rewritten, argument, *rest]
        start, equals, value = argument.partition("=")
        name = _full_name(start, takes_value)
        if not takes_value.get(name):
            rewritten.append(name + equals + value)
        elif equals:
            rewritten += [name, value]
        else:
            following = next(rest, None)
            if following is None or _is_option(following, takes_value):
                raise TyperException(f"The option {name} needs a value.")
            rewritten += [name, following]
    return rewritten


def _is_option(argument: str, names: Iterable[str]) -> bool:
    start = argument.partition("=")[0]
    return start in names or (start.startswith("--") and " " not in start)


def _full_name(start: str, names: Iterable[str]) -> str:
    matches = [name for name in names if name.startswith(start)]
    if not start.startswith("--") or start in matches or not matches:
        return start
    if len(matches) > 1:
        raise TyperException(f"The option {start} could be {' or '.join(matches)}.")
    return matches[0]
