"""The lines of project.yml, split as spaCy splits them on each platform."""

import shutil
import sys

import pytest
from weasel.util import commands, load_project_config

from spacy_keygames.cli.values import unquoted

AWKWARD_FOLDER = "O'Brien's own files"


@pytest.fixture(params=[False, True], ids=["posix", "windows"])
def lines(request, root, tmp_path, monkeypatch):
    """The arguments that Python gets from each line of a command."""
    monkeypatch.setattr(commands, "is_windows", request.param)
    shutil.copy(root / "project.yml", tmp_path)
    (tmp_path / "rebuild").symlink_to(root / "rebuild")

    def split(name, **variables):
        overrides = {f"vars.{key}": value for key, value in variables.items()}
        project = load_project_config(tmp_path, overrides=overrides)
        (command,) = (each for each in project["commands"] if each["name"] == name)
        return [commands.split_command(line)[1:] for line in command["script"]]

    return split


@pytest.mark.parametrize("name", ["corpora", "training-corpora"])
def test_an_empty_mirror_is_no_mirror(lines, python, name):
    ((_, module, *arguments),) = lines(name)
    script = f"from {module}.__main__ import parse_arguments; print(repr(parse_arguments().mirror))"
    assert python("-c", script, *arguments).stdout == "''\n"


@pytest.mark.parametrize("name", ["corpora", "training-corpora"])
def test_a_mirror_may_have_spaces(lines, python, tmp_path, name):
    (tmp_path / AWKWARD_FOLDER).mkdir()
    (tmp_path / AWKWARD_FOLDER / "Hulth2003.tar.gz").write_bytes(b"found, but not the corpus")
    (arguments,) = lines(name, mirror=AWKWARD_FOLDER)
    done = python(*arguments, check=False)
    assert "Hulth2003.tar.gz: cut short or damaged" in done.stderr


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="floret has no wheel")
def test_the_texts_for_vectors_may_have_spaces(lines, python, jsonl, labelled, tmp_path):
    jsonl(f"{AWKWARD_FOLDER}/texts.jsonl", labelled[:20])
    for arguments in lines("own-vectors", texts=AWKWARD_FOLDER):
        python(*arguments)
    assert (tmp_path / "vectors/own/vocab/vectors").is_file()


def test_the_tagger_is_given_wordnet(lines):
    ((*_, module, folder),) = lines("tagger", wordnet=AWKWARD_FOLDER)
    assert (module, unquoted(folder)) == ("rebuild.tagger", AWKWARD_FOLDER)


def test_only_a_rebuild_installs_the_teacher(lines, tmp_path):
    workflows = load_project_config(tmp_path)["workflows"]
    installing = {
        workflow: steps[steps.index(step) :]
        for workflow, steps in workflows.items()
        for step in steps
        if any("en_core_web_lg" in line for line in lines(step))
    }
    assert list(installing) == ["rebuild"] and "tagger" in installing["rebuild"]
