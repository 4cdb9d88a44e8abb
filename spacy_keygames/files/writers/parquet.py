"""Writes Parquet. A column keeps its type, and one whose values differ in type becomes text."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from spacy_keygames.util.extras import import_extra

from .results import KEYPHRASES, LABEL, Layout, TableRow
from .spool import Spool, spooled
from .values import as_text

_SURROGATE = re.compile("[\ud800-\udfff]")


def write_parquet(parcels: Iterable[list[Any]], file: IO[bytes], _: Layout) -> list[str]:
    arrow = import_extra("pyarrow", "parquet")
    parquet = import_extra("pyarrow.parquet", "parquet")
    with spooled(parcels) as spool:
        types = _types(arrow, spool)
        schema = arrow.schema(zip(map(_storable, spool.columns.names()), types, strict=True))
        with parquet.ParquetWriter(file, schema) as writer:
            for rows in spool.parcels():
                columns = zip(_columns(spool, rows), types, strict=True)
                arrays = [_array(arrow, values, type) for values, type in columns]
                writer.write_table(arrow.Table.from_arrays(arrays, schema=schema))
    return []


def _columns(spool: Spool, rows: list[TableRow]) -> Iterator[tuple[Any, ...]]:
    return zip(*map(spool.columns.cells, rows), strict=True)


def _types(arrow: Any, spool: Spool) -> list[Any]:
    own, added = spool.columns.own, spool.columns.added
    types = [arrow.null()] * (len(own) + len(added))
    has_labels = False
    for rows in spool.parcels():
        # The rows of one Parquet file share one mapping of their types.
        declared = {id(row.formats): row.formats or {} for row in rows}.values()
        for index, (name, values) in enumerate(
            zip([*own, *added], _columns(spool, rows), strict=True)
        ):
            if index >= len(own) and name == KEYPHRASES:
                has_labels |= any(LABEL in phrases[0] for phrases in values if phrases)
                types[index] = _phrases_type(arrow, has_labels)
                continue
            found = [formats.get(name) for formats in declared]
            if index >= len(own) or not all(isinstance(each, arrow.DataType) for each in found):
                found = [_inferred(arrow, values)]
            types[index] = _common(arrow, [types[index], *found])
    return [arrow.string() if type == arrow.null() else type for type in types]


def _phrases_type(arrow: Any, has_labels: bool) -> Any:
    offsets = arrow.list_(arrow.list_(arrow.int64()))
    fields = {"text": arrow.string(), "score": arrow.float64(), "key": arrow.string()}
    label = {LABEL: arrow.string()} if has_labels else {}
    return arrow.list_(arrow.struct(fields | {"offsets": offsets} | label))


def _inferred(arrow: Any, values: tuple[Any, ...]) -> Any:
    """Arrow would also make dates of a mixture of dates and times, and numbers of truth values."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {datetime.date, datetime.datetime}:
        return arrow.timestamp("us")
    if len(kinds) > 1 and kinds != {int, float}:
        return arrow.string()
    try:
        found = arrow.array(values).type
    except (arrow.ArrowException, OverflowError, UnicodeError):
        return arrow.string()
    # Parquet has no form for an object with no fields.
    return arrow.string() if "struct<>" in str(found) else found


def _common(arrow: Any, types: list[Any]) -> Any:
    if set(types) == {arrow.date32(), arrow.timestamp("us")}:
        return arrow.timestamp("us")
    schemas = [arrow.schema({"": type}) for type in dict.fromkeys(types)]
    try:
        return arrow.unify_schemas(schemas, promote_options="permissive").types[0]
    except arrow.ArrowException:
        return arrow.string()


def _array(arrow: Any, values: Iterable[Any], column_type: Any) -> Any:
    if column_type == arrow.string():
        values = [None if value is None else _storable(as_text(value)) for value in values]
    elif arrow.types.is_timestamp(column_type):
        values = [
            _at_midnight(value) if type(value) is datetime.date else value for value in values
        ]
    return arrow.array(values, column_type)


def _at_midnight(day: datetime.date) -> datetime.datetime:
    return datetime.datetime.combine(day, datetime.time())


def _storable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
