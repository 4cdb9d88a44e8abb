"""All that `extract` and `corpus` have in common."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Option

from spacy_keygames.cli.command import OptionGroup
from spacy_keygames.cli.help import Section
from spacy_keygames.cli.values import positive
from spacy_keygames.engine.methods import methods
from spacy_keygames.jobs.job import portable_job
from spacy_keygames.jobs.plan import Plan

from .controls import ControlOptions
from .inputs import InputOptions
from .pipeline import PipelineOptions


@dataclass(frozen=True)
class MethodOptions(OptionGroup):
    section = Section("Method", lambda: f"The methods: {', '.join(methods())}.")

    method: Annotated[str | None, Option(metavar="NAME", help="default: the first of those")] = None
    config: Annotated[
        str | None,
        Option(metavar="FILE.cfg", help="a spaCy config to assemble, in place of --model"),
    ] = None

    def __post_init__(self) -> None:
        if self.config and not self.config.endswith(".cfg"):
            raise ValueError(
                f"--config takes a spaCy config, whose name ends in .cfg, not {self.config}."
            )


@dataclass(frozen=True)
class ScaleOptions(OptionGroup):
    section = Section("Scale")

    workers: Annotated[int, Option(parser=positive, metavar="N", help="local processes")] = 1
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="a Dask cluster's scheduler, in place of --workers"),
    ] = None

    def __post_init__(self) -> None:
        if self.workers > 1 and self.scheduler is not None:
            raise ValueError("Give --workers or --scheduler, not both.")


@dataclass(frozen=True)
class JobOptions(OptionGroup):
    inputs: InputOptions
    choice: MethodOptions
    pipeline: PipelineOptions
    controls: ControlOptions
    scale: ScaleOptions

    def __post_init__(self) -> None:
        if self.pipeline.model is not None and self.choice.config is not None:
            raise ValueError("Give --model or --config, not both.")

    def plan(self, **reading: Any) -> Plan:
        """`reading` holds the command's own settings of `Reading`."""
        lang, config = self.pipeline.lang, self.choice.config
        job = portable_job(
            self.choice.method,
            lang,
            self.pipeline.model or config,
            self.controls.settings(lang),
            replace(self.inputs.reading(lang), **reading),
        )
        setting_files = self.controls.files() + ([config] if config else [])
        return Plan(job, self.inputs.paths, setting_files, self.scale.workers, self.scale.scheduler)
