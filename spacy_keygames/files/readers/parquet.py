"""Parquet: a document a row, a few rows at a time."""

from collections.abc import Iterator
from typing import Any

from spacy_keygames.files.limits import LARGEST_EXPANSION, MEGABYTE, check_ratio
from spacy_keygames.files.rows import Row
from spacy_keygames.files.source import Source
from spacy_keygames.files.tables import Header, find_header, no_such_column
from spacy_keygames.registry import readers
from spacy_keygames.util.extras import import_extra

_MOST_ROWS_AT_A_TIME = 64
_MOST_BYTES_AT_A_TIME = 128 * MEGABYTE
_BUFFER = 1 << 20


@readers.register("parquet")
def read_parquet(source: Source) -> Iterator[Row]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    with source.file() as file:
        table = parquet.ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False)
        groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
        size = file.seek(0, 2)
        check_ratio(sum(group.total_byte_size for group in groups), size)
        schema = table.schema_arrow
        if find_header([schema.names], source.columns) is None:
            raise no_such_column([schema.names], source.columns[0])
        header = Header(schema.names, source.columns)
        types = dict(zip(header.names, schema.types, strict=False))
        for number, values in enumerate(_values(table, size), 1):
            yield header.row(number, values, missing=None)._replace(formats=types)


def _values(table: Any, file_size: int) -> Iterator[tuple[Any, ...]]:
    """A repeated text is stored once, so every row may be as large as all of its group."""
    expanded = 0
    # A reader of all the groups keeps what it has read of each.
    for group in range(table.num_row_groups):
        fitting = _MOST_BYTES_AT_A_TIME // (table.metadata.row_group(group).total_byte_size or 1)
        rows = min(max(fitting, 1), _MOST_ROWS_AT_A_TIME)
        for batch in table.iter_batches(rows, [group], use_threads=False):
            expanded += batch.get_total_buffer_size()
            check_ratio(expanded, file_size, always_allowed=LARGEST_EXPANSION)
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
