"""Annif's MLLM, as a process for `benchmarks.tagging`. Run it with the Python that has Annif.

It trains, and then for each line that it reads it tags the test texts and prints the result.
"""

import gzip
import json
import sys
import tempfile
import time
from pathlib import Path

import annif.registry
from annif.corpus import Document, DocumentList, SubjectSet
from annif.vocab import VocabFileSKOS

# The settings of MLLM in Annif's manual.
PROJECT = """\
[mllm]
name = MLLM
language = en
backend = mllm
analyzer = snowball(english)
vocab = thesaurus
"""
MOST_SUGGESTIONS = 10


def rows_of(path: str) -> list[dict]:
    return list(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()))


def serve(folder: Path, thesaurus: str, training: str, test: str) -> None:
    (folder / "projects.cfg").write_text(PROJECT)
    (folder / "thesaurus.rdf").write_bytes(gzip.decompress(Path(thesaurus).read_bytes()))
    # The second must load what the first has saved, as a new process would.
    registries = [
        annif.registry.AnnifRegistry(str(folder / "projects.cfg"), str(folder), False)
        for _ in range(2)
    ]
    project, trained = (registry.get_project("mllm") for registry in registries)
    project.vocab.load_vocabulary(VocabFileSKOS(str(folder / "thesaurus.rdf")))
    labels = {number: subject.labels["en"] for number, subject in project.subjects.active}
    numbers = {label.lower(): number for number, label in labels.items()}

    def labelled(row: dict) -> Document:
        gold = (numbers.get(" ".join(forms[0].lower().split())) for forms in row["keyphrases"])
        return Document(row["text"], SubjectSet(gold))

    started = time.process_time()
    project.train(DocumentList(list(map(labelled, rows_of(training)))), jobs=1)
    print(json.dumps(time.process_time() - started), flush=True)
    documents = [Document(row["text"]) for row in rows_of(test)]
    for _ in sys.stdin:
        started = time.process_time()
        batch = trained.suggest(documents).filter(limit=MOST_SUGGESTIONS)
        lists = [[labels[each.subject_id] for each in own] for own in batch]
        print(json.dumps([lists, time.process_time() - started]), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        serve(Path(scratch), *sys.argv[1:])
