import http.server
import io
import random
import string
import threading
import time
import tracemalloc
import zipfile
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from spacy_keygames.evaluation.sources import SOURCES, SourceError, digest, fetch
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.overlap import OverlapIndex, near_copies

FILES = {"docsutf8/1.txt": b"Heat pumps. " * 50, "keys/1.key": b"heat pump\n"}
IN_ONE_ARCHIVE = ("Krapivin2009", "Schutz2008", "fao780", "cacic")


def archive(files, folder="kdd"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        for name, content in files.items():
            packed.writestr(f"{folder}/{name}", content)
    return data.getvalue()


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            self.send_response(200 if served.body else 404)
            self.send_header("Content-Length", str(len(served.body) + served.withheld))
            self.end_headers()
            self.wfile.write(served.body)

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.body, served.withheld, served.requests = archive(FILES), 0, []
        served.url = f"http://127.0.0.1:{served.server_port}"
        served.source = replace(
            SOURCES["kdd.zip"], url=f"{served.url}/kdd.zip", digest=digest(FILES)
        )
        threading.Thread(target=served.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield served
        served.shutdown()


def test_a_download_is_verified_by_content_and_reused(server, tmp_path):
    server.body = archive(FILES | {"README": b"ignored"}, folder="packed/another/way")
    assert fetch(server.source, tmp_path) == fetch(server.source, tmp_path) == FILES
    assert server.requests == ["/kdd.zip"]


@pytest.mark.parametrize(
    ("body", "withheld"),
    [(b"", 0), (archive(FILES)[:300], 500), (archive(FILES | {"keys/1.key": b"other"}), 0)],
    ids=["missing", "cut", "altered"],
)
def test_a_bad_download_is_named_and_a_rerun_recovers(server, tmp_path, body, withheld):
    server.body, server.withheld = body, withheld
    with pytest.raises(SourceError, match=r"^kdd\.zip: "):
        fetch(server.source, tmp_path)
    assert list(tmp_path.iterdir()) == []
    server.body, server.withheld = archive(FILES), 0
    assert fetch(server.source, tmp_path) == FILES


def test_a_damaged_copy_is_fetched_again(server, tmp_path):
    (tmp_path / "kdd.zip").write_bytes(b"damaged")
    assert fetch(server.source, tmp_path, mirror=server.url) == FILES


def files_of(name):
    return FILES | {"keys/1.key": name.encode()}


def repository(changes=()):
    """GitHub's archive of a repository, in which every data set uses the same file names."""
    files = {
        f"datasets/{name}/{path}": content
        for name in (*IN_ONE_ARCHIVE, "fao30", "cacic2")
        for path, content in files_of(name).items()
    }
    return archive(files | dict(changes), folder="rakun-5af36722dd248efc4ac93be6d8a510a172983364")


@pytest.fixture
def together(server, monkeypatch):
    """The sources that share an archive, pinned to a small one on the local server."""
    server.body = repository()
    for name in IN_ONE_ARCHIVE:
        source = SOURCES[f"{name}.zip"]
        url = server.url + urlsplit(source.url).path
        monkeypatch.setitem(
            SOURCES, source.name, replace(source, url=url, digest=digest(files_of(name)))
        )
    return {name: SOURCES[f"{name}.zip"] for name in IN_ONE_ARCHIVE}


def test_one_download_serves_four_corpora_and_can_be_a_mirror(server, together, tmp_path):
    cache = tmp_path / "cache"
    for name, source in together.items():
        assert (
            fetch(source, cache) == fetch(source, tmp_path / "other", str(cache)) == files_of(name)
        )
    assert server.requests == ["/SkBlaz/rakun/archive/5af36722dd248efc4ac93be6d8a510a172983364.zip"]
    assert {path.name for path in cache.iterdir()} == {f"{name}.zip" for name in together}


def test_a_mirror_has_a_file_for_each_corpus(server, together, tmp_path):
    server.body = archive(files_of("cacic"), folder="cacic")
    assert fetch(together["cacic"], tmp_path, server.url) == files_of("cacic")
    assert server.requests == ["/cacic.zip"]


def test_an_altered_corpus_in_the_archive_fails_alone(server, together, tmp_path):
    server.body = repository({"datasets/cacic/keys/1.key": b"other"})
    assert fetch(together["fao780"], tmp_path) == files_of("fao780")
    with pytest.raises(SourceError, match=r"^cacic\.zip: its content differs"):
        fetch(together["cacic"], tmp_path)
    assert not (tmp_path / "cacic.zip").exists()


def test_a_cut_archive_leaves_nothing(server, together, tmp_path):
    server.body = server.body[:1000]
    with pytest.raises(SourceError, match=r"^cacic\.zip: cut short"):
        fetch(together["cacic"], tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["cacic", "kdd"])
def test_the_rest_of_an_archive_is_not_held_in_memory(server, together, tmp_path, name):
    unused = {"models/large.bin": bytes(20_000_000)}
    server.body = repository(unused) if name in together else archive(FILES | unused)
    tracemalloc.start()
    try:
        fetch(together.get(name, server.source), tmp_path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000


def test_the_workflow_stops_at_a_bad_download(server, python, root, tmp_path):
    (tmp_path / "project.yml").write_bytes((root / "project.yml").read_bytes())
    (tmp_path / "rebuild").symlink_to(root / "rebuild")
    done = python(
        "-m", "spacy", "project", "run", "all", ".", f"--vars.mirror={server.url}", check=False
    )
    assert done.returncode != 0
    assert "Hulth2003.tar.gz: cut short or damaged" in done.stdout + done.stderr


def test_overlap_finds_a_repeated_abstract(labelled):
    paper, other = (
        LabelledText(row["id"], row["text"], [])
        for row in sorted(labelled, key=lambda r: -len(r["text"]))[:2]
    )
    index = OverlapIndex([paper])
    assert index.first_overlap(replace(paper, text="A new title. " + paper.text[:500].upper())) == 0
    assert index.first_overlap(other) is None


def prose(seed, length):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(length))


def joined(*parts):
    return LabelledText("", "\n".join(parts), [])


NOTICE = prose("notice", 250)


def test_a_notice_that_several_documents_hold_is_no_overlap():
    index = OverlapIndex(joined(NOTICE, prose(seed, 80)) for seed in range(3))
    assert index.first_overlap(joined(NOTICE, prose("new", 80))) is None
    assert index.first_overlap(joined(NOTICE, prose(1, 40), prose("new", 40))) == 1
    assert index.first_overlap(joined(prose(2, 80))) == 2


def test_a_preface_that_fills_the_opening_is_no_overlap():
    preface = prose("preface", 450)
    first, second = (joined(preface, prose(seed, 3000)) for seed in range(2))
    revised = joined(first.text, "The end.")
    assert OverlapIndex([first]).first_overlap(second) is None
    assert near_copies([first, second, revised]) == [[first, revised], [second]]


@pytest.mark.parametrize("times", [1, 200])
@pytest.mark.parametrize("text", ["Love it", prose("short", 7), NOTICE], ids=len)
def test_a_copy_is_found_even_if_it_is_short_common_or_all_boilerplate(text, times):
    others = [joined(text, prose(seed, 80)) for seed in range(5)]
    index = OverlapIndex([*others, *[joined(text)] * times])
    assert index.first_overlap(joined(text.upper() + "!")) == len(others)
    assert index.first_overlap(joined("Hate it")) is None


@pytest.mark.parametrize("order", [1, -1])
def test_copies_and_excerpts_do_not_make_a_text_boilerplate(order):
    versions = [joined(prose("story", length)) for length in (60, 100, 200, 300, 300)]
    index = OverlapIndex(versions[::order])
    assert index.first_overlap(joined(prose("story", 50), prose("new", 50))) is not None


@pytest.mark.parametrize("own_words", [0, 1, 40], ids=["copies", "near copies", "one notice"])
def test_overlap_takes_linear_time(own_words):
    def seconds(count):
        documents = [joined(prose("notice", 40), prose(n, own_words)) for n in range(count)]
        start = time.process_time()
        assert None not in map(OverlapIndex(documents).first_overlap, documents)
        return time.process_time() - start

    assert seconds(2400) < 24 * seconds(300)
