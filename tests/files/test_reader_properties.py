"""What holds for the readers on any table, and on any bytes."""

import csv
import io
import json

from hypothesis import example, given
from hypothesis import strategies as st

from benchmarks.samples import ARTICLES, TABLES, Article, saved_as
from spacy_keygames.files.documents import Document
from spacy_keygames.files.labelled import read_labelled
from spacy_keygames.files.lists import read_list
from spacy_keygames.files.readers.json_rows import _items

PIECES = [
    *",;|\t\"' []{}\\",
    "\n",
    "\r\n",
    ", ",
    "heat",
    "Pump",
    "text",
    "id",
    "7",
    "é",
    "泵",
    "\u2028",
]
cells = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
tables = st.lists(st.tuples(cells, cells), min_size=1, max_size=6).map(
    lambda rows: [(f"r{number}", *row) for number, row in enumerate([*rows, ("last", "")])]
)
values = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(cells, inner, max_size=3),
    max_leaves=5,
)


def fields_of(items):
    return [tuple(item.fields.values()) if isinstance(item, Document) else item for item in items]


@given(
    tables,
    st.permutations(range(3)),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_that_a_program_wrote_is_read_back(
    read, rows, order, separator, quoting, encoding
):
    table = [tuple(row[at] for at in order) for row in [("id", "text", "remark"), *rows]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(table)
    items = read("a.csv", text.getvalue().encode(encoding), keeps_fields=True)
    # A quoted cell whose lines look like rows is ambiguous, and a note then says how it was read.
    assert fields_of(items) == table[1:] or "its quote is closed only in line" in repr(items)


@given(tables, st.sampled_from(["jsonl", "xlsx", "parquet"]))
def test_any_typed_table_is_read_back(read, rows, extension):
    rows = [(id, f"a{text}a".replace("\r", ""), len(remark)) for id, text, remark in rows]
    data = TABLES[extension]([("id", "text", "stars"), *rows])
    assert fields_of(read(f"a.{extension}", data, keeps_fields=True)) == rows


@given(
    st.lists(st.dictionaries(cells, values, max_size=3), max_size=4),
    st.sampled_from([None, 1]),
    st.integers(1, 30),
)
def test_a_json_array_is_the_same_wherever_its_blocks_end(objects, indent, size):
    text = json.dumps(objects, indent=indent)
    blocks = (text[at : at + size] for at in range(0, len(text), size))
    assert [row.fields for row in _items(blocks)] == objects


@given(
    st.sampled_from([*ARTICLES, *TABLES]),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=8),
)
def test_a_damaged_file_gives_documents_or_is_named(read, extension, share, lost, added):
    data = saved_as(extension, Article("Pumps", ["Heat pumps work.", "Fans help."]))
    at = int(share * len(data))
    items = read(f"a.{extension}", data[:at] + added + data[at + lost :])
    assert items
    for item in items:
        name = item.id if isinstance(item, Document) else item.file
        assert name.startswith(f"a.{extension}")


FRAGMENTS = [
    piece.encode() for piece in (*PIECES, "term", "keyphrases", "```", "Total", "\0", "\r")
]


@given(st.lists(st.sampled_from([*FRAGMENTS, b"\xff"]), max_size=25).map(b"".join))
@example("  \u2028".encode())
@example(b"t\x01\x00erm\nft ier\nl")
@example(b"keyphrases,text\n{[1]},a\n")
def test_no_text_breaks_a_table_reader(read, save, data):
    for name in ("a.csv", "a.json"):
        problems = [item for item in read(name, data) if not isinstance(item, Document)]
        read_labelled(save(name, data), problems)
        assert not [problem for problem in problems if "cannot be read as" in problem.cause]
    try:
        assert all(read_list(save("a.csv", data)))
    except ValueError as error:
        assert "a.csv" in str(error)
