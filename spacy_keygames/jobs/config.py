"""Writes a copy of the packaged training config."""

from spacy_keygames.training.adapting import CONFIG

from .outputs import output_stream


def write_training_config(output: str | None) -> None:
    with output_stream(output, [str(CONFIG)]) as file:
        file.write(CONFIG.read_text(encoding="utf-8"))
