"""The rebuild's sources, from a mirror and from a local server that is laid out as GitHub is."""

import http.server
import io
import json
import random
import tarfile
import threading
import tracemalloc
import zipfile
from dataclasses import replace
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest

from spacy_keygames.evaluation.sources import SourceError, digest, fetch
from spacy_keygames.files.labelled import read_labelled

PAGES, SOURCES = "Preprocessing/Pages", "not-to-release/sources"
ARTICLES = {f"{number:02}": {"articleBody": "Café"} for number in range(70)}
FIRST_ARTICLES = dict(list(ARTICLES.items())[:60])
TREEBANK = {
    "en_ewt-ud-dev.conllu": b"# newdoc id = email-a-1_b\n",
    "en_ewt-ud-test.conllu": b"# newdoc id = reviews-2\n",
    f"{SOURCES}/reviews/1.xml.conllu": b"train",
}
# For each pin: the mirror's files, what else the repository has, and what is read from either.
CASES = {
    "COFFEE": (
        {"Posts.xml": b"coffee", "data/ai.stackexchange.com/Posts.xml": b"ai"},
        {},
        {"Posts.xml": b"coffee"},
    ),
    "BLOG": (
        {"content/posts/a.md": b"a"},
        {"content/posts/drafts/b.md": b"b", "old/content/posts/c.md": b"c"},
        {"content/posts/a.md": b"a"},
    ),
    "WEB": (
        {"ground-truth.json": json.dumps(FIRST_ARTICLES, indent=4, ensure_ascii=False).encode()},
        {"ground-truth.json": json.dumps(dict(reversed(ARTICLES.items()))).encode()},
        {"ground-truth.json": json.dumps(FIRST_ARTICLES).encode()},
    ),
    "PAPYRUS_PAGES": (
        {f"{PAGES}/{number}.html": b"<head></head>body" for number in (7025, 26508)},
        {f"{PAGES}/{number}.html": b"<head></head>body" for number in (8, 703, 7026)},
        {f"{PAGES}/{number}.html": b"<head>" for number in (7025, 26508)},
    ),
    "EWT_DOCUMENTS": (
        TREEBANK,
        {f"{SOURCES}/{name}.xml.conllu": b"held out" for name in ("email/a-1_b", "reviews/2")},
        {f"UD_English-EWT/{SOURCES}/reviews/1.xml.conllu": b"train"},
    ),
}


@pytest.fixture
def rebuild(root, monkeypatch):
    monkeypatch.syspath_prepend(root)
    names = ("catalogue", "excerpts", "labels", "pins")
    return SimpleNamespace(**{name: import_module(f"rebuild.corpora.{name}") for name in names})


