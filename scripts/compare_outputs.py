"""Records every method's keyphrases on some texts, or compares them with an earlier record.

Run `record` before a change that should alter no result, and `compare` after it.
"""

import argparse
import sys
from pathlib import Path

import srsly

from spacy_keygames import extract_many

ROOT = Path(__file__).parent.parent
METHODS = [
    *("keyphrases", "keygames", "keygames_plus", "sgrank", "pke_candidates", "embedrank"),
    *("kpminer", "multipartiterank", "positionrank", "singlerank", "textrank", "tfidf"),
    *("topicrank", "yake"),
]
OWN_TEXTS = [ROOT / "labels/everyday.jsonl", *sorted(ROOT.glob("tests/fixtures/*_cases.jsonl"))]
# Processors differ in the last digits of a score.
DIGITS = 5


def outputs(files: list[Path], model: str | None) -> dict[str, str]:
    """Each method's list for each text, under a name that says which."""
    found = {}
    for file in files:
        rows = list(srsly.read_jsonl(file))
        for lang in {"en"} if model else {row.get("lang", "en") for row in rows}:
            own = [row for row in rows if row.get("lang", "en") == lang]
            for method in METHODS:
                lists = extract_many([row["text"] for row in own], method, lang, model=model)
                for row, phrases in zip(own, lists, strict=True):
                    plain = [(p.text, round(p.score, DIGITS), p.key, p.offsets) for p in phrases]
                    found[f"{method} on {row['id']} of {file.name}"] = repr(plain)
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("record", "compare"))
    parser.add_argument("record", type=Path, help="a .json.gz file")
    parser.add_argument("texts", type=Path, nargs="*", help="JSONL with id, text and maybe lang")
    parser.add_argument("--model", help="an English pipeline to run on")
    options = parser.parse_args()
    now = outputs(options.texts or OWN_TEXTS, options.model)
    if options.action == "record":
        srsly.write_gzip_json(options.record, now)
        sys.exit()
    before = srsly.read_gzip_json(options.record)
    changed = [name for name in before if before[name] != now.get(name)]
    for name in changed[:5]:
        print(f"{name}\n  was {before[name]:.300}\n  now {now.get(name, ''):.300}")
    print(f"{len(changed)} of {len(before)} lists have changed.")
    sys.exit(bool(changed))
