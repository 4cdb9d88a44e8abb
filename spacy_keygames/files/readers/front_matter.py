"""The fields, in YAML or TOML, at the top of a Markdown file."""

import re
import tomllib
from typing import Any

_FRONT_MATTER = re.compile(
    r"(?s)\s*+(?P<fence>---|\+\+\+)[ \t]*+\n(?=\s*+(?>#[^\n]*+\n\s*+)*+[\"']?[\w.-]++[\"']? *+[:=])"
    r"(?P<fields>.{0,200000}?\n)(?:(?P=fence)|\.\.\.)[ \t]*+(?:\n|\Z)"
)
_SIMPLE_FIELD = re.compile(r"(?m)^([\w-]+) ?[:=] *(.*)")


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The fields, and the text after them."""
    block = _FRONT_MATTER.match(text)
    if block is None:
        return {}, text
    parse = _yaml if block["fence"] == "---" else tomllib.loads
    try:
        fields = {str(name): value for name, value in parse(block["fields"]).items()}
    except (ValueError, AttributeError):
        # People write "title: Heat pumps: a guide", which is no YAML, and mean it as one value.
        fields = {
            name: value.strip("\"' ") for name, value in _SIMPLE_FIELD.findall(block["fields"])
        }
    return fields, text[block.end() :]


def _yaml(text: str) -> Any:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        # Aliases of aliases can stand for more values than any memory holds.
        if "*" in text and any(
            isinstance(each, yaml.AliasToken) for each in yaml.scan(text, loader)
        ):
            raise ValueError("Aliases are not followed.")
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise ValueError(str(error)) from error
