"""Rows as they are gathered, and the Dataset that they make."""

import math
from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.formats.arff.decoders import Objects

#: The size recorded for a dense row.
DENSE = -1


class Rows:
    """`values` holds every value written, in file order. `columns` holds the indices of those in sparse rows."""

    def __init__(self) -> None:
        self.values = array("d")
        self.columns = array("i")
        self.sizes = array("i")
        self.weights = array("d")

    def append(self, values: list[float], columns: list[int] | None, weight: float) -> None:
        """Add one row. `columns` is None if it is dense."""
        self.values.fromlist(values)
        self.columns.fromlist(columns or [])
        self.sizes.append(DENSE if columns is None else len(columns))
        self.weights.append(1.0 if math.isnan(weight) else weight)

    def extend(self, *parts: NDArray[Any]) -> None:
        """Add values, columns, sizes and weights."""
        stores: list[Any] = [self.values, self.columns, self.sizes, self.weights]
        for store, part in zip(stores, parts, strict=True):
            store.frombytes(part.view(np.uint8).data)

    def dataset(self, relation: str, attributes: tuple[Attribute, ...], objects: Mapping[int, Objects]) -> Dataset:
        values, sizes = np.frombuffer(self.values), np.frombuffer(self.sizes, np.intc)
        sparse = sizes != DENSE
        matrix = self._mixed(values, sizes, len(attributes), objects) if sparse.any() else None
        return Dataset(
            relation,
            attributes,
            values.reshape(-1, len(attributes)) if matrix is None else matrix,
            np.frombuffer(self.weights),
            {column: decoder.objects for column, decoder in objects.items()},
            sparse_rows=None if matrix is None else sparse,
        )

    def _mixed(self, values: NDArray[Any], sizes: NDArray[Any], width: int, objects: Mapping[int, Objects]) -> Matrix:
        """A CSR array, unless most rows are dense."""
        from scipy.sparse import csr_array

        dense = sizes == DENSE
        lengths = np.where(dense, width, sizes)
        columns = np.frombuffer(self.columns, np.intc)
        if dense.any():
            in_dense, written = np.repeat(dense, lengths), columns
            columns = np.empty(len(values), np.intc)
            columns[in_dense] = np.tile(np.arange(width, dtype=np.intc), dense.sum())
            columns[~in_dense] = written
        if objects:
            _put_blanks_first(values, columns, len(sizes), width, objects)
        starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.intc if len(values) < 2**31 else np.int64)
        matrix = csr_array((values, columns, starts), shape=(len(sizes), width))
        matrix.eliminate_zeros()
        return matrix.toarray() if 2 * dense.sum() > len(sizes) else matrix


def _put_blanks_first(
    values: NDArray[Any], columns: NDArray[Any], rows: int, width: int, objects: Mapping[int, Objects]
) -> None:
    """Make index 0 the empty string or bag in each column that a sparse row omits, since an omitted value is 0."""
    written, blanks = np.bincount(columns, minlength=width), np.zeros(width)
    for column, decoder in objects.items():
        if written[column] < rows:
            blanks[column] = blank = int(decoder.decode(""))
            decoder.objects[0], decoder.objects[blank] = decoder.objects[blank], decoder.objects[0]
    blank_of = blanks[columns]
    values[:] = np.where(values == 0, blank_of, np.where(values == blank_of, 0, values))
