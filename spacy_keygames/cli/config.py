"""`keygames config`: the packaged config for `spacy train`."""

from spacy_keygames.jobs.config import write_training_config

from .options.common import OutputStream

EXAMPLES = """\
keygames config --output adapt.cfg
python -m spacy train adapt.cfg -o own --paths.train train.jsonl --paths.dev dev.jsonl
"""


def run(output: OutputStream = None) -> None:
    """Write the config that adapts the extractor with `spacy train`."""
    write_training_config(output)
