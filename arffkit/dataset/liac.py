"""Datasets to and from the dictionaries of liac-arff."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.errors import DataError


def unsupported_by_liac(attributes: Sequence[Attribute], weights: NDArray[np.float64]) -> str | None:
    """What a dataset holds that liac-arff has no place for."""
    for attribute in attributes:
        if attribute.kind in ("date", "relational"):
            return f"{attribute.kind} attributes, such as {attribute.name!r}"
        if attribute.weight != 1:
            return f"attribute weights, such as that of {attribute.name!r}"
    return "instance weights" if (weights != 1).any() else None


def to_liac(data: Any) -> dict[str, Any]:
    """The dictionary for a Dataset."""
    if lacking := unsupported_by_liac(data.attributes, data.weights):
        raise DataError(f"{data.title}: liac-arff cannot hold {lacking}. Remove them first, or use write_arff.")
    texts = [each.labels or data.objects.get(column) for column, each in enumerate(data.attributes)]

    def cell(column: int, value: float) -> Any:
        choices = texts[column]
        return None if math.isnan(value) else choices[int(value)] if choices else value

    rows: list[Any]
    if data.is_sparse:
        rows = [
            {column: cell(column, value) for column, value in row} for row in _sparse_rows(data.values, data.objects)
        ]
    else:
        rows = [[cell(column, value) for column, value in enumerate(row)] for row in data.values.tolist()]
    attributes = [(each.name, list(each.labels) if each.is_nominal else each.kind.upper()) for each in data.attributes]
    return {"description": data.description, "relation": data.relation, "attributes": attributes, "data": rows}


def _sparse_rows(matrix: Any, string_columns: Iterable[int]) -> Iterator[list[tuple[int, float]]]:
    """Each row's columns and values. A string is never omitted, since liac-arff would read it back as 0."""
    columns, values, strings = matrix.indices.tolist(), matrix.data.tolist(), dict.fromkeys(string_columns, 0.0)
    for start, end in pairwise(matrix.indptr.tolist()):
        yield sorted((strings | dict(zip(columns[start:end], values[start:end], strict=True))).items())


def fields_from_liac(source: Mapping[str, Any], encode_nominal: bool | None) -> dict[str, Any]:
    """The fields of the Dataset that a dictionary describes."""
    if not isinstance(source, Mapping) or not source.get("attributes"):
        raise DataError("This is not a liac-arff dictionary: it has no 'attributes'. Give what arff.load returns.")
    attributes = tuple(_attribute(*declaration) for declaration in source["attributes"])
    # The empty string is number 0, which is what a sparse row omits.
    strings = {column: {"": 0} for column, each in enumerate(attributes) if each.kind == "string"}
    encoders = [_encoder(each, strings.get(column), encode_nominal) for column, each in enumerate(attributes)]
    rows = [_encoded(row, number, attributes, encoders) for number, row in enumerate(_rows(source.get("data", [])), 1)]
    is_sparse = any(isinstance(row, dict) for row in rows)
    width = len(attributes)
    return {
        "relation": str(source.get("relation", "data")),
        "attributes": attributes,
        "values": matrix_of_pairs(rows, width) if is_sparse else np.array(rows, dtype=float).reshape(-1, width),
        "weights": np.ones(len(rows)),
        "objects": {column: list(texts) for column, texts in strings.items()},
        "description": source.get("description") or "",
        "sparse_rows": np.array([isinstance(row, dict) for row in rows]) if is_sparse else None,
    }


def matrix_of_pairs(rows: Sequence[Any], width: int) -> Any:
    """A CSR array from rows that map columns to numbers, with None for missing."""
    from scipy.sparse import csr_array

    rows = [row if isinstance(row, dict) else dict(enumerate(row)) for row in rows]
    values = np.array(list(chain.from_iterable(map(dict.values, rows))), dtype=float)
    places = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    matrix = csr_array((values, (places, np.fromiter(chain.from_iterable(rows), np.int32))), shape=(len(rows), width))
    matrix.eliminate_zeros()
    return matrix


def _attribute(name: str, kind: Any) -> Attribute:
    if not isinstance(kind, str):
        return Attribute(str(name), "nominal", tuple(map(str, kind)))
    if kind.upper() not in ("NUMERIC", "REAL", "INTEGER", "STRING"):
        raise DataError(f"Attribute {name!r}: {kind!r} is not a type. Use NUMERIC, STRING or a list of labels.")
    return Attribute(str(name), "string" if kind.upper() == "STRING" else "numeric")


def _rows(data: Any) -> Any:
    """Rows as lists or dictionaries, from those, a SciPy matrix, or the three lists that arff.COO gives."""
    if hasattr(data, "tocoo"):
        matrix = data.tocsr().tocoo()
        count, triples = matrix.shape[0], (matrix.data.tolist(), matrix.row.tolist(), matrix.col.tolist())
    elif isinstance(data, tuple) and len(data) == 3 and all(type(index) is int for index in (*data[1], *data[2])):
        count, triples = max(data[1], default=-1) + 1, data
    else:
        return data
    rows: list[dict[int, Any]] = [{} for _ in range(count)]
    for value, row, column in zip(*triples, strict=True):
        rows[row][column] = value
    return rows


def _encoder(attribute: Attribute, strings: dict[str, int] | None, encoded: bool | None) -> Callable[[Any], float]:
    if strings is not None:
        return lambda value: strings.setdefault(str(value), len(strings))
    if not attribute.is_nominal:
        return float
    indices = {label: index for index, label in enumerate(attribute.labels)}

    def label_index(value: Any) -> float:
        if encoded is None and not isinstance(value, str):
            raise ValueError("say with encode_nominal whether numbers are labels (False) or their indices (True)")
        index = value if encoded else indices.get(str(value))
        if index is None or index not in range(len(indices)):
            raise ValueError("it is not one of the declared labels")
        return index

    return label_index


def _encoded(row: Any, number: int, attributes: Sequence[Attribute], encoders: list[Callable[[Any], float]]) -> Any:
    def cell(column: int, value: Any) -> float:
        try:
            return math.nan if value is None or value != value else encoders[column](value)
        except (TypeError, ValueError) as error:
            raise DataError(f"Row {number}, attribute {attributes[column].name!r}, {value!r}: {error}.") from None

    if isinstance(row, dict) and all(column in range(len(attributes)) for column in row):
        return {column: cell(column, value) for column, value in row.items()}
    if isinstance(row, dict) or len(row) != len(attributes):
        raise DataError(f"Row {number} does not fit the {len(attributes)} attributes. Give one value for each.")
    return [cell(column, value) for column, value in enumerate(row)]
