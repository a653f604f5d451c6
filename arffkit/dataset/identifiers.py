"""Inputs that name or number the rows, and so teach a classifier nothing true."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset

_LEAST_ROWS = 20
#: In a smaller table, such as a textbook's, evenly spaced values are as likely to be measurements.
_LEAST_ROWS_TO_LEAK = 30
_SAMPLE_ROWS, _FAR_STEPS = 1000, 50
_IDENTIFIER_NAME = re.compile(r"(?i:(?<![a-z])(id|index|key|no|nr|row|serial|unnamed)(?![a-z]))|[a-z](Id|ID|No)$")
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
    gaps, equal = np.diff(distinct), int((counts * (counts - 1) // 2).sum())
    rounded = np.round(np.log(gaps), 5)
    sizes, frequencies = np.unique(rounded, return_counts=True)
    adjacent = int((counts[1:] * counts[:-1])[rounded == sizes[frequencies.argmax()]].sum())
    if _too_few_equal(equal, adjacent, 1, len(values)):
        return True
    if (distinct % 1).any() or gaps.max() > 2**53:
        return False
    # Where most rows were taken out of a numbering, few of those that are left lie only one step apart.
    step = int(np.gcd.reduce(gaps.astype(np.int64)))
    return _too_few_equal(equal, _pairs_within(distinct, counts, _FAR_STEPS * step), _FAR_STEPS, len(values))


def _pairs_within(distinct: NDArray[np.float64], counts: NDArray[np.intp], distance: float) -> int:
    """The pairs of rows whose values differ, but by no more than this."""
    totals = np.cumsum(counts)
    return int((counts * (totals[np.searchsorted(distinct, distinct + distance, "right") - 1] - totals)).sum())


def _too_few_equal(equal: int, near: int, steps: int, rows: int) -> bool:
    """Whether chance, at 1 in 2,000, cannot explain so few equal pairs among those within so many steps."""
    if near < max(rows / 20, 4 * steps * equal, 1):
        return False
    # Chernoff's bound on the binomial distribution. Each count is set against what a measurement would give.
    expected_equal = (near + equal) / (2 * steps + 1)
    surprise = near * math.log(near / (2 * steps * expected_equal)) + equal * math.log(max(equal, 1) / expected_equal)
    return surprise >= math.log(2000)


def gives_away_class(data: Dataset, index: int) -> bool:
    """Whether an input that numbers the rows gives away a nominal class, because the file's order does.

    Evenly spaced values may also be a designed series of doses or ages. Fractions and negative numbers are taken for
    such, and so are numbers in a shuffled file, unless the attribute is named like an identifier.
    """
    attribute = data.attributes[index]
    if not (attribute.is_number and data.class_attribute.is_nominal) or data.has_class.sum() < _LEAST_ROWS_TO_LEAK:
        return False
    values, classes = data.column(index)[data.has_class], data.classes[data.has_class]
    known = values[np.isfinite(values)]
    counts_rows = known.min(initial=0) >= 0 and not (known % 1).any() and _comes_in_runs(classes)
    named_so = bool(_IDENTIFIER_NAME.search(attribute.name))
    return (counts_rows or named_so) and _comes_in_runs(classes[np.argsort(values, kind="stable")])


def _comes_in_runs(classes: NDArray[np.intp]) -> bool:
    """Whether neighbours share their class far more often than by chance."""
    shares = np.bincount(classes) / len(classes)
    chance, alike = float((shares**2).sum()), float((classes[1:] == classes[:-1]).mean())
    kappa = (alike - chance) / (1 - chance) if chance < 1 else 0.0
    return kappa >= max(0.1, 4 / math.sqrt(len(classes)))
