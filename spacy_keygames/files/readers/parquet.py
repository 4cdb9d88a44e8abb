"""Parquet: a document a row, a few rows at a time."""

from collections.abc import Iterator
from typing import Any

from spacy_keygames.files.limits import check_ratio
from spacy_keygames.files.rows import Row
from spacy_keygames.files.source import Source
from spacy_keygames.files.tables import Header, find_header, no_such_column
from spacy_keygames.registry import readers
from spacy_keygames.util.extras import import_extra

# Few, since a small file can repeat one huge text in every row.
_ROWS_AT_A_TIME = 64
_BUFFER = 1 << 20


@readers.register("parquet")
def read_parquet(source: Source) -> Iterator[Row]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    with source.file() as file:
        table = parquet.ParquetFile(file, buffer_size=_BUFFER, pre_buffer=False)
        groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
        check_ratio(sum(group.total_byte_size for group in groups), file.seek(0, 2))
        schema = table.schema_arrow
        if find_header([schema.names], source.columns) is None:
            raise no_such_column([schema.names], source.columns[0])
        header = Header(schema.names, source.columns)
        types = dict(zip(header.names, schema.types, strict=False))
        for number, values in enumerate(_values(table), 1):
            yield header.row(number, values, missing=None)._replace(formats=types)


def _values(table: Any) -> Iterator[tuple[Any, ...]]:
    # A reader of all the groups keeps what it has read of each.
    for group in range(table.num_row_groups):
        for batch in table.iter_batches(_ROWS_AT_A_TIME, [group], use_threads=False):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
