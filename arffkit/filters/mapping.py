"""The two ways in which attribute filters change values. Sparse data stays sparse in both."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from arffkit.dataset.attribute import Attribute, Kind
from arffkit.dataset.columns import Column, columns_of, rearranged
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset, Matrix
from arffkit.errors import DataError
from arffkit.filters.statistics import row_blocks
from arffkit.saving.records import Floats, Indices, require, require_within

NUMBERS: tuple[Kind, ...] = ("numeric", "date")

#: Takes some values and, in a shape that broadcasts to theirs, the place of each one's column among those to change.
CellFunction = Callable[[Floats, Indices], Floats]


def of_kinds(
    data: Dataset, kinds: Sequence[Kind], among: Iterable[int] | None = None, *, include_class: bool = False
) -> Indices:
    """The indices of the attributes of these kinds."""
    among = range(len(data.attributes)) if among is None else among
    chosen = [index for index in among if data.attributes[index].kind in kinds]
    return np.array([index for index in chosen if include_class or index != data.class_index], np.intp)


def require_columns(header: Dataset, columns: Indices, kinds: Sequence[Kind]) -> None:
    """Check that loaded indices name attributes of these kinds, in ascending order."""
    require(columns.ndim == 1 and (np.diff(columns) > 0).all(), "the attributes to change are not in order")
    require_within(columns, 0, len(header.attributes) - 1, "attributes to change")
    require(all(header.attributes[index].kind in kinds for index in columns), "an attribute is of the wrong kind")


def with_attributes(data: Dataset, columns: Indices, change: Callable[[Attribute], Attribute]) -> Dataset:
    attributes = list(data.attributes)
    for index in columns:
        attributes[index] = change(attributes[index])
    return replace(data, attributes=tuple(attributes))


def map_cells(data: Dataset, columns: Indices, function: CellFunction) -> Dataset:
    """Change each value of these columns on its own."""
    places = np.arange(len(columns))
    if data.is_sparse:
        return replace(data, values=_map_sparse_cells(data, columns, function))
    values = data.values.copy(order="K")
    for rows in row_blocks(values):
        values[rows, columns] = function(values[rows, columns], places)
    return replace(data, values=values)


def _map_sparse_cells(data: Dataset, columns: Indices, function: CellFunction) -> Matrix:
    """Only the columns whose 0 turns into something else are expanded."""
    from scipy.sparse import csr_array

    matrix, places = data.values.copy(), np.full(len(data.attributes), -1)
    places[columns] = np.arange(len(columns))
    changed = places[matrix.indices] >= 0
    matrix.data[changed] = function(matrix.data[changed], places[matrix.indices[changed]])
    moved = columns[function(np.zeros(len(columns)), places[columns]) != 0]
    if moved.size:
        check_filling(data, len(moved))
        matrix.data[np.isin(matrix.indices, moved)] = 0
        filled = csr_array(function(data.select(moved.tolist()).dense(), places[moved]))
        indices = moved.astype(filled.indices.dtype)[filled.indices]
        matrix = matrix + csr_array((filled.data, indices, filled.indptr), matrix.shape)
    matrix.eliminate_zeros()
    return matrix


def map_columns(data: Dataset, columns: Indices, function: Callable[[int, Column], Iterable[Column]]) -> Dataset:
    """Replace each of these columns by those that the function makes of it and of its place among them."""
    places = {index: place for place, index in enumerate(columns.tolist())}
    sources, counts = columns_of(data, places), [1] * len(data.attributes)

    def plan() -> Iterator[int | Column]:
        for index in range(len(data.attributes)):
            if index not in places:
                yield index
                continue
            counts[index] = 0
            for column in function(places[index], next(sources)):
                counts[index] += 1
                yield column

    result = rearranged(data, plan()) if places else data
    return replace(result, class_index=None if data.class_index is None else sum(counts[: data.class_index]))


def indicator(holds: Any, source: Floats) -> Floats:
    """1 where the condition holds and 0 elsewhere, but missing where the source is."""
    return np.where(np.isnan(source), np.nan, holds)


def check_room(data: Dataset, rows: float, width: float, name: str, cure: str) -> None:
    """Refuse to make a table so large that it would not fit in memory."""
    if rows * width > MOST_EXPANDED_CELLS:
        raise DataError(
            f"{data.title}: {name} would need {rows // 1:,.12g} rows of {width:,.0f} values, and the limit is "
            f"{MOST_EXPANDED_CELLS:,} values in all. {cure}"
        )


def check_width(data: Dataset, width: int, name: str, cure: str) -> None:
    """`check_room` for the same rows with more attributes."""
    if not data.is_sparse and width > len(data.attributes):
        check_room(data, len(data), width, name, cure)


def check_growth(data: Dataset, rows: float, name: str, cure: str) -> None:
    """`check_room` for more rows of the same kind."""
    if rows > len(data):
        check_room(data, rows, 1 + data.values.nnz / len(data) if data.is_sparse else len(data.attributes), name, cure)


def check_filling(data: Dataset, columns: int) -> None:
    """`check_room` for sparse data in which the zeros of so many columns become other values."""
    if data.is_sparse:
        cure = "Use fewer rows or attributes, or a filter that keeps the zeros."
        check_room(data, len(data), columns, "changing the zeros of this sparse data", cure)


def check_finite(data: Dataset, columns: Indices, statistics: Floats, name: str) -> None:
    """Refuse a column whose range or deviation is not finite, since all its values would be lost."""
    if (wrong := columns[~np.isfinite(statistics)]).size:
        raise DataError(
            f"{data.title}: {data.attributes[wrong[0]].name!r} holds a value that is infinite or too large for "
            f"{name}. Replace it with a number or ?, or remove the attribute first."
        )
