"""`keygames fit`, `vectors` and `convert`: what is made from the user's own collection."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin

from spacy_keygames.files.documents import Document
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.files.rows import Problem
from spacy_keygames.jobs.job import Outcome, parcels
from spacy_keygames.pipeline.loading import blank
from spacy_keygames.scoring.scorer import gold_doc
from spacy_keygames.training.frequencies import count_frequencies
from spacy_keygames.training.vectors import train_floret

from .options import add_command, add_input_options, positive, reading_of
from .progress import Progress
from .streams import documents_of, input_files, output_stream


def add_commands(commands: Any) -> None:
    fit = add_command(
        commands,
        "fit",
        "count document frequencies for sgrank, kpminer and tfidf",
        "  keygames fit papers/ --output papers.df\n"
        "  keygames extract new.txt --method sgrank --set frequencies=papers.df",
    )
    fit.add_argument(
        "--min-count", type=positive, default=2, metavar="N", help="drop rarer phrases (default: 2)"
    )
    vectors = add_command(
        commands,
        "vectors",
        "train floret vectors",
        "  keygames vectors papers/ --output papers.floret\n"
        "  python -m spacy init vectors en papers.floret papers_vectors --mode floret",
    )
    vectors.add_argument("--width", type=positive, default=48, metavar="N", help="default: 48")
    vectors.add_argument(
        "--rows", type=positive, default=40_000, metavar="N", help="default: 40000"
    )
    convert = add_command(
        commands,
        "convert",
        "turn labelled JSONL into a .spacy file for `spacy evaluate`",
        "  keygames convert gold.jsonl --output gold.spacy",
    )
    convert.add_argument("data", metavar="FILE", help="JSONL with text and keyphrases")
    for parser, run in ((fit, _fit), (vectors, _vectors), (convert, _convert)):
        if parser is not convert:
            add_input_options(parser)
        parser.add_argument("--lang", default="en", help="default: en")
        parser.add_argument("--output", "-o", required=True, type=Path, metavar="FILE")
        parser.set_defaults(run=run)


def _texts(names: list[str], options: argparse.Namespace, progress: Progress) -> Iterator[str]:
    def outcome(items: list[Document | Problem]) -> Outcome:
        texts = [item.full_text for item in items if isinstance(item, Document)]
        return Outcome(texts, len(texts), [item for item in items if isinstance(item, Problem)])

    blank(options.lang)
    for texts in progress.follow(map(outcome, parcels(documents_of(names, reading_of(options))))):
        yield from texts
    if not progress.documents:
        raise ValueError("No document could be read, so nothing was written.")


def _fit(options: argparse.Namespace) -> int:
    names, progress = [name for name, _ in input_files(options)], Progress()
    with output_stream(options.output.absolute(), names, binary=True) as file:
        table = count_frequencies(_texts(names, options, progress), options.lang, options.min_count)
        file.write(table.to_bytes())
    print(f"Counted {len(table.keys):,} words and phrases in {table.n_docs:,} documents.")
    return progress.status()


def _vectors(options: argparse.Namespace) -> int:
    names, progress = [name for name, _ in input_files(options)], Progress()
    with output_stream(options.output.absolute(), names, binary=True) as file:
        file.write(
            train_floret(
                _texts(names, options, progress), options.lang, options.width, options.rows
            )
        )
    return progress.status()


def _convert(options: argparse.Namespace) -> int:
    nlp = blank(options.lang)
    with output_stream(options.output.absolute(), [options.data], binary=True) as file:
        docs = (gold_doc(nlp, document) for document in read_labelled(options.data))
        file.write(DocBin(docs=docs, store_user_data=True).to_bytes())
    return 0
