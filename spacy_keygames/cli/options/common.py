"""Single options that several commands take."""

from typing import Annotated

from typer import Argument, Option

OUTPUT_FLAGS = ("--output", "-o")
FORMAT_HELP = "default: by the output's extension, or table"

LabelledFile = Annotated[
    str, Argument(metavar="FILE", help="JSONL, CSV or Excel with the fields text and keyphrases")
]
Lang = Annotated[
    str, Option(metavar="CODE", help="the texts' language; auto takes their commonest")
]
OutputFile = Annotated[str, Option(*OUTPUT_FLAGS, metavar="FILE", help="the file to write")]
OutputStream = Annotated[
    str | None, Option(*OUTPUT_FLAGS, metavar="FILE", help="default: standard output")
]
