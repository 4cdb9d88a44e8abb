import http.server
import io
import threading
import zipfile
from dataclasses import replace

import pytest

from spacy_keygames.evaluation.sources import SOURCES, SourceError, digest, fetch
from spacy_keygames.scoring.labelled import LabelledText
from spacy_keygames.scoring.overlap import OverlapIndex

FILES = {"docsutf8/1.txt": b"Heat pumps. " * 50, "keys/1.key": b"heat pump\n"}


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
            served.requests += 1
            self.send_response(200 if served.body else 404)
            self.send_header("Content-Length", str(len(served.body) + served.withheld))
            self.end_headers()
            self.wfile.write(served.body)

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.body, served.withheld, served.requests = archive(FILES), 0, 0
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
    assert server.requests == 1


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
    assert index.overlaps(replace(paper, text="A new title. " + paper.text[:500].upper()))
    assert not index.overlaps(other)
