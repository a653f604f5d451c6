"""Parquet files. Ours also carry the ARFF header, so that labels, types and the relation's name come back."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from arffkit.dataset.columns import Column, codes_of, dataset_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import datetimes, retyped, texts_of
from arffkit.dataset.series import series_column
from arffkit.errors import DataError, warn
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables import losses
from arffkit.formats.tables.assembly import relation_of
from arffkit.formats.tables.overrides import overridden
from arffkit.formats.tables.table import refuse_width

_KEY = b"arffkit"
_NUMBERED_ROWS = "__index_level_"


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    try:
        with pq.ParquetFile(source) as file:
            refuse_width(file.metadata.num_columns, source)
            table = file.read()
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{source} is empty, damaged or not a Parquet file ({error}). Save it again.") from error
    fields = [field for field in table.schema if not _is_row_number(field)]
    if not fields or len({field.name for field in fields}) < len(fields):
        raise DataError(f"{source} has no columns, or two with one name. Give each column a name of its own.")
    columns = (_column(field, table[field.name], source) for field in fields)
    saved = _saved(table.schema)
    data = dataset_of(str(saved.get("relation", relation_of(source))), columns, (len(table), len(fields)), source)
    return overridden(replace(data, description=str(saved.get("description", ""))), options, like)


def _is_row_number(field: pa.Field) -> bool:
    return field.name.startswith(_NUMBERED_ROWS) and pa.types.is_integer(field.type)


def _saved(owner: Any) -> dict[str, Any]:
    """What our writer recorded about a field or the whole file."""
    with suppress(ValueError, TypeError):
        return dict(json.loads((owner.metadata or {}).get(_KEY, "{}")))
    return {}


def _column(field: pa.Field, cells: pa.ChunkedArray, source: str) -> Column:
    if pa.types.is_nested(field.type):
        raise DataError(f"{source}: column {field.name!r} has type {field.type}. Spread it over columns, or drop it.")
    try:
        column = series_column(field.name, cells.to_pandas(integer_object_nulls=True))
    except DataError:
        column = series_column(field.name, _as_text(field, cells, source).to_pandas())
    saved = _saved(field)
    if column.attribute.kind == "date" and "pattern" in saved:
        return column._replace(attribute=replace(column.attribute, date_format=str(saved["pattern"])))
    if column.attribute.kind not in ("string", "nominal") or saved.get("kind") == "string":
        return column
    if "labels" not in saved:
        return retyped(column, "nominal")
    texts, declared = texts_of(column), list(map(str, saved["labels"]))
    joined = texts._replace(
        distinct=[*declared, *texts.distinct], codes=np.where(texts.codes < 0, -1, texts.codes + len(declared))
    )
    return joined.renamed(joined.distinct).column(field.name, "nominal")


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
