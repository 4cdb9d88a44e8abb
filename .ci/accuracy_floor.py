"""Fails if F1@10 on a test set falls under its floor.

The argument is a folder with the corpus files. Without it, they are downloaded.
"""

import sys
import tempfile

from spacy_keygames.evaluation import evaluate

# By corpus and pipeline; None is a blank one. The papers' methods have their published figures.
FLOORS = {
    ("inspec", None): {"keyphrases": 0.50},
    ("inspec", "en_core_web_md"): {"keygames": 0.4048, "keygames_plus": 0.4087, "sgrank": 0.3395},
    # Abstracts are too short to reach the code that shortlists a long text's candidates.
    ("semeval", None): {"keyphrases": 0.305, "sgrank": 0.2607},
}

mirror = sys.argv[1] if len(sys.argv) > 1 else ""
failures = []
with tempfile.TemporaryDirectory() as cache:
    for (corpus, model), floors in FLOORS.items():
        report = evaluate(corpus, list(floors), model=model, k=[10], cache=cache, mirror=mirror)
        setup = f"{corpus}, {model or 'blank'}"
        print(f"{setup}\n{report.table()}")
        for method, floor in floors.items():
            if (f1 := report.systems[method]["F1@10"]) < floor:
                failures.append(f"{method} ({setup}) has {f1:.2%}, under its floor of {floor:.2%}")
if failures:
    sys.exit("\n".join(failures))
