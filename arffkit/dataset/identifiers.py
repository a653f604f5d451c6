"""Inputs that name or number the rows, and so teach a classifier nothing true."""

import math

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset

_LEAST_ROWS = 20
#: In a smaller table, such as a textbook's, evenly spaced values are as likely to be measurements.
_LEAST_ROWS_TO_LEAK = 30
_SAMPLE_ROWS = 1000
#: The least share of the rows that have a label of their own, and a number of their own.
_LEAST_NAMED, _LEAST_DISTINCT = 0.9, 0.8


def likely_identifiers(data: Dataset) -> list[int]:
    """Nominal inputs with a new label in nearly every row, and numeric ones that only number the rows."""
    if len(data) < _LEAST_ROWS:
        return []
    filled = data.inputs
    if data.is_sparse:
        counts = np.bincount(data.values.indices, minlength=len(data.attributes))
        filled = [index for index in filled if counts[index] >= _LEAST_DISTINCT * len(data)]
    sample = np.sort(data.take(slice(_SAMPLE_ROWS)).select(filled).dense(), axis=0)
    with np.errstate(invalid="ignore"):
        varied = np.flatnonzero((np.diff(sample, axis=0) > 0).mean(axis=0) >= _LEAST_DISTINCT).tolist()
    candidates = [filled[at] for at in varied if _may_identify(data.attributes[filled[at]].kind, sample[:, at])]
    return [
        index
        for index, column in zip(candidates, columns_of(data, candidates), strict=True)
        if column.attribute.is_nominal or _numbers_the_rows(column.values)
    ]


def _may_identify(kind: str, sorted_sample: NDArray[np.float64]) -> bool:
    """A quick look at the first rows, which spares sorting every column of measurements."""
    known = sorted_sample[np.isfinite(sorted_sample)]
    if kind == "nominal":
        return (np.diff(known) > 0).sum() >= _LEAST_NAMED * (len(sorted_sample) - 1)
    return kind == "numeric" and (not (known % 1).any() or _numbers_the_rows(known))


@np.errstate(all="ignore")
def _numbers_the_rows(values: NDArray[np.float64]) -> bool:
    """Whether values often lie one step apart, but hardly ever repeat. Their order, and any gaps, do not matter.

    A measurement cannot do that by chance: for every two pairs of its rows that lie one step apart, about one is equal.
    """
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < max(_LEAST_DISTINCT * len(values), 2):
        return False
    gaps = np.diff(distinct)
    sizes, frequencies = np.unique(np.round(np.log(gaps), 5), return_counts=True)
    at_step = np.round(np.log(gaps), 5) == sizes[frequencies.argmax()]
    adjacent, equal = int((counts[1:] * counts[:-1])[at_step].sum()), int((counts * (counts - 1) // 2).sum())
    pairs = adjacent + equal
    too_few_equal = equal + 0.5 <= pairs / 3 - 2.8 * math.sqrt(pairs * 2 / 9)  # beyond chance, at about 1 in 1,000
    return too_few_equal and adjacent >= max(len(values) / 20, 4 * equal)


def gives_away_class(data: Dataset, index: int) -> bool:
    """Whether rows that are neighbours by this identifier share their nominal class far more often than by chance."""
    if not (data.attributes[index].is_number and data.class_attribute.is_nominal):
        return False
    classes = data.classes[data.has_class][np.argsort(data.column(index)[data.has_class], kind="stable")]
    if len(classes) < _LEAST_ROWS_TO_LEAK:
        return False
    shares = np.bincount(classes) / len(classes)
    chance, alike = float((shares**2).sum()), float((classes[1:] == classes[:-1]).mean())
    kappa = (alike - chance) / (1 - chance) if chance < 1 else 0.0
    return kappa >= max(0.1, 4 / math.sqrt(len(classes)))
