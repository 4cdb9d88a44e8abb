"""`keygames evaluate`: scores methods, pipelines and predictions against gold keyphrases."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from spacy_keygames.evaluation import evaluate
from spacy_keygames.evaluation.corpora import CORPORA
from spacy_keygames.evaluation.evaluate import DEFAULT_CACHE
from spacy_keygames.jobs.evaluate import REPORT_FORMATS, write_report

from .command import OptionGroup
from .help import Section
from .options.common import FORMAT_HELP, OutputStream
from .options.controls import ControlOptions
from .options.pipeline import PipelineOptions
from .values import choice_option, positives

EXAMPLES = """\
keygames evaluate inspec --method keyphrases --method sgrank --against sgrank
keygames evaluate semeval --method topicrank --candidates pke --model en_core_web_md
keygames evaluate gold.jsonl --predictions theirs.jsonl --details --output scores.json
"""


@dataclass(frozen=True)
class DataOptions(OptionGroup):
    section = Section(
        "Data", f"The built-in corpora, each in its own language: {', '.join(CORPORA)}."
    )

    data: Annotated[
        str, Argument(metavar="DATA", help="a file with text and keyphrases; or a corpus")
    ]
    split: Annotated[str, Option(metavar="NAME", help="of a built-in corpus")] = "test"
    cache: Annotated[str, Option(metavar="FOLDER", help="for downloads and parses")] = DEFAULT_CACHE
    mirror: Annotated[str, Option(metavar="FOLDER|URL", help="has the corpus files")] = ""


@dataclass(frozen=True)
class SystemOptions(OptionGroup):
    section = Section("Systems", "The methods run on --model, or on a blank pipeline.")

    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="repeat it, or split by commas")
    ] = None
    pipeline: Annotated[
        list[str] | None, Option(metavar="FOLDER", help="a saved pipeline, such as train writes")
    ] = None
    predictions: Annotated[
        list[str] | None, Option(metavar="FILE", help="JSONL with id and keyphrases")
    ] = None
    candidates: Annotated[
        str | None, Option(metavar="NAME", help="the same for every method, such as pke")
    ] = None

    def keywords(self) -> dict[str, Any]:
        return {
            "methods": [name.strip() for names in self.method or () for name in names.split(",")],
            "pipelines": self.pipeline or [],
            "predictions": self.predictions or [],
        } | ({"candidates": self.candidates} if self.candidates else {})


@dataclass(frozen=True)
class ScoringOptions(OptionGroup):
    section = Section("Scoring")

    k: Annotated[Any, Option(parser=positives, metavar="N,N", help="the cut-offs")] = "5,10,15"
    by_document: Annotated[bool, Option("--by-document", help="average over documents")] = False
    padded: Annotated[bool, Option("--padded", help="count a short list as k long")] = False
    present_only: Annotated[
        bool, Option("--present-only", help="ignore gold that is not in the text")
    ] = False
    details: Annotated[
        bool, Option("--details", help="add F1@M, ceiling, over-generation, speed")
    ] = False
    against: Annotated[
        str | None, Option(metavar="SYSTEM", help="a paired t-test of each other system with it")
    ] = None


def run(
    data: DataOptions,
    systems: SystemOptions,
    pipeline: PipelineOptions,
    controls: ControlOptions,
    scoring: ScoringOptions,
    format: Annotated[str | None, choice_option(REPORT_FORMATS, FORMAT_HELP)] = None,
    output: OutputStream = None,
) -> int:
    """Score systems against gold keyphrases."""
    keywords = vars(data) | systems.keywords() | vars(pipeline) | vars(scoring)
    evaluation = partial(evaluate, **controls.settings(pipeline.lang) | keywords)
    inputs = [data.data, *(systems.predictions or ()), *controls.files()]
    return write_report(evaluation, inputs, output, format)
