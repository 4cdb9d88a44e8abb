"""The Markdown cells of a Jupyter notebook, without its code and outputs."""

import json
from collections.abc import Iterator
from typing import Any

from spacy_keygames.files.limits import check_json
from spacy_keygames.files.prose import Block, Prose, prose_of
from spacy_keygames.files.source import Source
from spacy_keygames.registry import readers

from .front_matter import split_front_matter
from .markdown import markdown_blocks


@readers.register("ipynb")
def read_notebook(source: Source) -> Iterator[Prose]:
    spelling = source.text()
    check_json(spelling)
    notebook = json.loads(spelling, strict=False)
    # Version 3 of the format has worksheets, and a kind of cell for headings.
    sheets = notebook.get("worksheets", [notebook])
    cells = [
        (cell["cell_type"], cell.get("source", "")) for each in sheets for cell in each["cells"]
    ]
    fields: dict[str, Any] = {}
    blocks = []
    for index, (kind, lines) in enumerate(cells):
        text = "".join(lines)
        if index == 0 and kind != "code":
            fields, text = split_front_matter(text)
        if kind == "heading":
            blocks.append(Block(text, is_heading=True))
        elif kind == "markdown":
            blocks += markdown_blocks(text)
    title = fields.get("title") or notebook.get("metadata", {}).get("title") or ""
    yield prose_of(blocks, str(title), fields)
