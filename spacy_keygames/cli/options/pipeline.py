"""The spaCy pipeline that a method runs on."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from spacy_keygames.cli.command import OptionGroup
from spacy_keygames.cli.help import Section


@dataclass(frozen=True)
class PipelineOptions(OptionGroup):
    section = Section("Pipeline")

    lang: Annotated[
        str | None,
        Option(
            metavar="CODE", help="the texts' language (default: the model's, or auto to detect it)"
        ),
    ] = None
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="a trained or saved spaCy pipeline: a package or a folder"),
    ] = None