@pytest.fixture
def site(rebuild, tmp_path, monkeypatch):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *arguments):
            served.requests.append(self.path)

    folder = tmp_path / "site"
    with http.server.HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as served:
        served.folder, served.requests = folder, []
        served.url = f"http://127.0.0.1:{served.server_port}"
        monkeypatch.setattr(rebuild.excerpts, "GITHUB", f"{served.url}/github")
        monkeypatch.setattr(rebuild.excerpts, "RAW", f"{served.url}/raw")
        threading.Thread(target=served.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield served
        served.shutdown()


def made_room_for(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def publish(site, source, files):
    whole = site.folder / f"github/{source.repository}/archive/{source.commit}.zip"
    with zipfile.ZipFile(made_room_for(whole), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{source.repository.split('/')[1]}-{source.commit}/{name}", content)
            raw = site.folder / "raw" / source.repository / source.commit / name
            made_room_for(raw).write_bytes(content)


def mirror(site, source, files):
    path = made_room_for(site.folder / "mirror" / source.archive)
    with tarfile.open(path, "w:xz", preset=0) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(source.prefix + name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


@pytest.mark.parametrize("pin", CASES)
def test_one_digest_holds_for_github_and_the_mirror(rebuild, site, tmp_path, pin):
    mirrored, others, expected = CASES[pin]
    source = replace(getattr(rebuild.pins, pin), digest=digest(expected))
    publish(site, source, mirrored | others)
    mirror(site, source, mirrored)
    for number, origin in enumerate(("", f"{site.url}/mirror", str(site.folder / "mirror"))):
        cache = tmp_path / str(number)
        assert fetch(source, cache, origin) == fetch(source, cache, origin) == expected
        assert [path.name for path in cache.iterdir()] == [source.name]
    assert len(site.requests) == 2


def test_repositories_in_one_archive_stay_apart(rebuild, site, tmp_path):
    files = {f"{source.prefix}_posts/a.md": source.commit.encode() for source in rebuild.pins.ICML}
    mirror(site, replace(rebuild.pins.ICML[0], prefix=""), files)
    for pinned, (name, content) in zip(rebuild.pins.ICML, files.items(), strict=True):
        source = replace(pinned, digest=digest({name: content}))
        publish(site, source, {"_posts/a.md": content})
        assert fetch(source, tmp_path / "a") == {name: content}
        assert fetch(source, tmp_path / "b", f"{site.url}/mirror") == {name: content}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("missing", "could not be fetched"),
        ("cut", "cut short or damaged"),
        ("garbled", "cut short or damaged"),
        ("no JSON", "cut short or damaged"),
        ("altered", "its content differs"),
    ],
)
def test_a_bad_mirror_is_named_and_leaves_nothing(rebuild, site, tmp_path, fault, message):
    source = rebuild.pins.WEB
    content = b"{" if fault == "no JSON" else b"{}"
    files = {"html/a.gz": random.Random(0).randbytes(200_000), "ground-truth.json": content}
    path = mirror(site, source, files)
    data = path.read_bytes()
    if fault == "missing":
        path.unlink()
    elif fault in ("cut", "garbled"):
        path.write_bytes(data[:100_000] + (b"\x55" * 100_000 if fault == "garbled" else b""))
    with pytest.raises(SourceError, match=rf"^[\w./-]+: {message}"):
        fetch(source, tmp_path / "cache", str(site.folder / "mirror"))
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.parametrize("mirrored", [False, True], ids=["github", "mirror"])
def test_only_the_heads_of_pages_are_held(rebuild, site, tmp_path, mirrored):
    pages = {
        f"{PAGES}/{number}.html": b"<head></head>" + bytes(300_000) for number in range(10, 70)
    }
    source = replace(rebuild.pins.PAPYRUS_PAGES, digest=digest(dict.fromkeys(pages, b"<head>")))
    (mirror if mirrored else publish)(site, source, pages)
    tracemalloc.start()
    try:
        fetch(source, tmp_path / "cache", f"{site.url}/mirror" if mirrored else "")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000


def test_the_split_of_an_id_never_changes(rebuild):
    queries = "text\n" + "Where is my card?\n" * 10
    splits = rebuild.catalogue.TRAINING_CORPORA["banking"].read({"train.csv": queries.encode()})
    ids = {split: "".join(document.id for document in splits[split]) for split in splits}
    assert ids == {"train": "0124579", "dev": "", "test": "368"}


def test_a_passage_takes_the_split_of_its_document(rebuild, jsonl, tmp_path, monkeypatch):
    monkeypatch.setattr(rebuild.labels, "LABELS", tmp_path)
    jsonl("written.jsonl", [{"id": "own", "text": "«Tea»"}])
    jsonl("marked.jsonl", [{"corpus": "a", "id": "1", "start": 4, "end": 14, "marks": [[0, 4]]}])
    corpora = {"a": {"test": [SimpleNamespace(id="1", text="Our card broke. Help!")]}}
    splits = rebuild.labels.MODEL_LABELLED["marked"](corpora.get)
    assert [(doc.id, doc.text) for doc in splits["test"]] == [("a/1/4-14", "«card» broke")]
    assert [doc.text for doc in splits["dev"]] == ["«Tea»"]


def test_only_what_is_named_is_prepared(python, root, tmp_path):
    for name in ("rebuild", "labels"):
        (tmp_path / name).symlink_to(root / name)
    python("-m", "rebuild.corpora", "everyday", "--mirror", tmp_path)
    assert [path.name for path in (tmp_path / "corpus").iterdir()] == ["everyday"]
    assert len(read_labelled(tmp_path / "corpus/everyday/dev.jsonl")) == 40
