"""Datasets from pandas DataFrames, with no value changed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import looked_up
from arffkit.dataset.columns import Column, dataset_of, nonzeros, sparse_matrix
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.series import inexact, label_text, series_column
from arffkit.errors import DataError, OptionError, listed, note

_DEFAULT_RELATION = "data"


def frame_to_dataset(frame: pd.DataFrame, relation: str | None = None) -> Dataset:
    """The frame's columns, without its index. Text becomes strings; categories and booleans become labels.

    What ARFF cannot hold exactly is a DataError that names the column.
    """
    if not isinstance(frame, pd.DataFrame):
        raise OptionError(f"The data is of type {type(frame).__name__}. Give a Dataset or a pandas DataFrame.")
    relation = str(frame.attrs.get("relation", _DEFAULT_RELATION)) if relation is None else relation
    if index_names := [repr(name) for name in frame.index.names if name is not None and name not in frame.columns]:
        note(f"Leaving out the DataFrame's index, {listed(index_names)}. To keep it as data, call reset_index().")
    names, dtypes = _names(frame), frame.dtypes.tolist()
    if all(isinstance(dtype, np.dtype) and dtype.kind == "f" and dtype.itemsize <= 8 for dtype in dtypes):
        values = frame.to_numpy(np.float64, copy=True)
        return Dataset(relation, tuple(map(Attribute, names)), values, np.ones(len(frame)))
    named = zip(names, (series for _, series in frame.items()), strict=True)
    if any(isinstance(dtype, pd.SparseDtype) for dtype in dtypes):
        return _sparse_dataset(relation, named, len(frame))
    return dataset_of(relation, (_column(name, series) for name, series in named), frame.shape)


def _names(frame: pd.DataFrame) -> list[str]:
    names = [label_text(name) for name in frame.columns.tolist()]
    if not names:
        raise DataError("The DataFrame has no columns. Give it at least one.")
    if len(set(names)) < len(names):
        repeated = listed(repr(name) for name, count in Counter(names).items() if count > 1)
        raise DataError(f"More than one column is named {repeated}. Give each column a name of its own.")
    return names


def _sparse_dataset(relation: str, named: Iterator[tuple[str, pd.Series]], rows: int) -> Dataset:
    attributes, objects, parts = [], {}, []
    for index, (name, series) in enumerate(named):
        column, part = _sparse_column(name, series)
        attributes.append(column.attribute)
        parts.append(part)
        if column.objects is not None:
            objects[index] = column.objects
    values = sparse_matrix(parts, rows)
    return Dataset(relation, tuple(attributes), values, np.ones(rows), objects, sparse_rows=np.ones(rows, bool))


def _sparse_column(name: str, series: pd.Series) -> tuple[Column, tuple[NDArray[Any], NDArray[Any]]]:
    """The column's type, and its row indices and values other than zero."""
    array = series.array
    if isinstance(array, pd.arrays.SparseArray):
        if array.dtype.subtype.kind in "fiub" and pd.notna(array.fill_value) and array.fill_value == 0:
            column = series_column(name, pd.Series(array.sp_values, copy=False))
            stored = column.values[column.values != 0]
            return column, (array.nonzero()[0], stored)
        series = series.sparse.to_dense()
    column = _column(name, series)
    return column, nonzeros(column.values)


def _column(name: str, series: pd.Series) -> Column:
    cells = series.dropna() if series.dtype == object else ()
    is_nested = len(cells) and all(isinstance(cell, pd.DataFrame) for cell in cells)
    return _bags(name, series) if is_nested else series_column(name, series)


def _bags(name: str, series: pd.Series) -> Column:
    frames = series.dropna().tolist()
    if any(not frame.columns.equals(frames[0].columns) for frame in frames):
        raise inexact(name, "has nested frames with different columns", "Give them all the same columns.")
    whole = replace(frame_to_dataset(pd.concat(frames, ignore_index=True), name), sparse_rows=None)
    ends = np.cumsum([len(frame) for frame in frames])
    bags = [whole.take(slice(end - len(frame), end)) for frame, end in zip(frames, ends, strict=True)]
    known = series.notna().to_numpy()
    values = looked_up(np.arange(len(bags)), np.where(known, np.cumsum(known) - 1, -1))
    return Column(Attribute(name, "relational", inner=whole.attributes), values, bags)
