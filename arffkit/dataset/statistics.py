"""What the Explorer's Preprocess tab shows about each attribute."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import likely_class

#: With more distinct values than this, the mean is not on a rounding tie, and the order of summing cannot show.
_MOST_ORDERED_VALUES = 2000


@dataclass(frozen=True)
class LabelCount:
    label: str
    count: int
    weight: float


@dataclass(frozen=True)
class NumberSummary:
    """Weighted, over the rows that have a value and a weight. A date counts as its milliseconds."""

    minimum: float = math.nan
    maximum: float = math.nan
    mean: float = math.nan
    standard_deviation: float = math.nan


@dataclass(frozen=True)
class AttributeStatistics:
    """The counts are of rows, whatever their weights. A value is unique if only one row has it."""

    attribute: Attribute
    missing: int
    distinct: int
    unique: int
    numbers: NumberSummary | None = None
    labels: tuple[LabelCount, ...] = ()


@dataclass(frozen=True)
class DatasetStatistics:
    relation: str
    instances: int
    sum_of_weights: float
    #: Whether the rows' weights differ.
    weighted: bool
    attributes: tuple[AttributeStatistics, ...]
    #: The chosen or default class, or None where the user would have to choose.
    class_index: int | None


def describe(data: Dataset) -> DatasetStatistics:
    total = float(data.weights.sum())
    stored = data.values.tocsc() if data.is_sparse else None
    attributes = []
    for index, attribute in enumerate(data.attributes):
        if stored is None:
            values, weights, zeros = data.values[:, index], data.weights, 0
        else:
            span = slice(*stored.indptr[index : index + 2])
            values, weights = stored.data[span] + 0.0, data.weights[stored.indices[span]]
            zeros = len(data) - len(values)
        tally = _tally(values, weights, zeros, total - float(weights.sum()) if zeros else 0.0)
        attributes.append(_statistics(attribute, tally, len(data)))
    weighted = bool((data.weights != data.weights[:1]).any())
    return DatasetStatistics(data.relation, len(data), total, weighted, tuple(attributes), likely_class(data))


def percent(count: int, total: int) -> int:
    """A share as Weka rounds it."""
    return math.floor(100 * count / total + 0.5) if total else 0


@dataclass(frozen=True)
class _Tally:
    """The distinct values, with the rows and the weight of each. As in Weka, 0 and -0 differ."""

    values: NDArray[np.float64]
    counts: NDArray[np.intp]
    weights: NDArray[np.float64]


def _tally(values: NDArray[np.float64], weights: NDArray[np.float64], zeros: int, zeros_weight: float) -> _Tally:
    """`zeros` more rows, which sparse data leaves out, have the value 0. Few values go in order of appearance."""
    known = ~np.isnan(values)
    bits, weights = values[known].view(np.int64), weights[known]
    if not zeros and (weights == 1).all():
        distinct, counts = np.unique(bits, return_counts=True)
        if len(distinct) > _MOST_ORDERED_VALUES:
            return _Tally(distinct.view(np.float64), counts, counts.astype(np.float64))
    rows = np.ones(len(bits))
    if zeros:
        bits, rows, weights = np.append(0, bits), np.append(zeros, rows), np.append(zeros_weight, weights)
    distinct, first, inverse = np.unique(bits, return_index=True, return_inverse=True)
    order = np.argsort(first)
    counts = np.bincount(inverse, rows)[order].astype(np.intp)
    return _Tally(distinct.view(np.float64)[order], counts, np.bincount(inverse, weights)[order].astype(float))


def _statistics(attribute: Attribute, tally: _Tally, rows: int) -> AttributeStatistics:
    numbers = _summary(tally, rows) if attribute.is_number else None
    labels = _label_counts(attribute, tally) if attribute.is_nominal and attribute.labels else ()
    missing, unique = rows - int(tally.counts.sum()), int(np.count_nonzero(tally.counts == 1))
    return AttributeStatistics(attribute, missing, len(tally.values), unique, numbers, labels)


def _label_counts(attribute: Attribute, tally: _Tally) -> tuple[LabelCount, ...]:
    codes, size = tally.values.astype(np.intp), len(attribute.labels)
    counts, weights = np.bincount(codes, tally.counts, size), np.bincount(codes, tally.weights, size)
    return tuple(map(LabelCount, attribute.labels, map(int, counts), map(float, weights)))


def _summary(tally: _Tally, rows: int) -> NumberSummary:
    values, weights = tally.values[tally.weights > 0], tally.weights[tally.weights > 0]
    if not len(values):
        return NumberSummary()
    total = float(weights.sum())
    with np.errstate(all="ignore"):
        few = len(values) <= _MOST_ORDERED_VALUES
        mean = _running_mean(values, weights, rows) if few else float((weights * values).sum()) / total
        squares = float((weights * (values - mean) ** 2).sum())
    deviation = math.sqrt(squares / (total - 1)) if total > 1 else math.nan
    return NumberSummary(float(values.min()), float(values.max()), mean, deviation)


def _running_mean(values: NDArray[np.float64], weights: NDArray[np.float64], rows: int) -> float:
    """Summed in the order of Java's hash table, which decides the last digit shown when the mean is on a tie."""
    bits = values.view(np.uint64)
    hashes = (bits ^ (bits >> np.uint64(32))).astype(np.uint32).astype(np.int64)
    order = np.argsort((hashes ^ (hashes >> 16)) % (1 << (2 * rows - 1).bit_length()), kind="stable")
    (mean, total), *rest = zip(values[order].tolist(), weights[order].tolist(), strict=True)
    for value, weight in rest:
        total += weight
        mean += weight * (value - mean) / total
    return mean
