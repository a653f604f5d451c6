"""Turning a dataset's inputs into the numbers that SVMs and scikit-learn need, as Weka's filters do."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.errors import DataError
from arffkit.saving.records import Booleans, Floats, Indices, Record, require, require_finite, require_shape

Scaling = Literal["none", "numbers", "all"]

#: The result is stored sparse if it is larger than this, and has so many cells for each that is filled.
MOST_DENSE_CELLS, _SPARSENESS = 2_000_000, 8
_BLOCK_CELLS = 100_000


class Layout(NamedTuple):
    """Where each input goes among the columns. Each array has an item for each input."""

    inputs: Indices  # its index among the attributes
    nominal: Booleans
    one_hot: Booleans
    widths: Indices
    offsets: Indices


def _layout(header: Dataset) -> Layout:
    inputs = header.inputs
    label_counts = np.array([len(header.attributes[index].labels) for index in inputs], np.intp)
    nominal = np.array([header.attributes[index].is_nominal for index in inputs], bool)
    widths = np.where(label_counts > 2, label_counts, 1)
    return Layout(np.array(inputs, np.intp), nominal, label_counts > 2, widths, np.cumsum(widths) - widths)


@dataclass(frozen=True, eq=False, repr=False)
class Encoder(Record):
    """Fills missing values, gives labels 0/1 columns, and scales.

    Three or more labels get a column each, and two share one.
    """

    header: Dataset
    #: [input]: what a missing value becomes.
    fills: Floats
    #: [column]: a value becomes (value - low) / span.
    lows: Floats
    spans: Floats
    #: Whether `encode` gives a sparse matrix.
    sparse: bool

    @classmethod
    def fit(cls, data: Dataset, scaling: Scaling = "none", fill_numbers: bool = True) -> Self:
        """Missing values get the mean or the mode. `scaling` maps no columns to [0, 1], those of numbers, or all."""
        layout = _layout(data)
        width, count = int(layout.widths.sum()), len(layout.inputs)
        filled = data.values.nnz + len(data) * layout.one_hot.sum() if data.is_sparse else len(data) * count
        sparse = bool(width * len(data) > max(MOST_DENSE_CELLS, _SPARSENESS * filled))
        fills = _typical_values(data, layout)
        if not fill_numbers:
            fills[~layout.nominal] = np.nan
        encoder = cls(data.header(), fills, np.zeros(width), np.ones(width), sparse)
        if scaling == "none" or not width:
            return encoder
        plain = encoder.encode(data)
        lows, highs = (_flat(bound(axis=0)) for bound in (plain.min, plain.max))
        scaled = np.repeat(~layout.nominal | (scaling == "all"), layout.widths)
        spans = np.where(highs > lows, highs - lows, np.inf)  # a column that is constant in training is 0 ever after
        return replace(encoder, lows=np.where(scaled & (highs > lows), lows, 0.0), spans=np.where(scaled, spans, 1.0))

    @cached_property
    def layout(self) -> Layout:
        return _layout(self.header)

    @property
    def width(self) -> int:
        return len(self.lows)

    def validate(self) -> None:
        layout = self.layout
        require_shape(self.fills, layout.inputs.shape, "values to fill in")
        labels = self.fills[layout.one_hot]
        require(((labels >= 0) & (labels < layout.widths[layout.one_hot])).all(), "a label to fill in is not declared")
        require_finite(self.lows, (int(layout.widths.sum()),), "lowest values")
        require_shape(self.spans, self.lows.shape, "ranges")
        require((self.spans > 0).all(), "a range is not above 0")

    @cached_property
    def names(self) -> list[str]:
        sources = map(self.source_of, range(self.width))
        return [item.name if label is None else f"{item.name}={label}" for item, label in sources]

    def source_of(self, column: int) -> tuple[Attribute, str | None]:
        """The attribute behind a column, and the label that makes it 1, if any."""
        place = int(np.searchsorted(self.layout.offsets, column, side="right")) - 1
        attribute = self.header.attributes[self.layout.inputs[place]]
        labels = attribute.labels[0 if self.layout.one_hot[place] else 1 :]
        return attribute, labels[column - self.layout.offsets[place]] if labels else None

    def encode(self, data: Dataset) -> Matrix:
        """A C-ordered array, or a CSR array."""
        refuse_infinities(data)
        if data.is_sparse:
            matrix = self._encode_sparse(data)
            return matrix if self.sparse else matrix.toarray()
        places = np.arange(len(self.layout.inputs))
        if self.sparse:
            entries = self._entries(data.values[:, self.layout.inputs], places)
            return _csr(np.arange(len(data))[:, None], *entries, (len(data), self.width))
        matrix, step = np.zeros((len(data), self.width)), 1 + _BLOCK_CELLS // len(data.attributes)
        for first in range(0, len(data), step):
            columns, values = self._entries(data.values[first : first + step, self.layout.inputs], places)
            if self.layout.one_hot.any():
                np.put_along_axis(matrix[first : first + step], columns, values, axis=1)
            else:
                matrix[first : first + step] = values
        return matrix

    def _entries(self, values: Any, places: Indices) -> tuple[Any, Any]:
        """For values of the inputs at `places`, the column that each goes to and what it becomes."""
        values, columns = np.where(np.isnan(values), self.fills[places], values), self.layout.offsets[places]
        if self.layout.one_hot.any():
            columns = columns + np.where(self.layout.one_hot[places], values, 0).astype(np.intp)
            values = np.where(self.layout.one_hot[places], 1.0, values)
        values -= self.lows[columns]
        values /= self.spans[columns]
        return columns, values

    def _encode_sparse(self, data: Dataset) -> Matrix:
        """Only the inputs whose 0 turns into something else are expanded."""
        moved = self.layout.one_hot | (self.lows[self.layout.offsets] != 0)
        stored = data.values[:, self.layout.inputs[~moved]].tocoo()
        shape = (len(data), self.width)
        matrix = _csr(stored.row, *self._entries(stored.data, np.flatnonzero(~moved)[stored.col]), shape)
        if not moved.any():
            return matrix
        expanded = self._entries(data.select(self.layout.inputs[moved].tolist()).dense(), np.flatnonzero(moved))
        return matrix + _csr(np.arange(len(data))[:, None], *expanded, shape)


def _typical_values(data: Dataset, layout: Layout) -> Floats:
    refuse_infinities(data)
    fills = _means(data)[layout.inputs]
    nominal = data.values[:, layout.inputs[layout.nominal]]
    nominal = nominal.tocsc() if data.is_sparse else nominal.T
    for number, place in enumerate(np.flatnonzero(layout.nominal)):
        if data.is_sparse:
            stored = slice(*nominal.indptr[number : number + 2])
            labels, weights = nominal.data[stored], data.weights[nominal.indices[stored]]
        else:
            labels, weights = nominal[number], data.weights
        known = ~np.isnan(labels)
        counts = np.bincount(labels[known].astype(np.intp), weights[known], 1) + 0.0
        counts[0] += data.weights.sum() - weights.sum()  # a value left out of a sparse row is the first label
        fills[place] = counts.argmax()
    return fills


def _flat(vector: Any) -> Floats:
    return np.ravel(vector if isinstance(vector, np.ndarray) else vector.toarray())


def _csr(rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Matrix:
    from scipy.sparse import csr_array

    rows, columns, values = np.broadcast_arrays(rows, columns, values)
    kept = values != 0
    return csr_array((values[kept], (rows[kept].astype(np.int32), columns[kept].astype(np.int32))), shape)


def _means(data: Dataset) -> Floats:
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


def refuse_infinities(data: Dataset) -> None:
    infinite = np.isinf(data.values.data if data.is_sparse else data.values)
    if infinite.any():
        column = data.values.indices[infinite][0] if data.is_sparse else infinite.any(axis=0).argmax()
        raise DataError(
            f"{data.title}: {data.attributes[column].name!r} holds an infinite value, which this classifier cannot "
            f"use. Replace it with a number or ?, leave the attribute out with {control('--ignore')}, or use a tree."
        )
