"""Calibrates a trained confidence model on dev data, and puts it in the package."""

import sys
from dataclasses import replace
from pathlib import Path

import spacy

from spacy_keygames.evaluation.dataset import read_labelled
from spacy_keygames.pipelines import blank, make_flow
from spacy_keygames.rankers.learned.history import History
from spacy_keygames.rankers.learned.model import PATHS
from spacy_keygames.training.calibration import calibrate

DEV = {"inspec": "en", "everyday": "en", "news": "en", "semeval": "en", "krapivin": "en"}

if __name__ == "__main__":
    model = spacy.load(sys.argv[1]).get_pipe("keyphrases").flow.ranker.model
    corpora = DEV
    if not model.english:
        # It must know no English words. Its inputs for history are there for users to train.
        model = replace(model, history=History.empty())
        corpora = {**DEV, "cacic": "es"}
    dev = [
        (make_flow(blank(lang), "keyphrases", {}), read_labelled(Path("corpus", name, "dev.jsonl")))
        for name, lang in corpora.items()
    ]
    PATHS[model.english].write_bytes(calibrate(model, dev).to_bytes())
