from dataclasses import replace

import pytest

from spacy_keygames.files.labelled import read_labelled, write_labelled
from spacy_keygames.scoring.labelled import LabelledText

SPLITS = ("train", "dev", "test")
REWRITE = """
import sys
from pathlib import Path
from rebuild.check_overlap import read_corpora
from rebuild.corpora.writing import write_corpora
write_corpora(read_corpora(Path("corpus"), skip=sys.argv[1:]), Path("corpus"))
"""


@pytest.fixture
def corpora(labelled, root, tmp_path):
    """Two corpora, with one document of its own in each split."""
    (tmp_path / "rebuild").symlink_to(root / "rebuild")
    rows = iter(sorted(labelled, key=lambda row: -len(row["text"])))
    return {
        (name, split): [LabelledText(f"{name}-{split}", next(rows)["text"], [["heat pump"]])]
        for name in "ab"
        for split in SPLITS
    }


def save(corpora, tmp_path):
    for (name, split), documents in corpora.items():
        write_labelled(tmp_path / f"corpus/{name}/{split}.jsonl", documents)


def saved(tmp_path):
    paths = tmp_path.glob("corpus/*/*.jsonl")
    return {(path.parent.name, path.stem): read_labelled(path) for path in paths}


def with_copy(corpora, original, place):
    copy = replace(
        corpora[original][0], id="copy", text=corpora[original][0].text.upper() + " End."
    )
    return corpora | {place: [*corpora.get(place, []), copy]}


def check(python):
    return python("-m", "rebuild.check_overlap", "corpus", check=False)


@pytest.mark.parametrize("name", ["a", "b"], ids=["same corpus", "another corpus"])
@pytest.mark.parametrize(
    ("split", "held_out"), [("train", "dev"), ("train", "test"), ("dev", "test")]
)
def test_a_leak_fails_the_check_until_it_is_dropped(
    python, corpora, tmp_path, name, split, held_out
):
    save(with_copy(corpora, ("a", held_out), (name, split)), tmp_path)
    failed = check(python)
    assert failed.returncode == 1
    assert f"{name}/{split} copy overlaps a/{held_out} a-{held_out}\n1 document" in failed.stderr
    assert f"(dropped: 1 overlap {held_out})" in python("-c", REWRITE).stdout
    assert saved(tmp_path) == corpora


def test_separate_splits_pass_the_check(python, corpora, tmp_path):
    save(corpora, tmp_path)
    assert check(python).returncode == 0


def test_the_check_fails_with_nothing_to_compare(python, corpora):
    failed = check(python)
    assert failed.returncode == 1 and "no corpora" in failed.stderr


@pytest.mark.parametrize(("name", "split"), [("duc", "train"), ("bbc", "dev"), ("coffee", "train")])
def test_some_corpora_are_for_tests_only(python, corpora, tmp_path, name, split):
    corpora[name, split] = corpora.pop(("a", split))
    corpora["b", split] = [replace(corpora["b", split][0], id=f"{name}/1/0-90")]
    save(corpora, tmp_path)
    failed = check(python)
    assert failed.returncode == 1
    for document in (f"{name}/{split} a-{split}", f"b/{split} {name}/1/0-90"):
        assert f"{document} is in a corpus that is for tests only" in failed.stderr


def test_corpora_may_share_a_text_within_its_split_only(python, corpora, tmp_path):
    for split in SPLITS:
        for name in ("general", "news", "marked"):
            corpora = with_copy(corpora, ("a", split), (name, split))
    save(with_copy(corpora, ("a", "dev"), ("b", "train")), tmp_path)
    assert "b/train copy overlaps general/dev copy\n1 document" in check(python).stderr
    python("-c", REWRITE)
    assert saved(tmp_path) == corpora


def test_copies_go_from_train_and_dev_but_never_from_a_test_set(python, corpora, tmp_path):
    # Two corpora may label the same training text, each in its own way.
    expected = with_copy(corpora, ("a", "train"), ("b", "train"))
    expected = with_copy(expected, ("a", "test"), ("a", "test"))
    planted = with_copy(expected, ("a", "train"), ("a", "train"))
    save(with_copy(planted, ("a", "dev"), ("a", "dev")), tmp_path)
    assert python("-c", REWRITE).stdout.count("(dropped: 1 near copies)") == 2
    assert saved(tmp_path) == expected


def test_a_corpus_from_an_earlier_run_is_held_out_too(python, corpora, tmp_path):
    save(with_copy(corpora, ("a", "dev"), ("b", "train")), tmp_path)
    assert "a dev" not in python("-c", REWRITE, "a").stdout
    assert saved(tmp_path) == corpora


def test_two_passages_of_one_document_both_stay(python, corpora, tmp_path):
    (whole,) = corpora["a", "train"]
    corpora["b", "train"] = [
        replace(whole, id=f"a/a-train/0-{end}", text=whole.text[:end]) for end in (300, 900)
    ]
    save(corpora, tmp_path)
    python("-c", REWRITE)
    assert saved(tmp_path) == corpora
