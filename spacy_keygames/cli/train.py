"""`keygames train`: adapts the default extractor to the user's own labels."""

from typing import Annotated

from typer import Option

from spacy_keygames.training.adapting import train

from .options.common import OUTPUT_FLAGS, LabelledFile
from .options.controls import ControlOptions
from .options.pipeline import PipelineOptions
from .values import whole

EXAMPLES = """\
keygames train gold.jsonl --output own
keygames train gold.csv --output own --lang de --top-n 5
keygames train gold.jsonl --output tagger --vocabulary tags.csv
keygames extract notes.md --model own
"""
_OUTPUT_HELP = "for the pipeline; replaced only if training finishes"
_SEED_HELP = "decides which documents are held back"


def run(
    data: LabelledFile,
    output: Annotated[str, Option(*OUTPUT_FLAGS, metavar="FOLDER", help=_OUTPUT_HELP)],
    pipeline: PipelineOptions,
    controls: ControlOptions,
    seed: Annotated[int, Option(parser=whole, metavar="N", help=_SEED_HELP)] = 0,
) -> None:
    """Adapt the default extractor to your labelled documents.

    A fifth of them are held back, to choose the best model and to print its F1 before and after.
    The controls are saved with the pipeline.
    """
    settings = controls.settings(pipeline.lang)
    train(data, output, lang=pipeline.lang, model=pipeline.model, seed=seed, **settings)
