"""Where the benchmark corpora come from, and how a copy is fetched and verified."""

import hashlib
import io
import re
import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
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
_RAKUN = "https://github.com/SkBlaz/rakun/archive/5af36722dd248efc4ac93be6d8a510a172983364.zip"
_DOCUMENTS_AND_KEYS = r"/((?:docsutf8|keys)/[^/.][^/]*\.(?:txt|key))$"


class SourceError(ValueError):
    """A corpus file is missing, cut short or altered."""


@dataclass(frozen=True)
class Source:
    """One file, as a mirror or the cache has it. `members` captures each name in it that we use."""

    name: str
    url: str
    members: str
    digest: str
    # Set if `url` is a repository's archive that holds several sources, each in its own folder.
    folder: str = ""


def _liaad(name: str, digest: str) -> Source:
    return Source(name, f"{_LIAAD}/datasets/{name}", _DOCUMENTS_AND_KEYS, digest)


def _rakun(name: str, digest: str) -> Source:
    return Source(name, _RAKUN, _DOCUMENTS_AND_KEYS, digest, f"datasets/{Path(name).stem}/")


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
        _rakun("Krapivin2009.zip", "4c92e8d05bc7fb8fdf4dbbf6f9f0c2af"),
        _liaad("kdd.zip", "c64bf32c72d08a018a567a143591c3a9"),
        _liaad("www.zip", "75fd0299e26698b230dbecd446db9ea6"),
        _liaad("500N-KPCrowd-v1.1.zip", "1bd09fed89db7eb128784db2495d5577"),
        _rakun("Schutz2008.zip", "616824cedf441095cc7c8604b096245c"),
        _rakun("fao780.zip", "0731be56c53543a11be170994bf11a7d"),
        _liaad("WikiNews.zip", "54b2c27fce6507ffaee56bdb47fee1c0"),
        _rakun("cacic.zip", "31a213b1463549718f92b027ca2e9425"),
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
    with tempfile.TemporaryDirectory(".part", source.name, folder) as scratch:
        fetched = Path(scratch, source.name)
        if source.folder and not mirror:
            _download_together(source, Path(scratch))
        else:
            _download(source.name, _address(source, mirror), fetched)
        files = _verified(source, fetched)
        # The others from the same archive are verified when they are asked for.
        for each in list(Path(scratch).iterdir()):
            if not (folder / each.name).exists():
                each.replace(folder / each.name)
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


def _download_together(source: Source, folder: Path) -> None:
    """Cuts one download into a file for each source in it, the same files that a mirror has."""
    download = folder / "repository.zip"
    _download(source.name, source.url, download)
    with _naming_damage(source), zipfile.ZipFile(download) as archive:
        for each in SOURCES.values():
            if each.url == source.url:
                _copy_folder(archive, each.folder, folder / each.name)
    download.unlink()


def _copy_folder(archive: zipfile.ZipFile, folder: str, target: Path) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in archive.namelist():
            # GitHub puts the whole repository in one top folder.
            in_repository = name.partition("/")[2]
            if in_repository.startswith(folder):
                copy.writestr(in_repository, archive.read(name))


def _read_members(source: Source, path: Path) -> dict[str, bytes]:
    """Only the files that we use are read, since an archive may hold a whole repository."""
    used = re.compile(source.members).search
    if source.name.endswith(".zip"):
        with zipfile.ZipFile(path) as zipped:
            return {
                match[1]: zipped.read(name) for name in zipped.namelist() if (match := used(name))
            }
    if source.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive:
            return {
                match[1]: file.read()
                for member in archive
                if (match := used(member.name)) and (file := archive.extractfile(member))
            }
    return {source.name: path.read_bytes()}


@contextmanager
def _naming_damage(source: Source) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError) as error:
        raise SourceError(f"{source.name}: cut short or damaged ({error})") from error


def _verified(source: Source, path: Path) -> dict[str, bytes]:
    with _naming_damage(source):
        files = _read_members(source, path)
    if digest(files) != source.digest:
        raise SourceError(f"{source.name}: its content differs from the pinned version")
    return files
