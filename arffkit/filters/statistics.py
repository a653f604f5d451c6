"""What filters learn about columns. Sums run in row order, as Weka's do, and sparse data counts its omitted zeros."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from arffkit.arithmetic.sums import column_sums, running_sum
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.runtime.compiler import jitable, kernel, workload
from arffkit.saving.records import Floats, Indices

_BLOCK_CELLS = 100_000


def row_blocks(matrix: Matrix) -> Iterator[slice]:
    """Runs of rows that fit the processor's cache, so that no temporary array is as large as the data."""
    step = 1 + _BLOCK_CELLS // max(matrix.shape[1], 1)
    return (slice(first, first + step) for first in range(0, matrix.shape[0], step))


def all_whole(weights: Floats) -> bool:
    """Whole weights add up exactly, so the order of the rows does not matter."""
    return bool((weights == np.floor(weights)).all())


def bounds(matrix: Matrix) -> tuple[Floats, Floats]:
    """Each column's least and greatest known value, or NaN if it has none."""
    if isinstance(matrix, np.ndarray):
        return np.fmin.reduce(matrix, axis=0, initial=np.nan), np.fmax.reduce(matrix, axis=0, initial=np.nan)
    lows = np.where(np.bincount(matrix.indices, minlength=matrix.shape[1]) < matrix.shape[0], 0.0, np.nan)
    highs = lows.copy()
    np.fmin.at(lows, matrix.indices, matrix.data)
    np.fmax.at(highs, matrix.indices, matrix.data)
    return lows, highs


def typical_values(data: Dataset) -> Floats:
    """For each attribute, the weighted mean of a number or the heaviest label. Other attributes get NaN."""
    nominal = np.flatnonzero([bool(attribute.labels) for attribute in data.attributes])
    typical = np.where([attribute.is_number for attribute in data.attributes], _means(data), np.nan)
    typical[nominal] = list(_modes(data, nominal))
    return typical


@np.errstate(invalid="ignore", over="ignore")
def _means(data: Dataset) -> Floats:
    """The known weight is the total less each missing row's weight in turn. Without any, the mean is 0."""
    count = len(data.attributes)
    sums, known = np.zeros(count), np.full(count, running_sum(data.weights))
    if data.is_sparse:
        stored = data.values.tocoo()
        weights, missing = data.weights[stored.row], np.isnan(stored.data)
        sums += np.bincount(stored.col, np.where(missing, 0, stored.data) * weights, count)
        np.subtract.at(known, stored.col[missing], weights[missing])
    else:
        for rows in row_blocks(data.values):
            missing, terms = np.isnan(data.values[rows]), data.values[rows] * data.weights[rows, None]
            if missing.any():
                terms[missing] = 0
                missing_rows, columns = np.divmod(np.flatnonzero(missing), count)
                np.subtract.at(known, columns, data.weights[rows][missing_rows])
            terms[0] += sums
            sums = column_sums(terms)
    return np.divide(sums, known, out=np.zeros(count), where=known > EPSILON)


def _modes(data: Dataset, columns: Indices) -> Iterator[int]:
    stored, total = data.values[:, columns].tocsc() if data.is_sparse else None, data.weights.sum()
    for place, column in enumerate(columns):
        if stored is None:
            labels, weights = data.values[:, column], data.weights
        else:
            span = slice(*stored.indptr[place : place + 2])
            labels, weights = stored.data[span], data.weights[stored.indices[span]]
        known = ~np.isnan(labels)
        counts = np.bincount(labels[known].astype(np.intp), weights[known], 1) + 0.0
        counts[0] += total - weights.sum()  # A value left out of a sparse row is the first label.
        yield int(counts.argmax())


@np.errstate(invalid="ignore", over="ignore")
def means_and_deviations(data: Dataset, columns: Indices) -> tuple[Floats, Floats]:
    """The weighted mean and standard deviation of each column's known values. Either is 0 where it is undefined."""
    means, deviations = np.zeros(len(columns)), np.zeros(len(columns))
    with workload(len(columns)):
        for place, column in enumerate(columns_of(data, columns)):
            known = ~np.isnan(column.values) & (data.weights > 0)
            values, weights = column.values[known], data.weights[known]
            total = running_sum(weights)
            if total > 0:
                means[place] = running_sum(values * weights) / total
            if total > 1:
                deviations[place] = np.sqrt(max(_squared_deviations(values, weights), 0) / (total - 1))
    return means, deviations


@jitable
def squared_deviations(values: Any, weights: Any) -> float:
    """Welford's recurrence. A sum in two passes rounds otherwise, which moves values that lie on a later cut."""
    mean, total, squares = values[0], weights[0], 0.0
    for row in range(1, len(values)):
        total += weights[row]
        step = weights[row] * (values[row] - mean)
        mean += step / total
        squares += step * (values[row] - mean)
    return squares


_squared_deviations = kernel(squared_deviations)
