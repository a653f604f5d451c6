"""Taking a dataset apart into columns and putting columns together, without expanding sparse data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix


class Column(NamedTuple):
    """An attribute with its values, coded as in `Dataset.values`."""

    attribute: Attribute
    values: NDArray[np.float64]
    #: The strings or bags that the values index.
    objects: Sequence[Any] | None = None


def missing_column(attribute: Attribute, rows: int) -> Column:
    return Column(attribute, np.full(rows, np.nan), [] if attribute.kind in ("string", "relational") else None)


def columns_of(data: Dataset, indices: Iterable[int] | None = None) -> Iterator[Column]:
    """The columns, one at a time."""
    stored = data.values.tocsc() if data.is_sparse else None
    for index in range(len(data.attributes)) if indices is None else indices:
        if stored is None:
            values = data.values[:, index]
        else:
            span = slice(*stored.indptr[index : index + 2])
            values = np.zeros(len(data))
            values[stored.indices[span]] = stored.data[span]
        yield Column(data.attributes[index], values, data.objects.get(index))


def known_places(values: NDArray[np.float64]) -> slice | NDArray[np.intp]:
    """The places of the values that are not missing. Where none is, taking them copies nothing."""
    missing = np.isnan(values)
    return np.flatnonzero(~missing) if missing.any() else slice(None)


def run_starts(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """Where each run of equal values starts. One more item ends the last run."""
    return np.concatenate([[True], values[1:] != values[:-1], [True]])[: len(values) + 1].nonzero()[0]


def dataset_of(
    relation: str, columns: Iterable[Column], shape: tuple[int, int], source: str = "", room: Matrix | None = None
) -> Dataset:
    """A dense dataset of these columns, with weights of 1. They are written into the `room`, if it has the shape."""
    values = room if room is not None and room.shape == shape else np.empty(shape, order="F")
    attributes, objects = [], {}
    for index, column in enumerate(columns):
        values[:, index] = column.values
        attributes.append(column.attribute)
        if column.objects is not None:
            objects[index] = column.objects
    return Dataset(relation, tuple(attributes), values, np.ones(shape[0]), objects, source=source)


def sparse_matrix(columns: Iterable[tuple[NDArray[Any], NDArray[Any]]], rows: int) -> Matrix:
    """A CSR array from each column's row indices and values."""
    from scipy.sparse import csc_array

    indices, values = zip(*columns, strict=True)
    starts = np.cumsum([0, *map(len, indices)])
    matrix = csc_array((np.concatenate(values), np.concatenate(indices), starts), (rows, len(indices))).tocsr()
    matrix.eliminate_zeros()
    if max(matrix.nnz, *matrix.shape) < 2**31:  # libsvm takes only 32-bit indices
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def nonzeros(values: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    rows = np.flatnonzero(values)
    return rows, values[rows]


def rearranged(data: Dataset, plan: Iterable[int | Column]) -> Dataset:
    """The same rows with other columns, each the index of a present one or a new one. No class is chosen."""
    stored = data.values.tocsc() if data.is_sparse else None
    attributes: list[Attribute] = []
    objects: dict[int, Sequence[Any]] = {}
    parts: list[Any] = []
    for place, item in enumerate(plan):
        if isinstance(item, Column):
            attribute, items = item.attribute, item.objects
            parts.append(item.values if stored is None else nonzeros(item.values))
        else:
            attribute, items = data.attributes[item], data.objects.get(item)
            span = slice(0) if stored is None else slice(*stored.indptr[item : item + 2])
            parts.append(data.values[:, item] if stored is None else (stored.indices[span], stored.data[span]))
        attributes.append(attribute)
        if items is not None:
            objects[place] = items
    values = np.array(parts).T if stored is None else sparse_matrix(parts, len(data))
    return replace(data, attributes=tuple(attributes), values=values, objects=objects, class_index=None)


def with_columns(data: Dataset, changed: Mapping[int, Column]) -> Dataset:
    """The dataset with the columns at these indices replaced."""
    if not changed:
        return data
    if data.is_sparse or data.objects or any(column.objects is not None for column in changed.values()):
        plan = (changed.get(index, index) for index in range(len(data.attributes)))
        return replace(rearranged(data, plan), class_index=data.class_index)
    attributes, values = list(data.attributes), np.array(data.values, np.float64, order="F")
    for index, column in changed.items():
        attributes[index], values[:, index] = column.attribute, column.values
    return replace(data, attributes=tuple(attributes), values=values)
