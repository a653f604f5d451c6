"""A dataset's parts as a pandas DataFrame, with no value changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import codes_of, datetimes


def to_frame(attributes: Sequence[Attribute], values: Any, objects: Mapping[int, Sequence[Any]]) -> pd.DataFrame:
    """The arguments are the Dataset's fields of these names. Sparse numbers stay sparse."""
    names, is_dense = [attribute.name for attribute in attributes], isinstance(values, np.ndarray)
    if is_dense and all(attribute.kind == "numeric" for attribute in attributes):
        return pd.DataFrame(values, columns=names, copy=True)
    columns = values.T if is_dense else _sparse_columns(attributes, values)
    arrays = {index: _array(attributes[index], column, objects.get(index, ())) for index, column in enumerate(columns)}
    return pd.DataFrame(arrays, index=pd.RangeIndex(values.shape[0])).set_axis(names, axis="columns")


def _array(attribute: Attribute, values: NDArray[np.float64], objects: Sequence[Any]) -> Any:
    if attribute.kind == "numeric":
        return values
    if attribute.is_nominal:
        return pd.Categorical.from_codes(codes_of(values), list(attribute.labels))
    if attribute.kind == "date":
        zoned = re.search("[zZX]", re.sub("'[^']*'", "", attribute.date_format))
        return pd.DatetimeIndex(datetimes(values), tz="UTC" if zoned else None).array
    items = np.full(len(objects) + 1, None)
    for index, item in enumerate(objects):
        items[index] = item if attribute.kind == "string" else item.to_frame()
    return items[codes_of(values)]


def _sparse_columns(attributes: Sequence[Attribute], values: Any) -> Iterator[Any]:
    from scipy.sparse import csc_array

    stored, rows = values.tocsc(), values.shape[0]
    for index, attribute in enumerate(attributes):
        start, end = stored.indptr[index : index + 2]
        column = csc_array((stored.data[start:end], stored.indices[start:end], [0, end - start]), (rows, 1))
        yield pd.arrays.SparseArray.from_spmatrix(column) if attribute.kind == "numeric" else column.toarray().ravel()
