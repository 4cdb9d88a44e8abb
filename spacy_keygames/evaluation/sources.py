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
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Protocol

from tqdm import tqdm

Files = dict[str, bytes]

GITHUB = "https://github.com"
RAW = "https://raw.githubusercontent.com"
_KIM = f"{RAW}/snkim/AutomaticKeyphraseExtraction/cd662646e4f1f6a2f6957a5aee6885cb2a74afb9"
_BOUDIN = f"{RAW}/boudinfl/duc-2001-pre/50d432bc3e02e65500fe0ff78a1025e39a43c9a7"
_LIAAD = f"{RAW}/LIAAD/KeywordExtractor-Datasets/8cd1e18ab750143e2075457ef5e0481754e3e966"
_BASALDELLA = (
    f"{GITHUB}/basaldella/deepkeyphraseextraction/archive/"
    "90b0d9412417fb49dc5d42898c6a0e930809ddc6.zip"
)
_RAKUN = f"{GITHUB}/SkBlaz/rakun/archive/5af36722dd248efc4ac93be6d8a510a172983364.zip"
_DOCUMENTS_AND_KEYS = r"/((?:docsutf8|keys)/[^/.][^/]*\.(?:txt|key))$"


class SourceError(ValueError):
    """A corpus file is missing, cut short or altered."""


class Pinned(Protocol):
    """What `fetch` needs to know of a source."""

    @property
    def name(self) -> str:
        """Of its file in the cache."""

    @property
    def digest(self) -> str:
        """Of what `read` must return."""

    def save(self, target: Path, mirror: str) -> None:
        """Downloads the file. Any others that it leaves beside `target` are cached too."""

    def read(self, path: Path) -> Files: ...


@dataclass(frozen=True)
class Source:
    """One file, as a mirror or the cache has it. `members` captures each name in it that we use."""

    name: str
    url: str
    members: str
    digest: str
    # Set if `url` is a repository's archive that holds several sources, each in its own folder.
    folder: str = ""

    def save(self, target: Path, mirror: str) -> None:
        if self.folder and not mirror:
            _download_together(self, target.parent)
        else:
            download(self.name, in_mirror(mirror, self.name) if mirror else self.url, target)

    def read(self, path: Path) -> Files:
        if not self.name.endswith((".zip", ".tar.gz")):
            return {self.name: path.read_bytes()}
        return dict(read_members(path, re.compile(self.members).search))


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


def fetch(source: Pinned, folder: Path, mirror: str = "") -> Files:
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
        source.save(fetched, mirror)
        files = _verified(source, fetched)
        # The others from the same archive are verified when they are asked for.
        for each in list(Path(scratch).iterdir()):
            if not (folder / each.name).exists():
                each.replace(folder / each.name)
    return files


def unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def digest(files: Files) -> str:
    """A checksum of the content alone, since archives of the same files can differ."""
    total = hashlib.blake2b(digest_size=16)
    for name in sorted(files):
        total.update(name.encode() + hashlib.sha256(files[name]).digest())
    return total.hexdigest()


def in_mirror(mirror: str, name: str) -> str:
    base = mirror.rstrip("/") if "://" in mirror else Path(mirror).resolve().as_uri()
    return f"{base}/{name}"


def download(name: str, url: str, target: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=60) as response, target.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            with tqdm.wrapattr(file, "write", total=size, desc=name, disable=None) as counted:
                shutil.copyfileobj(response, counted)
    except (OSError, HTTPException) as error:
        raise SourceError(f"{name}: could not be fetched from {url} ({error})") from error


def _download_together(source: Source, folder: Path) -> None:
    """Cuts one download into a file for each source in it, the same files that a mirror has."""
    repository = folder / "repository.zip"
    download(source.name, source.url, repository)
    with naming_damage(source.name), zipfile.ZipFile(repository) as archive:
        for each in SOURCES.values():
            if each.url == source.url:
                _copy_folder(archive, each.folder, folder / each.name)
    repository.unlink()


def _copy_folder(archive: zipfile.ZipFile, folder: str, target: Path) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in archive.namelist():
            # GitHub puts the whole repository in one top folder.
            in_repository = name.partition("/")[2]
            if in_repository.startswith(folder):
                copy.writestr(in_repository, archive.read(name))


def read_members(
    path: Path, used: Callable[[str], re.Match[str] | None]
) -> Iterator[tuple[str, bytes]]:
    """The files of a zip or tar archive that match, each named by its match's first group.

    They come one at a time, and no others are read, since an archive may hold a whole repository.
    """
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as zipped:
            for name in zipped.namelist():
                if match := used(name):
                    yield match[1], zipped.read(name)
    else:
        with tarfile.open(path) as archive:
            for member in archive:
                if (match := used(member.name)) and (file := archive.extractfile(member)):
                    yield match[1], file.read()


@contextmanager
def naming_damage(name: str, *others: type[Exception]) -> Iterator[None]:
    damage: tuple[type[Exception], ...]
    damage = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, *others)
    try:
        yield
    except damage as error:
        raise SourceError(f"{name}: cut short or damaged ({error})") from error


def _verified(source: Pinned, path: Path) -> Files:
    with naming_damage(source.name):
        files = source.read(path)
    if (found := digest(files)) != source.digest:
        raise SourceError(
            f"{source.name}: its content differs from the pinned version (its digest is {found})"
        )
    return files
