"""Parquet files. Ours also carry the ARFF header, so that labels, types and the relation's name come back."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from arffkit.dataset.coding import codes_of, datetimes
from arffkit.dataset.columns import Column, dataset_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import Texts, retyped, texts_of
from arffkit.dataset.series import series_column
from arffkit.errors import DataError, counted, warn
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import opened
from arffkit.formats.tables import losses
from arffkit.formats.tables.assembly import distinct_names, is_row_index, relation_of
from arffkit.formats.tables.overrides import overridden
from arffkit.formats.tables.table import refuse_width

_KEY = b"arffkit"
#: The names under which pandas and Dask store an index that has none.
_UNNAMED_INDEX = re.compile(r"__index_level_\d+__|__null_dask_index__")
_UNITS_PER_DAY = {"s": 86_400, "ms": 86_400 * 10**3, "us": 86_400 * 10**6, "ns": 86_400 * 10**9}
#: The first day of the year 1 and the last day of 9999, counted from 1970.
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_896

MOST_ROWS, MOST_VALUES = 100_000_000, 500_000_000


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    try:
        data = _dataset(_table(source), source, keeps_index=like is not None)
    except MemoryError as error:
        raise DataError(
            f"{source} does not fit in the memory that is free. Save fewer rows or columns, or free more memory."
        ) from error
    return overridden(data, options, like)


def _table(source: str) -> pa.Table:
    try:
        with opened(source) as raw, pq.ParquetFile(raw) as file:
            _refuse_size(file.metadata.num_rows, file.metadata.num_columns, source)
            return file.read()
    except (DataError, MemoryError):  # Arrow's MemoryError is an ArrowException too
        raise
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{source} is empty, damaged or not a Parquet file ({error}). Save it again.") from error


def _refuse_size(rows: int, width: int, source: str) -> None:
    """Parquet packs so well that a tiny file can hold more values than memory does."""
    refuse_width(width, source)
    if rows > MOST_ROWS or rows * width > MOST_VALUES:
        raise DataError(
            f"{source} has {rows:,} rows of {counted(width, 'column')}, and the limit is {MOST_ROWS:,} rows or "
            f"{MOST_VALUES:,} values. Save a sample of the rows, or fewer columns."
        )


def _dataset(table: pa.Table, source: str, keeps_index: bool) -> Dataset:
    stored = _index_first(table, source, keeps_index)
    names = distinct_names([field.name for field, _ in stored], source)
    columns = (
        _column(field.with_name(name), cells, source) for name, (field, cells) in zip(names, stored, strict=True)
    )
    saved = _saved(table.schema)
    data = dataset_of(str(saved.get("relation", relation_of(source))), columns, (len(table), len(names)), source)
    return replace(data, description=str(saved.get("description", "")))


def _index_first(table: pa.Table, source: str, keeps_index: bool) -> list[tuple[pa.Field, pa.ChunkedArray]]:
    """The columns as the same frame's CSV has them. pandas stores an index last, where it would be the class."""
    index_names, index, others = _index_names(table.schema), _named_range(table), []
    for field, cells in zip(table.schema, table.columns, strict=True):
        if field.name in index_names:
            index.append((field.with_name(index_names[field.name]), cells))
        else:
            others.append((field, cells))
    if not others:
        raise DataError(f"{source} has no columns of data. Save it with at least one.")
    is_unnamed = index and not keeps_index and not index[0][0].name and pa.types.is_integer(index[0][0].type)
    if is_unnamed and is_row_index(_as_texts(index[0][1]), source):
        del index[0]
    return index + others


def _as_texts(cells: pa.ChunkedArray) -> Texts:
    encoded = cells.cast(pa.string()).fill_null("").dictionary_encode().combine_chunks()
    return Texts(encoded.dictionary.to_pylist(), encoded.indices.to_numpy())


def _index_names(schema: pa.Schema) -> dict[str, str]:
    """For each field that holds a level of the index, that level's name, which may be empty."""
    names = {name: name for name in schema.names if _UNNAMED_INDEX.fullmatch(name)}
    with suppress(ValueError, TypeError, LookupError):  # there may be no record by pandas, or a damaged one
        record = schema.pandas_metadata
        levels = [item for item in record["columns"] if item["field_name"] in record["index_columns"]]
        names |= {item["field_name"]: str(item["name"] or "") for item in levels}
    return {field: "" if _UNNAMED_INDEX.fullmatch(name) else name for field, name in names.items()}


def _named_range(table: pa.Table) -> list[tuple[pa.Field, pa.ChunkedArray]]:
    """The index, if it has a name and is a range. pandas records only the ends and the step of such an index."""
    with suppress(ValueError, TypeError, LookupError, OverflowError):
        (level,) = table.schema.pandas_metadata["index_columns"]
        ends = level["start"], level["stop"], level["step"]
        if level["name"] and len(range(*ends)) == len(table):
            return [(pa.field(str(level["name"]), pa.int64()), pa.chunked_array([np.arange(*ends, dtype=np.int64)]))]
    return []


