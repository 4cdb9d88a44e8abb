"""`keygames evaluate`: scores methods, pipelines and predictions against gold keyphrases."""

import argparse
import json
from typing import Any

from spacy_keygames.evaluation import evaluate
from spacy_keygames.evaluation.corpora import CORPORA
from spacy_keygames.evaluation.evaluate import DEFAULT_CACHE

from .options import add_command, add_setting_options, files_named, positive, settings_of
from .progress import Progress
from .streams import format_of, output_stream

EXAMPLES = """\
  keygames evaluate inspec --method keyphrases --method sgrank --against sgrank
  keygames evaluate semeval --method topicrank --candidates pke --model en_core_web_md
  keygames evaluate gold.jsonl --predictions theirs.jsonl --details --output scores.json
"""
_PASSED_ON = (
    "model lang split against cache mirror k by_document padded present_only details".split()
)


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "evaluate", "score systems against gold keyphrases", EXAMPLES)
    group = parser.add_argument_group("data")
    group.add_argument(
        "data", help=f"JSONL with id, text and keyphrases; or one of {', '.join(CORPORA)}"
    )
    group.add_argument("--split", default="test", help="of a built-in corpus (default: test)")
    group.add_argument(
        "--cache", default=DEFAULT_CACHE, metavar="FOLDER", help="for downloads and parses"
    )
    group.add_argument("--mirror", default="", metavar="FOLDER|URL", help="has the corpus files")
    group = parser.add_argument_group("systems")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    group.add_argument("--method", metavar="NAME", help="repeat it, or split by commas", **repeated)
    group.add_argument("--pipeline", metavar="FOLDER", help="a saved pipeline", **repeated)
    group.add_argument(
        "--predictions", metavar="FILE", help="JSONL with id and keyphrases", **repeated
    )
    group.add_argument("--model", help="the trained pipeline on which the methods run")
    group.add_argument("--lang", help="default: the corpus's or the model's, or en")
    group.add_argument(
        "--candidates", metavar="NAME", help="the same for every method, such as pke"
    )
    add_setting_options(parser)
    group = parser.add_argument_group("scoring")
    group.add_argument("--k", type=_cutoffs, default=[5, 10, 15], help="default: 5,10,15")
    group.add_argument("--by-document", action="store_true", help="average over documents")
    group.add_argument("--padded", action="store_true", help="count a short list as k long")
    group.add_argument(
        "--present-only", action="store_true", help="ignore gold that is not in the text"
    )
    group.add_argument(
        "--details", action="store_true", help="add F1@M, ceiling, over-generation, speed"
    )
    group.add_argument(
        "--against", metavar="SYSTEM", help="a paired t-test of each other system with it"
    )
    group.add_argument(
        "--format", choices=("table", "json"), help="default: by the output's extension"
    )
    group.add_argument("--output", "-o", metavar="FILE")
    parser.set_defaults(run=run)


def _cutoffs(text: str) -> list[int]:
    return [positive(part.strip()) for part in text.split(",")]


def run(options: argparse.Namespace) -> int:
    settings = settings_of(options) | {name: getattr(options, name) for name in _PASSED_ON}
    if options.candidates:
        settings["candidates"] = options.candidates
    methods = [name.strip() for names in options.method for name in names.split(",")]
    as_json = format_of(options, ("table", "jsonl")) != "table"
    with output_stream(
        options.output, [options.data, *options.predictions, *files_named(options)]
    ) as file:
        report = evaluate(
            options.data,
            methods,
            pipelines=options.pipeline,
            predictions=options.predictions,
            **settings,
        )
        file.write(json.dumps(report.to_json(), indent=2) + "\n" if as_json else report.table())
    if as_json and options.output not in (None, "-"):
        print(report.table(), end="")
    progress = Progress()
    progress.documents = report.documents
    progress.report(report.problems)
    return progress.status()
