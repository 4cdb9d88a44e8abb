"""The options that several commands share."""

import argparse
import codecs
import json
import re
import sys
from pathlib import Path
from typing import Any

from spacy_keygames.engine.methods import methods
from spacy_keygames.files.decoding import Unreadable
from spacy_keygames.files.documents import INPUT_FORMATS, STDIN, Reading, read_text
from spacy_keygames.jobs.job import Job
from spacy_keygames.util.texts import MAX_CHARACTERS

_LISTS = {
    "exclude": "drop these phrases",
    "exclude_words": "drop any phrase with these words",
    "exclude_ents": "drop entities of these labels (needs --model)",
    "vocabulary": "return only these phrases",
    "boost": "favour phrases near these terms",
}


def add_command(commands: Any, name: str, summary: str, examples: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    return parser


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, not {text!r}")
    return int(text)


def _top_n(text: str) -> int | None:
    return None if text.lower() == "all" else positive(text)


def _assignment(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    try:
        return name, json.loads(value.lower() if value in ("True", "False") else value)
    except ValueError:
        return name, value


def _encoding(text: str) -> str:
    try:
        return codecs.lookup(text).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def add_input_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "input",
        "Text, Markdown, JSONL, JSON, CSV, TSV (each also .gz), .spacy and PDF, by extension.\n"
        f"A document may have up to {MAX_CHARACTERS:,} characters.",
    )
    group.add_argument(
        "inputs", nargs="*", metavar="FILE", help="files or folders; - is standard input"
    )
    group.add_argument("--text-field", default="text", metavar="NAME", help="default: text")
    group.add_argument("--title-field", metavar="NAME", help="default: title, if there is one")
    group.add_argument("--id-field", metavar="NAME", help="default: id, if there is one")
    group.add_argument("--input-format", choices=INPUT_FORMATS, help="overrides the extension")
    group.add_argument("--encoding", type=_encoding, help="default: detected")


def add_setting_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "controls",
        "A LIST is phrases split by commas, a .txt file of them, or a .csv file's first column.",
    )
    unset: dict[str, Any] = {"default": argparse.SUPPRESS}
    group.add_argument(
        "--top-n", type=_top_n, metavar="N", help="a document's phrases, or all", **unset
    )
    group.add_argument(
        "--min-score", type=float, metavar="0..1", help="drop weaker phrases", **unset
    )
    group.add_argument("--max-words", type=int, metavar="N", help="drop longer phrases", **unset)
    group.add_argument(
        "--diversity", type=float, metavar="0..1", help="avoid shared words", **unset
    )
    for name, effect in _LISTS.items():
        group.add_argument(
            f"--{name.replace('_', '-')}", action="append", metavar="LIST", help=effect
        )
    group.add_argument(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="any other setting",
    )


def add_job_options(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    group = parser.add_argument_group("method")
    group.add_argument(
        "--method", metavar="NAME", help=f"{', '.join(methods())} (default: the first)"
    )
    group.add_argument("--lang", help="the texts' language (default: en; never detected)")
    source = group.add_mutually_exclusive_group()
    source.add_argument("--model", help="a trained or saved spaCy pipeline: a package or a folder")
    source.add_argument("--config", metavar="FILE.cfg", help="a spaCy config to assemble")
    add_setting_options(parser)
    route = parser.add_argument_group("scale").add_mutually_exclusive_group()
    route.add_argument("--workers", type=positive, default=1, metavar="N", help="local processes")
    route.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster's scheduler")


def _list_items(value: str, lang: str) -> list[str]:
    suffix = value.lower().rpartition(".")[2] if "." in value else ""
    exists = len(value) < 256 and Path(value).is_file()
    if suffix in ("txt", "csv", "tsv") or (exists and "/" in value):
        try:
            value = read_text(value, lang)
        except Unreadable as error:
            raise ValueError(f"{value}: {error}") from error
    elif exists:
        raise ValueError(
            f"'{value}' is also a file. Write ./{value} for that, or '{value},' for the phrase."
        )
    lines = value.splitlines()
    if suffix in ("csv", "tsv") and len(lines) > 1:
        lines = [re.split("[,;\t]", line)[0] for line in lines]
    return [
        item for line in lines for cell in re.split("[,;\t]", line) if (item := cell.strip('" '))
    ]


def settings_of(options: argparse.Namespace) -> dict[str, Any]:
    given = vars(options)
    settings: dict[str, Any] = {
        name: given[name]
        for name in ("top_n", "min_score", "max_words", "diversity")
        if name in given
    }
    for name in _LISTS:
        if given[name] is not None:
            settings[name] = [
                item for value in given[name] for item in _list_items(value, options.lang or "en")
            ]
    return settings | dict(options.set)


def files_named(options: argparse.Namespace) -> list[str]:
    """The files that the options name besides the inputs, which an output must not replace."""
    values = [value for name in _LISTS for value in getattr(options, name) or ()]
    values += [str(value) for _, value in options.set] + [getattr(options, "config", None) or ""]
    return [value for value in values if len(value) < 256 and Path(value).is_file()]


def reading_of(options: argparse.Namespace, group_field: str | None = None) -> Reading:
    return Reading(
        options.text_field,
        options.title_field,
        options.id_field,
        group_field,
        options.input_format,
        options.encoding,
        options.lang or "en",
    )


def inputs_of(options: argparse.Namespace) -> list[str]:
    if not options.inputs and sys.stdin.isatty():
        raise ValueError("Name a file or folder, or pipe text in. See --help.")
    return list(options.inputs) or [STDIN]


def job_of(options: argparse.Namespace, format: str, group_field: str | None = None) -> Job:
    if options.config and not options.config.endswith(".cfg"):
        raise ValueError(
            f"--config takes a spaCy config, whose name ends in .cfg, not {options.config}."
        )
    model = options.model or options.config
    # Workers may run in another folder.
    model = str(Path(model).resolve()) if model and Path(model).exists() else model
    settings = settings_of(options)
    if isinstance(settings.get("frequencies"), str):
        settings["frequencies"] = str(Path(settings["frequencies"]).resolve())
    return Job(
        options.method,
        options.lang,
        model,
        json.dumps(settings),
        reading_of(options, group_field),
        format,
    )
