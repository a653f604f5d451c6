"""Turning a dataset's inputs into the numbers that SVMs and scikit-learn need.

It has the effect of ReplaceMissingValues, NominalToBinary and Normalize, and shares their arithmetic. Unlike a chain of
those filters it writes one matrix in one pass, and stores the indicators of many labels sparse.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.errors import DataError
from arffkit.filters.attribute.missing import filled
from arffkit.filters.attribute.scaling import require_scaling, rescale, unit_range
from arffkit.filters.statistics import bounds, row_blocks, typical_values
from arffkit.saving.records import Booleans, Floats, Indices, Record, require, require_shape

Scaling = Literal["none", "numbers", "all"]

#: The result is stored sparse if it is larger than this, and has so many cells for each that is filled.
MOST_DENSE_CELLS, _SPARSENESS = 2_000_000, 8


class Layout(NamedTuple):
    """Where each input goes among the columns. Each array has an item for each input."""

    inputs: Indices  # its index among the attributes
    nominal: Booleans
    one_hot: Booleans
    widths: Indices
    offsets: Indices


def _layout(header: Dataset) -> Layout:
    inputs = np.array(header.inputs, np.intp)
    counts = np.array([len(item.labels) if item.kind == "nominal" else -1 for item in header.attributes], np.intp)[
        inputs
    ]
    widths = np.where(counts > 2, counts, 1)
    return Layout(inputs, counts >= 0, counts > 2, widths, np.cumsum(widths) - widths)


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
        stored = data.values.nnz + len(data) * layout.one_hot.sum() if data.is_sparse else len(data) * count
        sparse = bool(width * len(data) > max(MOST_DENSE_CELLS, _SPARSENESS * stored))
        refuse_infinities(data)
        fills = typical_values(data)[layout.inputs]
        fills[layout.nominal & np.isnan(fills)] = 0  # an attribute that declares no labels
        if not fill_numbers:
            fills[~layout.nominal] = np.nan
        encoder = cls(data.header(), fills, np.zeros(width), np.ones(width), sparse)
        if scaling == "none" or not width:
            return encoder
        lows, spans = unit_range(*bounds(encoder.encode(data)))
        scaled = np.repeat(~layout.nominal | (scaling == "all"), layout.widths)
        return replace(encoder, lows=np.where(scaled, lows, 0.0), spans=np.where(scaled, spans, 1.0))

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
        require_scaling(self.lows, self.spans, int(layout.widths.sum()))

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
        matrix = np.zeros((len(data), self.width))
        for rows in row_blocks(data.values):
            columns, values = self._entries(data.values[rows, self.layout.inputs], places)
            if self.layout.one_hot.any():
                np.put_along_axis(matrix[rows], columns, values, axis=1)
            else:
                matrix[rows] = values
        return matrix

    def _entries(self, values: Any, places: Indices) -> tuple[Any, Any]:
        """For values of the inputs at `places`, the column that each goes to and what it becomes."""
        values, columns = filled(values, self.fills[places]), self.layout.offsets[places]
        if self.layout.one_hot.any():
            columns = columns + np.where(self.layout.one_hot[places], values, 0).astype(np.intp)
            values = np.where(self.layout.one_hot[places], 1.0, values)
        rescale(values, self.lows[columns], self.spans[columns])
        return columns, values

    def _encode_sparse(self, data: Dataset) -> Matrix:
        """Only the inputs whose 0 turns into something else are expanded."""
        from scipy.sparse import csr_array

        moved = self.layout.one_hot | (self.lows[self.layout.offsets] != 0)
        stored, shape = data.values[:, self.layout.inputs[~moved]], (len(data), self.width)
        columns, values = self._entries(stored.data, np.flatnonzero(~moved)[stored.indices])
        matrix = csr_array((values, columns.astype(np.int32), stored.indptr.astype(np.int32)), shape)
        matrix.eliminate_zeros()
        matrix.sum_duplicates()  # There are none, but this also sorts each row.
        if not moved.any():
            return matrix
        expanded = self._entries(data.select(self.layout.inputs[moved].tolist()).dense(), np.flatnonzero(moved))
        return matrix + _csr(np.arange(len(data))[:, None], *expanded, shape)


def _csr(rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Matrix:
    from scipy.sparse import csr_array

    rows, columns, values = np.broadcast_arrays(rows, columns, values)
    kept = values != 0
    return csr_array((values[kept], (rows[kept].astype(np.int32), columns[kept].astype(np.int32))), shape)


def refuse_infinities(data: Dataset) -> None:
    infinite = np.isinf(data.values.data if data.is_sparse else data.values)
    if infinite.any():
        column = data.values.indices[infinite][0] if data.is_sparse else infinite.any(axis=0).argmax()
        raise DataError(
            f"{data.title}: {data.attributes[column].name!r} holds an infinite value, which this classifier cannot "
            f"use. Replace it with a number or ?, leave the attribute out with {control('--ignore')}, or use a tree."
        )
