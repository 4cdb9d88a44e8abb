"""Where the benchmark corpora come from, and how a copy is fetched and verified."""

import hashlib
import io
import re
import shutil
import tarfile
import urllib.request
import zipfile
import zlib
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from tqdm import tqdm

_RAW = "https://raw.githubusercontent.com"
_KIM = f"{_RAW}/snkim/AutomaticKeyphraseExtraction/cd662646e4f1f6a2f6957a5aee6885cb2a74afb9"
_BOUDIN = f"{_RAW}/boudinfl/duc-2001-pre/50d432bc3e02e65500fe0ff78a1025e39a43c9a7"
_LIAAD = f"{_RAW}/LIAAD/KeywordExtractor-Datasets/8cd1e18ab750143e2075457ef5e0481754e3e966"
_BASALDELLA = (
    "https://github.com/basaldella/deepkeyphraseextraction/archive/"
    "90b0d9412417fb49dc5d42898c6a0e930809ddc6.zip"
)


class SourceError(ValueError):
    """A corpus file is missing, cut short or altered."""


@dataclass(frozen=True)
class Source:
    """One download. `members` captures the name of each file in it that we use."""

    name: str
    url: str
    members: str
    digest: str


def _liaad(name: str, digest: str) -> Source:
    members = r"/((?:docsutf8|keys)/[^/.][^/]*\.(?:txt|key))$"
    return Source(name, f"{_LIAAD}/datasets/{name}", members, digest)


SOURCES = {
    source.name: source
    for source in (
        Source(
            "Hulth2003.tar.gz",
            f"{_KIM}/Hulth2003.tar.gz",
            r"/(\w+\.zip)$",
            "be680613b11d5378b154b88115057eef",
        ),
        Source(
            "Semeval2010.zip",
            _BASALDELLA,
            r"Semeval2010/(\w+/[^/.]+\.(?:txt|combined\.stem)\.final)$",
            "b052ed906016fa2a65ed5db147f7987e",
        ),
        Source(
            "raw-txt.zip",
            f"{_BOUDIN}/src/raw-txt.zip",
            r"^txt/(\w[^/]*)$",
            "536094574432f13dde8e9fa3b39769cf",
        ),
        Source(
            "test.reader.json",
            f"{_BOUDIN}/references/test.reader.json",
            r"(.+)",
            "7b29eba6bd45cf062017899bee1c6995",
        ),
        _liaad("Krapivin2009.zip", "4c92e8d05bc7fb8fdf4dbbf6f9f0c2af"),
        _liaad("kdd.zip", "c64bf32c72d08a018a567a143591c3a9"),
        _liaad("www.zip", "75fd0299e26698b230dbecd446db9ea6"),
        _liaad("500N-KPCrowd-v1.1.zip", "1bd09fed89db7eb128784db2495d5577"),
        _liaad("Schutz2008.zip", "616824cedf441095cc7c8604b096245c"),
        _liaad("fao780.zip", "0731be56c53543a11be170994bf11a7d"),
        _liaad("WikiNews.zip", "54b2c27fce6507ffaee56bdb47fee1c0"),
        _liaad("cacic.zip", "31a213b1463549718f92b027ca2e9425"),
    )
}


def fetch(source: Source, folder: Path, mirror: str = "") -> dict[str, bytes]:
    """The verified files of a source, by name. A good copy in `folder` is reused.

    `mirror` is a local folder or a base URL to take the file from instead of GitHub.
    """
    path = folder / source.name
    if path.exists():
        try:
            return _verified(source, path)
        except SourceError:
            path.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    try:
        _download(source.name, _address(source, mirror), partial)
        files = _verified(source, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return files


def unzip(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def digest(files: dict[str, bytes]) -> str:
    """A checksum of the content alone, since archives of the same files can differ."""
    total = hashlib.blake2b(digest_size=16)
    for name in sorted(files):
        total.update(name.encode() + hashlib.sha256(files[name]).digest())
    return total.hexdigest()


def _address(source: Source, mirror: str) -> str:
    if not mirror:
        return source.url
    base = mirror.rstrip("/") if "://" in mirror else Path(mirror).resolve().as_uri()
    return f"{base}/{source.name}"


def _download(name: str, url: str, target: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=60) as response, target.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            with tqdm.wrapattr(file, "write", total=size, desc=name, disable=None) as counted:
                shutil.copyfileobj(response, counted)
    except (OSError, HTTPException) as error:
        raise SourceError(f"{name}: could not be fetched from {url} ({error})") from error


def _unpack(source: Source, data: bytes) -> dict[str, bytes]:
    if source.name.endswith(".zip"):
        files = unzip(data)
    elif source.name.endswith(".tar.gz"):
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            files = {m.name: file.read() for m in archive if (file := archive.extractfile(m))}
    else:
        files = {source.name: data}
    matches = ((re.search(source.members, name), content) for name, content in files.items())
    return {match[1]: content for match, content in matches if match}


def _verified(source: Source, path: Path) -> dict[str, bytes]:
    try:
        files = _unpack(source, path.read_bytes())
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError) as error:
        raise SourceError(f"{source.name}: cut short or damaged ({error})") from error
    if digest(files) != source.digest:
        raise SourceError(f"{source.name}: its content differs from the pinned version")
    return files
