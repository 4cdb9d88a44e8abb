"""Runs the examples in the README and the manual."""

import csv
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_keygames
import spacy_keygames_plugin
from spacy_keygames import corpus_keyphrases, evaluation, extract, registry
from spacy_keygames.cli.app import COMMANDS, run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?s)(?<!<!-- not run -->\n)```(python|sh)\n(.*?)```(?:\n\n```text\n(.*?)```)?")


def examples(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def missing_from(page, names):
    content = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return names - set(re.findall(r"`([\w-]+)", content))


@pytest.fixture
def folder(tmp_path, jsonl, labelled, text):
    """The files that the examples speak of."""
    jsonl("gold.jsonl", labelled[:20])
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    (tmp_path / "stories").mkdir()
    for name in ("notes.md", "stories/a.txt", "stories/b.txt"):
        (tmp_path / name).write_text(text)
    with (tmp_path / "reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("product", "body"), ("pump", text), ("kettle", "A limescale filter.")]
        )
    return tmp_path


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_and_print_what_they_show(page, folder, python):
    script = "\nprint('=====')\n".join(code for kind, code, _ in examples(page) if kind == "python")
    printed = iter(python("-c", script).stdout.split("=====\n"))
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    }
    for kind, code, shown in examples(page):
        if kind == "python":
            output = next(printed)
        else:
            output = subprocess.check_output(
                ["bash", "-ec", code], cwd=folder, env=environment, text=True
            )
        assert not shown or output.strip() == shown.strip()


def test_bertopic_names_its_topics_by_the_recipe():
    bertopic = pytest.importorskip("bertopic")
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import CountVectorizer

    subjects = ["lithium-ion battery", "limescale filter"]
    reviews = [f"The {subject} broke after {n} days." for subject in subjects for n in range(2, 8)]
    (recipe,) = (code for _, code, _ in examples(ROOT / "docs/recipes.md") if "BERTopic(" in code)
    names = {"reviews": reviews, "CountVectorizer": CountVectorizer}
    exec(f"from spacy_keygames import corpus_keyphrases\n{recipe}", names)
    model = bertopic.BERTopic(
        vectorizer_model=names["vectorizer"],
        umap_model=bertopic.dimensionality.BaseDimensionalityReduction(),
        hdbscan_model=KMeans(2, random_state=0),
    )
    embeddings = CountVectorizer().fit_transform(reviews).toarray().astype(float)
    topics, _ = model.fit_transform(reviews, embeddings)
    best = [model.get_topic(topic)[0][0] for topic in (topics[0], topics[-1])]
    assert best == ["lithium ion battery", "limescale filter"]


def test_the_equivalents_run(text):
    calls = re.findall(
        r"`(extract\(text.*?\))` \|", (ROOT / "docs/equivalents.md").read_text(encoding="utf-8")
    )
    assert len(calls) > 10
    for call in calls:
        assert eval(call, {"extract": extract, "text": text}), call


def test_every_setting_is_documented():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    factories = [f for name, f in vars(spacy_keygames_plugin).items() if name.startswith("make_")]
    names = {name for factory in factories for name in inspect.signature(factory).parameters}
    assert {name for name in names if f"`{name}`" not in manual} <= {"nlp", "name"} < names


@pytest.mark.parametrize("parts", [registry.rankers, registry.candidates], ids=["rank", "find"])
def test_every_ranker_and_finder_is_documented_with_its_settings(parts):
    names = set()
    for name in registry.names(parts):
        maker = registry.maker(parts, "part", name)
        if maker.__module__.startswith("spacy_keygames."):
            names |= {name, *inspect.signature(maker).parameters}
    assert names
    assert not missing_from("settings.md", names)


@pytest.mark.parametrize("module", [spacy_keygames, evaluation], ids=lambda each: each.__name__)
def test_every_public_name_is_documented_with_its_arguments(module):
    reference = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"(?ms)^## `(\w+)`\n(.*?)(?=^## |\Z)", reference))
    for name in module.__all__:
        arguments = inspect.signature(getattr(module, name)).parameters
        assert set(arguments) <= set(re.findall(r"\w+", sections[name])), name


def test_all_that_a_collection_gives_is_documented(text):
    counts = corpus_keyphrases([text])
    members = {name for name in vars(type(counts)) if not name.startswith("_")}
    assert not missing_from("api.md", {*members, *counts.top()[0]._fields, *counts.summary._fields})


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_documented(command, capsys):
    assert run([command, "--help"]) == 0
    flags = re.findall(r"(?m)^ +(?:-\w, )?(--[\w-]+)", capsys.readouterr().out)
    assert "--output" in flags
    assert not missing_from("command-line.md", {command, *flags})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_no_table_is_empty(page):
    content = page.read_text(encoding="utf-8")
    assert not re.search(r"-->\n<!-- end", content)
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", content):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
