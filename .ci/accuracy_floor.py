"""Fails if F1@10 on Inspec falls under a floor. The argument is a folder with the corpus."""

import sys
import tempfile

from spacy_keygames.evaluation import evaluate

# For the papers' methods on en_core_web_md, the published figures.
FLOORS = {
    None: {"keyphrases": 0.475},
    "en_core_web_md": {"keygames": 0.4048, "keygames_plus": 0.4087, "sgrank": 0.3395},
}

with tempfile.TemporaryDirectory() as cache:
    for model, floors in FLOORS.items():
        report = evaluate(
            "inspec", list(floors), model=model, k=[10], cache=cache, mirror=sys.argv[1]
        )
        print(report.table())
        for method, floor in floors.items():
            if report.systems[method]["F1@10"] < floor:
                sys.exit(f"{method} is under its floor of {floor:.2%}")
