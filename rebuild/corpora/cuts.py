"""Cuts a source down to the part that is used, where a mirror has less than the repository."""

import json
import re
from pathlib import PurePosixPath

from .excerpts import Members
from .theses import head

# The last of the first 23,206 names, in string order.
LAST_PAPYRUS_PAGE = "7025.html"
WEB_PAGES = 60


def first_heads(pages: Members) -> Members:
    for name, page in pages:
        if PurePosixPath(name).name <= LAST_PAPYRUS_PAGE:
            yield name, head(page)


def first_articles(files: Members) -> Members:
    """Written anew, so that the file's layout does not count."""
    for name, content in files:
        first = dict(sorted(json.loads(content).items())[:WEB_PAGES])
        yield name, json.dumps(first, sort_keys=True).encode()


def training_documents(treebank: Members) -> Members:
    """The source documents that the treebank's dev and test files do not name."""
    files = dict(treebank)
    held_out = {
        f"{id}.xml.conllu"
        for name in files
        if name.endswith(("-ud-dev.conllu", "-ud-test.conllu"))
        for id in re.findall(r"(?m)^# newdoc id = \w+-(\S+)", files[name].decode())
    }
    for name, content in files.items():
        if name.endswith(".xml.conllu") and PurePosixPath(name).name not in held_out:
            yield name, content
