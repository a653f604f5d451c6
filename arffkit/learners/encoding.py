"""Turning a dataset's inputs into the numbers that SVMs and scikit-learn need, as Weka's filters do."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.errors import DataError

Scaling = Literal["none", "numbers", "all"]

#: The result is stored sparse if it is larger than this, and has so many cells for each that is filled.
MOST_DENSE_CELLS, _SPARSENESS = 2_000_000, 8
_BLOCK_CELLS = 100_000


class Encoder:
    """Learnt from training rows: fill missing values, give labels 0/1 columns, and scale to [0, 1].

    A missing value becomes the mean or the mode. Three or more labels get a column each; two share one.
    `scaling` covers no columns, those of numbers, or all. Large sparse data stays sparse.
    """

    def __init__(self, data: Dataset, scaling: Scaling = "none", fill_numbers: bool = True) -> None:
        self.inputs = np.array(data.inputs, np.intp)
        self.attributes = [data.attributes[index] for index in self.inputs]
        label_counts = np.array([len(attribute.labels) for attribute in self.attributes], np.intp)
        self.nominal = np.array([attribute.is_nominal for attribute in self.attributes], bool)
        self.one_hot = label_counts > 2
        widths = np.where(self.one_hot, label_counts, 1)
        self.offsets, self.width = np.cumsum(widths) - widths, int(widths.sum())
        filled = data.values.nnz + len(data) * self.one_hot.sum() if data.is_sparse else len(data) * len(widths)
        self.sparse = bool(self.width * len(data) > max(MOST_DENSE_CELLS, _SPARSENESS * filled))
        self.fills = self._typical_values(data, label_counts)
        if not fill_numbers:
            self.fills[~self.nominal] = np.nan
        self.lows, self.spans = np.zeros(self.width), np.ones(self.width)
        if scaling != "none" and self.width:
            plain = self.encode(data)
            lows, highs = (_flat(bound(axis=0)) for bound in (plain.min, plain.max))
            scaled = np.repeat(~self.nominal | (scaling == "all"), widths)
            self.spans[scaled] = (highs - lows)[scaled]
            self.lows[scaled] = np.where(highs > lows, lows, 0)[scaled]
            self.spans[self.spans == 0] = np.inf  # a column that is constant in training is 0 ever after

    @cached_property
    def names(self) -> list[str]:
        sources = map(self.source_of, range(self.width))
        return [item.name if label is None else f"{item.name}={label}" for item, label in sources]

    def source_of(self, column: int) -> tuple[Attribute, str | None]:
        """The attribute behind a column, and the label that makes it 1, if any."""
        place = int(np.searchsorted(self.offsets, column, side="right")) - 1
        attribute = self.attributes[place]
        labels = attribute.labels[0 if self.one_hot[place] else 1 :]
        return attribute, labels[column - self.offsets[place]] if labels else None

    def _typical_values(self, data: Dataset, label_counts: NDArray[np.intp]) -> NDArray[np.float64]:
        _refuse_infinities(data)
        fills = _means(data)[self.inputs]
        nominal = data.values[:, self.inputs[self.nominal]]
        nominal = nominal.tocsc() if data.is_sparse else nominal.T
        for number, place in enumerate(np.flatnonzero(self.nominal)):
            if data.is_sparse:
                stored = slice(*nominal.indptr[number : number + 2])
                labels, weights = nominal.data[stored], data.weights[nominal.indices[stored]]
            else:
                labels, weights = nominal[number], data.weights
            known = ~np.isnan(labels)
            counts = np.bincount(labels[known].astype(np.intp), weights[known], max(label_counts[place], 1)) + 0.0
            counts[0] += data.weights.sum() - weights.sum()  # a value left out of a sparse row is the first label
            fills[place] = counts.argmax()
        return fills

    def encode(self, data: Dataset) -> Matrix:
        """A C-ordered array, or a CSR array."""
        _refuse_infinities(data)
        if data.is_sparse:
            matrix = self._encode_sparse(data)
            return matrix if self.sparse else matrix.toarray()
        places = np.arange(len(self.inputs))
        if self.sparse:
            entries = self._entries(data.values[:, self.inputs], places)
            return _csr(np.arange(len(data))[:, None], *entries, (len(data), self.width))
        matrix, step = np.zeros((len(data), self.width)), 1 + _BLOCK_CELLS // len(data.attributes)
        for first in range(0, len(data), step):
            columns, values = self._entries(data.values[first : first + step, self.inputs], places)
            if self.one_hot.any():
                np.put_along_axis(matrix[first : first + step], columns, values, axis=1)
            else:
                matrix[first : first + step] = values
        return matrix

    def _entries(self, values: Any, places: NDArray[np.intp]) -> tuple[Any, Any]:
        """For values of the inputs at `places`, the column that each goes to and what it becomes."""
        values, columns = np.where(np.isnan(values), self.fills[places], values), self.offsets[places]
        if self.one_hot.any():
            columns = columns + np.where(self.one_hot[places], values, 0).astype(np.intp)
            values = np.where(self.one_hot[places], 1.0, values)
        values -= self.lows[columns]
        values /= self.spans[columns]
        return columns, values

    def _encode_sparse(self, data: Dataset) -> Matrix:
        """Only the inputs whose 0 turns into something else are expanded."""
        moved = self.one_hot | (self.lows[self.offsets] != 0)
        stored = data.values[:, self.inputs[~moved]].tocoo()
        shape = (len(data), self.width)
        matrix = _csr(stored.row, *self._entries(stored.data, np.flatnonzero(~moved)[stored.col]), shape)
        if not moved.any():
            return matrix
        expanded = self._entries(data.select(self.inputs[moved].tolist()).dense(), np.flatnonzero(moved))
        return matrix + _csr(np.arange(len(data))[:, None], *expanded, shape)


def _flat(vector: Any) -> NDArray[np.float64]:
    return np.ravel(vector if isinstance(vector, np.ndarray) else vector.toarray())


def _csr(rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Matrix:
    from scipy.sparse import csr_array

    rows, columns, values = np.broadcast_arrays(rows, columns, values)
    kept = values != 0
    return csr_array((values[kept], (rows[kept].astype(np.int32), columns[kept].astype(np.int32))), shape)


def _means(data: Dataset) -> NDArray[np.float64]:
    """Each attribute's weighted mean, summed in row order, or 0 if it has no value."""
    if data.is_sparse:
        stored, count = data.values.tocoo(), len(data.attributes)
        weights, missing = data.weights[stored.row], np.isnan(stored.data)
        sums = np.bincount(stored.col, np.where(missing, 0, stored.data) * weights, count)
        known = data.weights.sum() - np.bincount(stored.col, missing * weights, count)
    else:
        missing, weights = np.isnan(data.values), data.weights[:, None]
        terms = np.multiply(data.values, weights, where=~missing, out=np.zeros(missing.shape))
        sums = terms.sum(axis=0)
        known = np.multiply(~missing, weights, out=terms).sum(axis=0)
    return np.divide(sums, known, out=np.zeros(len(sums)), where=known > 0)


def _refuse_infinities(data: Dataset) -> None:
    infinite = np.isinf(data.values.data if data.is_sparse else data.values)
    if infinite.any():
        column = data.values.indices[infinite][0] if data.is_sparse else infinite.any(axis=0).argmax()
        raise DataError(
            f"{data.title}: {data.attributes[column].name!r} holds an infinite value, which this classifier cannot "
            "use. Replace it with a number or ?, leave the attribute out with --ignore, or use a tree."
        )