def _saved(owner: Any) -> dict[str, Any]:
    """What our writer recorded about a field or the whole file."""
    with suppress(ValueError, TypeError):
        return dict(json.loads((owner.metadata or {}).get(_KEY, "{}")))
    return {}


def _column(field: pa.Field, cells: pa.ChunkedArray, source: str) -> Column:
    if pa.types.is_nested(field.type):
        raise DataError(f"{source}: column {field.name!r} has type {field.type}. Spread it over columns, or drop it.")
    saved = _saved(field)
    if getattr(field.type, "tz", None):  # times are stored in UTC, so the zone need not be known here
        cells = cells.cast(pa.timestamp(field.type.unit, "UTC"))
    if (pa.types.is_timestamp(field.type) or pa.types.is_date(field.type)) and "pattern" not in saved:
        _refuse_far_dates(field, cells, source)
    try:
        column = series_column(field.name, cells.to_pandas(integer_object_nulls=True))
    except (ValueError, OverflowError):  # a DataError is a ValueError
        column = series_column(field.name, _as_text(field, cells, source).to_pandas())
    if column.attribute.kind == "date" and "pattern" in saved:
        return column._replace(attribute=replace(column.attribute, date_format=str(saved["pattern"])))
    if column.attribute.kind not in ("string", "nominal") or saved.get("kind") == "string":
        return column
    if "labels" not in saved:
        return retyped(column, "nominal")
    return texts_of(column).starting_with(list(map(str, saved["labels"]))).column(field.name, "nominal")


def _refuse_far_dates(field: pa.Field, cells: pa.ChunkedArray, source: str) -> None:
    """Python's dates end with the year 9999. A later one usually means a wrong unit, or stands for "never"."""
    if pa.types.is_date(field.type):
        days = cells.cast(pa.date32()).cast(pa.int32()).to_numpy()
    else:
        days = cells.cast(pa.int64()).to_numpy() // _UNITS_PER_DAY[field.type.unit]
    if len(rows := np.flatnonzero((days < _FIRST_DAY) | (days > _LAST_DAY))):
        raise DataError(
            f"{source}, row {rows[0] + 1}: the date in column {field.name!r} is outside the years 1 to 9999. "
            "Correct it, make it missing, or save the column as numbers."
        )


def _as_text(field: pa.Field, cells: pa.ChunkedArray, source: str) -> pa.ChunkedArray:
    try:
        text = cells.cast(pa.string())
    except pa.ArrowException as error:
        raise DataError(
            f"{source}: column {field.name!r} has type {field.type}. Save it as numbers or text."
        ) from error
    warn(f"{source}: reading column {field.name!r} as labels, since no number or date holds its {field.type} exactly.")
    return text


def write(data: Dataset, path: FilePath) -> None:
    losses.refuse_kinds(data, path, "Parquet", "relational")
    texts = [
        pa.array(attribute.labels or list(data.objects.get(index, ())), pa.string())
        for index, attribute in enumerate(data.attributes)
    ]
    fields = [_field(data, index) for index in range(len(data.attributes))]
    schema = pa.schema(fields, {_KEY: json.dumps({"relation": data.relation, "description": data.description})})
    with atomic_file(path) as file, pq.ParquetWriter(file, schema) as writer:
        for block in losses.dense_blocks(data):
            writer.write_table(pa.table(list(map(_array, fields, block.T, texts)), schema=schema))
    losses.warn_of_weights(data, path, "Parquet")


def _field(data: Dataset, index: int) -> pa.Field:
    attribute = data.attributes[index]
    arrow_type, saved = {
        "numeric": (pa.float64(), {}),
        "nominal": (pa.dictionary(pa.int32(), pa.string()), {"labels": attribute.labels}),
        "string": (pa.string(), {"kind": "string"}),
        "date": (pa.timestamp("ms"), {"pattern": attribute.date_format}),
    }[attribute.kind]
    return pa.field(attribute.name, arrow_type, metadata={_KEY: json.dumps(saved)})


def _array(field: pa.Field, values: NDArray[np.float64], texts: pa.Array) -> pa.Array:
    missing = np.isnan(values)
    if pa.types.is_floating(field.type):
        return pa.array(values, mask=missing)
    if pa.types.is_timestamp(field.type):
        return pa.array(datetimes(values), field.type, mask=missing)
    codes = pa.array(codes_of(values).astype(np.int32), mask=missing)
    return pa.DictionaryArray.from_arrays(codes, texts) if pa.types.is_dictionary(field.type) else texts.take(codes)
