"""The corpora that only the rebuild reads: each one's sources, file format and splits.

The files in labels/ point into these by id and offset, so no id, text or split may change.
"""

import zlib
from collections.abc import Callable
from functools import partial

from spacy_keygames.evaluation.corpora import Corpus, Splits, hold_out_dev
from spacy_keygames.evaluation.sources import Files
from spacy_keygames.scoring.labelled import LabelledText

from . import international, pins, theses, wild
from .excerpts import Excerpt

Documents = list[LabelledText]
Splitter = Callable[[Documents], Splits]

SPLIT_BY_REMAINDER = ("test",) * 2 + ("dev",) + ("train",) * 7
PAPYRUS_DEV_STRIDE, CSL_DEV_STRIDE = 16, 5


def _by_id(documents: Documents) -> Splits:
    splits: Splits = {"train": [], "dev": [], "test": []}
    for document in documents:
        remainder = zlib.crc32(document.id.encode()) % len(SPLIT_BY_REMAINDER)
        splits[SPLIT_BY_REMAINDER[remainder]].append(document)
    return splits


def _test_only(documents: Documents) -> Splits:
    return {"test": documents}


def _under(folder: str, files: Files) -> Files:
    return {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}


def _one_file(
    source: Excerpt, read: Callable[[bytes], Documents], split: Splitter = _by_id
) -> Corpus:
    return Corpus((source,), lambda files: split(read(*files.values())))


def _many_files(
    *sources: Excerpt, read: Callable[[Files], Documents], under: str = "", split: Splitter = _by_id
) -> Corpus:
    return Corpus(sources, lambda files: split(read(_under(under, files))))


def _kp20k(files: Files) -> Splits:
    parts = _under("data/kp20k_small/", files)
    return {
        split: wild.tokenized_abstracts(parts[f"{part}_src.txt"], parts[f"{part}_trg.txt"])
        for split, part in (("train", "train"), ("dev", "valid"), ("test", "test"))
    }


def _papyrus(files: Files, lang: str = "en") -> Splits:
    """The published dev split is the test set. Its theses are held out in both languages."""
    published = {
        each: theses.published_split(files[f"data/papyrus_{each[0]}/dev.tsv"])
        for each in theses.LANGUAGES
    }
    held_out = {thesis.id for split in published.values() for thesis in split}
    others = theses.from_pages(_under("Preprocessing/Pages/", files), lang, held_out)
    return hold_out_dev(others, stride=PAPYRUS_DEV_STRIDE) | {"test": published[lang]}


def _csl(files: Files) -> Splits:
    """Its training file is not used, so its dev file is learned from."""
    dev, test = (
        international.chinese_abstracts(files[f"benchmark/kg/{split}.tsv"])
        for split in ("dev", "test")
    )
    return hold_out_dev(dev, stride=CSL_DEV_STRIDE) | {"test": test}


TRAINING_CORPORA = {
    "alexa": _one_file(pins.ALEXA, wild.product_reviews),
    "restaurants": _one_file(pins.RESTAURANTS, wild.review_sentences),
    "laptops": _one_file(pins.LAPTOPS, wild.review_sentences),
    "banking": _one_file(pins.BANKING, wild.customer_queries),
    "travel": _one_file(pins.TRAVEL, wild.questions_in_text),
    "cooking": _one_file(pins.COOKING, wild.questions_in_text),
    "robotics": _one_file(pins.ROBOTICS, wild.questions_in_html),
    "ai": _one_file(pins.AI, wild.questions_in_dump),
    "coffee": _one_file(pins.COFFEE, wild.questions_in_dump, _test_only),
    "blog": _many_files(pins.BLOG, read=wild.blog_posts),
    "web": _one_file(pins.WEB, wild.web_articles),
    "meetings": _many_files(pins.MEETINGS, read=wild.meetings),
    "novel": _one_file(pins.NOVEL, wild.novel),
    "icml": _many_files(*pins.ICML, read=wild.conference_abstracts),
    "bbc": _many_files(
        pins.BBC, read=wild.news_stories, under="dataset/data_files/", split=_test_only
    ),
    "ewt": _many_files(
        pins.EWT_DOCUMENTS,
        read=wild.treebank_documents,
        under="UD_English-EWT/not-to-release/sources/",
    ),
    "kp20k": Corpus((pins.KP20K,), _kp20k),
    "papyrus": Corpus((pins.PAPYRUS_DEV, pins.PAPYRUS_PAGES), _papyrus),
    "papyrus_fr": Corpus((pins.PAPYRUS_DEV, pins.PAPYRUS_PAGES), partial(_papyrus, lang="fr")),
    "russian": _many_files(pins.RUSSIAN_NEWS, read=international.russian_news),
    "tibsid": _many_files(pins.TIB_SID, read=international.library_records),
    "csl": Corpus((pins.CSL,), _csl),
    "abeja": _many_files(
        pins.ABEJA, read=international.japanese_pages, under="dataset/evaluation/", split=_test_only
    ),
}
