import datetime
import json

import pytest

from benchmarks.samples import ARTICLES, TABLES, Article, saved_as
from spacy_keygames import extract, read

PLUGIN = """
from spacy_keygames.files.prose import Prose

def read_memo(source):
    title, _, text = source.text().partition("|")
    yield Prose(text, title)
"""


def test_read_gives_the_commands_documents(keygames, save, tmp_path, text):
    title, body = text.split("\n\n")
    for extension in (*ARTICLES, *TABLES):
        save(f"site/a.{extension}", saved_as(extension, Article(title, [body])))
    command = ["extract", tmp_path / "site", "--format", "jsonl"]
    done = keygames(*command)
    assert done.stderr == "" and keygames(*command, "--workers", "2").stdout == done.stdout
    rows, documents = map(json.loads, done.stdout.splitlines()), list(read(tmp_path / "site"))
    assert len(documents) == len(ARTICLES) + len(TABLES)
    for row, document in zip(rows, documents, strict=True):
        assert row["id"] == document.id
        assert [each["text"] for each in row["keyphrases"]] == [
            each.text for each in extract(document.full_text)
        ]
        first = row["keyphrases"][0]
        start, end = first["offsets"][-1]
        assert document.text[start:end].lower().startswith(first["key"])


def test_read_is_lazy_and_warns_of_what_it_cannot_read(save, tmp_path):
    for name in "abc":
        save(f"in/{name}.txt", "old")
    documents = read(tmp_path / "in")
    assert next(documents).text == "old"
    save("in/b.txt", "")
    save("in/c.txt", "new")
    with pytest.warns(UserWarning, match=r"b\.txt: it is empty"):
        assert [document.text for document in documents] == ["new"]


def test_read_raises_where_there_is_nothing(save, tmp_path):
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "absent")
    with pytest.raises(ValueError, match="accepts one of page, section"):
        read(tmp_path, split="chapter")
    with pytest.raises(ValueError, match="no text encoding 'base64'"):
        read(tmp_path, encoding="base64")
    with pytest.raises(ValueError, match="not in the encoding utf-16"):
        list(read(save("a.txt", "heat"), encoding="utf-16"))
    with pytest.raises(ValueError, match="no column 'text'"):
        list(read(save("a.csv", "id,body\n1,x\n")))


def test_a_linked_folder_is_named_and_results_are_passed_over(save, tmp_path):
    for name in (
        "in/a.txt",
        "in/~$a.docx",
        "in/results/.keygames/lock",
        "in/results/a.txt",
        "far/b.txt",
    ):
        save(name, "heat pump")
    (tmp_path / "in/link").symlink_to(tmp_path / "far")
    problems = []
    assert [each.id for each in read(tmp_path / "in", problems=problems)] == [
        str(tmp_path / "in/a.txt")
    ]
    assert len(problems) == 1 and "in/link: it is a link to a folder" in str(problems[0])
    assert len(list(read(tmp_path / "in/link"))) == 1


def test_another_package_registers_a_format(keygames, save):
    save("memos.py", PLUGIN)
    save("memos-1.dist-info/METADATA", "Name: memos\nVersion: 1\n")
    save(
        "memos-1.dist-info/entry_points.txt", "[spacy_keyphrase_readers]\nmemo = memos:read_memo\n"
    )
    save("a.memo", "Heating|We like heat pumps.")
    done = keygames("extract", "a.memo", "--keep-fields", fresh=True)
    assert '"a.memo","Heating","We like heat pumps."' in done.stdout


def test_plain_text_imports_no_parser(python, save):
    script = "import sys; from spacy_keygames.cli.main import main; assert not main(); print(*sys.modules)"
    imported = set(python("-c", script, "extract", save("a.txt", "heat pump")).stdout.split())
    parsers = "trafilatura lxml markdown_it docutils docx pypdf openpyxl xlrd pyarrow webvtt"
    assert "spacy_keygames.files.readers.text" in imported and not imported & set(parsers.split())


def test_a_missing_extra_is_named_with_its_command(python, save):
    script = (
        "import sys; sys.modules['docx'] = None; from spacy_keygames.cli.main import main; main()"
    )
    done = python("-c", script, "extract", save("a.docx", saved_as("docx", Article("A", ["b"]))))
    assert (
        "a.docx: This needs docx. Install it with: pip install 'spacy-keygames[word]'"
        in done.stderr
    )


@pytest.mark.parametrize(
    ("name", "front_matter", "date"),
    [
        ("2016-03-01-title.md", "title: A post", datetime.date(2016, 3, 1)),
        ("2016-03-01-title.md", "date:", datetime.date(2016, 3, 1)),
        ("2016-3-1-title/index.md", "title: A post", datetime.date(2016, 3, 1)),
        ("2016-03-01.txt", "title: A post", datetime.date(2016, 3, 1)),
        ("2016-03-01-title.md", "date: 2017-05-04", datetime.date(2017, 5, 4)),
        ("2016-13-01-title.md", "title: A post", None),
        ("2016-03-01-export/title.md", "title: A post", None),
    ],
)
def test_a_file_with_no_date_has_that_of_its_name(save, name, front_matter, date):
    (document,) = read(save(name, f"---\n{front_matter}\n---\nHeat pumps sell well."))
    assert document.fields.get("date") == date
