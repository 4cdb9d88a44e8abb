"""A source that is some files of a GitHub repository, or the same files in a mirror's archive."""

import lzma
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from spacy_keygames.evaluation.sources import (
    GITHUB,
    RAW,
    Files,
    download,
    in_mirror,
    naming_damage,
    read_members,
)

Members = Iterable[tuple[str, bytes]]
Cut = Callable[[Members], Members]


@dataclass(frozen=True)
class Excerpt:
    """Its files are named as in the mirror's archive, which other sources may share.

    To pin a new one, leave its digest empty: the error gives the right one.
    """

    archive: str
    repository: str
    commit: str
    # In the repository. A * stands for any part of one name.
    paths: Sequence[str]
    digest: str
    # What the archive has in front of each path.
    prefix: str = ""
    # Keeps what is used, before the digest is taken. It must give the same from either origin.
    cut: Cut = iter

    @property
    def name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.digest[:8]}.zip"

    def save(self, target: Path, mirror: str) -> None:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            folder = Path(scratch)
            members = self._from_mirror(folder, mirror) if mirror else self._from_github(folder)
            with (
                # A cut that parses a file fails with a ValueError if that is damaged.
                naming_damage(self.archive if mirror else self.name, lzma.LZMAError, ValueError),
                zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy,
            ):
                for name, content in self.cut(members):
                    copy.writestr(name, content)

    def read(self, path: Path) -> Files:
        return dict(read_members(path, re.compile("(.+)").match))

    def _pattern(self) -> str:
        return "|".join(re.escape(path).replace(r"\*", "[^/]+") for path in self.paths)

    def _from_mirror(self, folder: Path, mirror: str) -> Members:
        path = folder / Path(self.archive).name
        download(self.archive, in_mirror(mirror, self.archive), path)
        used = re.compile(f"({re.escape(self.prefix)}(?:{self._pattern()}))")
        return read_members(path, used.fullmatch)

    def _from_github(self, folder: Path) -> Members:
        # GitHub lists no folder without its API, so a pattern takes the whole repository.
        if any("*" in path for path in self.paths):
            whole = folder / "repository.zip"
            download(self.name, f"{GITHUB}/{self.repository}/archive/{self.commit}.zip", whole)
            members = read_members(whole, re.compile(f"[^/]+/({self._pattern()})").fullmatch)
        else:
            copies = {path: folder / str(number) for number, path in enumerate(self.paths)}
            for path, copy in copies.items():
                download(self.name, f"{RAW}/{self.repository}/{self.commit}/{quote(path)}", copy)
            members = ((path, copy.read_bytes()) for path, copy in copies.items())
        return ((self.prefix + path, content) for path, content in members)
