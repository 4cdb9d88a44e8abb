"""Settings as dataclass fields that say what they accept, and are checked on creation."""

import dataclasses
import math
from collections.abc import Callable
from numbers import Integral, Real
from os import PathLike
from typing import Any, NamedTuple, TypeVar, cast

Value = TypeVar("Value")


class Rule(NamedTuple):
    accepts: str
    holds: Callable[[Any], bool]

    def check(self, name: str, value: object) -> None:
        if not self.holds(value):
            raise ValueError(f"The setting '{name}' accepts {self.accepts}, not {value!r:.80}.")


def whole(least: int) -> Rule:
    return Rule(
        f"a whole number of at least {least}",
        lambda value: (
            isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least
        ),
    )


def number(least: float, most: float = math.inf) -> Rule:
    span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
    return Rule(
        f"a number {span}",
        lambda value: (
            isinstance(value, Real)
            and not isinstance(value, bool)
            and least <= float(value) <= most
        ),
    )


def one_of(*choices: str) -> Rule:
    return Rule(f"one of {', '.join(map(repr, choices))}", lambda value: value in choices)


def optional(rule: Rule) -> Rule:
    return Rule(f"{rule.accepts}, or None", lambda value: value is None or rule.holds(value))


SHARE = number(0, 1)
FLAG = Rule("True or False", lambda value: isinstance(value, bool))
NAME = Rule("a non-empty string", lambda value: isinstance(value, str) and bool(value))
FILE = Rule("a file's path", lambda value: isinstance(value, str | PathLike))
FUNCTION = Rule("a function", callable)
PART = Rule("a name or a registry block", lambda value: isinstance(value, str) or callable(value))
STRINGS = Rule(
    "a list of strings",
    lambda value: isinstance(value, list | tuple) and all(isinstance(item, str) for item in value),
)


def setting(default: Value, rule: Rule) -> Value:
    return cast(Value, dataclasses.field(default=default, metadata={"rule": rule}))


@dataclasses.dataclass
class Settings:
    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            field.metadata["rule"].check(field.name, getattr(self, field.name))
