"""The supervised Discretize, which cuts where the classes change, until a cut no longer pays for its description."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_log, exact_xlogx
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.tolerance import negligible
from arffkit.controls import control
from arffkit.dataset.columns import columns_of, run_starts
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError
from arffkit.filters.attribute.bins import BinningFilter, FittedBins, distinct_cuts, midpoints, precision_option
from arffkit.filters.base import ANY_DATA
from arffkit.filters.mapping import NUMBERS, of_kinds
from arffkit.filters.ranges import attribute_range, invert_switch, selected
from arffkit.filters.statistics import all_whole
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import switch

#: If two scores differ by less than this for each unit of weight, Weka's own rounding could rank them either way.
_NEAR = 1e-10
#: Whole weights are looked up in a table of x ln x, if it needs no more entries than this for each row.
_TABLE_PER_ROW = 10

_remembered_log = lru_cache(4096)(exact_log)


class _Split(NamedTuple):
    """A stretch of sorted rows, cut at its best gap. The lists hold class weights."""

    whole: list[float]
    left: list[float]
    right: list[float]
    #: The number of cuts that the best is taken to be chosen from.
    candidates: int


@dataclass(frozen=True)
class Discretize(BinningFilter):
    """Turns numbers into bins that separate the classes, by Fayyad and Irani's MDL method."""

    weka_class = "weka.filters.supervised.attribute.Discretize"
    capabilities = replace(ANY_DATA, classes=("nominal",))

    better_encoding: bool = switch(
        "-E", "Count only the gaps between distinct values as possible cuts.", synonyms=("useBetterEncoding",)
    )
    kononenko: bool = switch("-K", "Accept cuts by Kononenko's criterion.", synonyms=("useKononenko",))
    invert: bool = invert_switch()
    attributes: str = attribute_range()
    precision: int = precision_option()

    def _learn(self, data: Dataset) -> FittedBins:
        columns = of_kinds(data, NUMBERS, selected(self, data, self.attributes, self.invert))
        return FittedBins.of(self, data, columns, self.cuts_of(data, columns))

    def cuts_of(self, data: Dataset, columns: Indices) -> list[Floats]:
        """The ascending cuts of each of these numeric attributes."""
        with workload(len(columns)):
            sorted_columns = tracked(_sorted_columns(data.labelled(), columns[::-1]), "Discretizing", len(columns))
            return [self._cuts(column) for column in sorted_columns][::-1]

    def _cuts(self, column: "_SortedColumn") -> Floats:
        """A stretch runs from one distinct value up to another, which it does not include."""
        gaps, stretches = [], [(0, len(column.values))]
        while stretches:
            first, end = stretches.pop()
            if end - first < 2:
                continue
            whole, sides = column.class_weights(first, end)
            if _class_count(whole) < 2:
                continue
            best = _best_gap(sides, _total(whole), column.xlogx)
            left, right = sides[:, :, best].tolist()
            candidates = end - first - 1 if self.better_encoding else int(column.starts[end] - column.starts[first]) - 1
            if self._accepts(_Split(whole, left, right, candidates)):
                gaps.append(first + best)
                stretches += pairwise([first, first + best + 1, end])
        return distinct_cuts(midpoints(column.values, np.array(gaps, np.intp))) if gaps else np.empty(0)

    def _accepts(self, split: _Split) -> bool:
        entropy = _entropy(split.whole)
        gain = entropy - _entropy(split.left, split.right)
        return gain > 0 and (_kononenko_accepts(split) if self.kononenko else gain > _least_gain(split, entropy))


class _SortedColumn(NamedTuple):
    """One attribute's rows with a known value, in ascending order."""

    #: The distinct values, and where the rows of each start. The last start is the number of rows.
    values: Floats
    starts: Indices
    #: For a stretch, the weights [class], and those [side, class, gap] to the left and to the right of each gap.
    class_weights: Callable[[int, int], tuple[list[float], Any]]
    #: An approximate x ln x for arrays of those weights.
    xlogx: Callable[[Any], Floats]


def _sorted_columns(data: Dataset, columns: Indices) -> Iterator[_SortedColumn]:
    """With fractional weights, sums depend on the order of equal values, which Weka carries from sort to sort."""
    present, classes = np.unique(data.classes, return_inverse=True)
    _check_size(data, len(present))
    weights, total = data.weights, data.weights.sum()
    whole_weights = all_whole(weights) and total <= _TABLE_PER_ROW * len(data)
    table, order = _xlogx(np.arange(total + 1 if whole_weights else 0)), np.arange(len(data))
    for column in columns_of(data, columns):
        values = np.ascontiguousarray(column.values)
        known = ~np.isnan(values)
        if whole_weights:
            rows = np.argsort(values)[: np.count_nonzero(known)]
        else:
            order = order[weka_argsort(np.where(known, values, np.inf)[order])]
            rows = order[known[order]]
        values = values[rows]
        starts = run_starts(values)
        tally = (_counted if whole_weights else _moved_singly)(classes[rows], weights[rows], starts, len(present))
        yield _SortedColumn(values[starts[:-1]], starts, tally, table.take if whole_weights else _xlogx)


def _check_size(data: Dataset, class_count: int) -> None:
    if len(data) * class_count > MOST_EXPANDED_CELLS:
        raise DataError(
            f"{data.title}: {len(data):,} rows of {class_count:,} classes are too many to discretize by. Rows times "
            f"classes may be at most {MOST_EXPANDED_CELLS:,}. Choose another class with {control('--class')}."
        )


def _counted(classes: Indices, weights: Floats, starts: Indices, class_count: int) -> Callable[[int, int], Any]:
    """Whole weights add up exactly, so one running count at the distinct values serves every stretch."""
    ranks = np.arange(1, len(starts)).repeat(starts[1:] - starts[:-1])
    counts = np.bincount(classes * len(starts) + ranks, weights, class_count * len(starts))
    below = counts.astype(np.intp).reshape(class_count, len(starts)).cumsum(axis=1)

    def class_weights(first: int, end: int) -> tuple[list[float], Any]:
        sides = np.empty((2, class_count, end - first - 1), np.intp)
        np.subtract(below[:, first + 1 : end], below[:, first, None], sides[0])
        np.subtract(below[:, end, None], below[:, first + 1 : end], sides[1])
        return (below[:, end] - below[:, first]).tolist(), sides

    return class_weights


def _moved_singly(classes: Indices, weights: Floats, starts: Indices, class_count: int) -> Callable[[int, int], Any]:
    """Rows move from the right to the left one by one, so that the sums round as Weka's do."""

    def class_weights(first: int, end: int) -> tuple[list[float], Any]:
        rows, last_rows = slice(starts[first], starts[end]), starts[first + 1 : end] - starts[first] - 1
        moves = np.where(classes[rows] == np.arange(class_count)[:, None], weights[rows], 0.0)
        lefts = moves.cumsum(axis=1)
        moves[:, 0] = lefts[:, -1] - moves[:, 0]
        rights = np.subtract.accumulate(moves, axis=1)
        return lefts[:, -1].tolist(), np.array([lefts[:, last_rows], rights[:, last_rows]])

    return class_weights


def _xlogx(weights: Any) -> Floats:
    return weights * np.log(np.where(weights > 0, weights, 1.0))


def _best_gap(sides: Any, weight: float, xlogx: Callable[[Any], Floats]) -> int:
    """The first gap of least entropy. Only the gaps near the best get Weka's own arithmetic."""
    left, right = xlogx(np.add.reduce(sides, 1)) - np.add.reduce(xlogx(sides), 1)
    scores = left + right
    near = (scores <= scores[scores.argmin()] + _NEAR * weight).nonzero()[0].tolist()
    return near[0] if len(near) == 1 else min(near, key=lambda gap: _entropy(*sides[:, :, gap].tolist()))


def _total(weights: list[float]) -> float:
    """Python's own `sum` compensates for rounding, and Java's loop does not."""
    total = 0.0
    for weight in weights:
        total += weight
    return total


@lru_cache(4096)
def _remembered_xlogx(weight: float) -> float:
    return exact_xlogx(float(weight))


def _entropy(*groups: list[float]) -> float:
    """The class entropy within the groups, in bits, summed in Weka's order."""
    terms = weight = 0.0
    for group in groups:
        total = 0.0
        for part in group:
            terms += _remembered_xlogx(part)
            total += part
        terms -= _remembered_xlogx(total)
        weight += total
    return 0.0 if negligible(weight) else -terms / (weight * LN2)


def _class_count(weights: list[float]) -> int:
    return len([weight for weight in weights if weight > 0])


def _least_gain(split: _Split, entropy: float) -> float:
    """The gain that Fayyad and Irani's criterion asks of a cut, given the whole stretch's entropy."""
    classes = _class_count(split.whole)
    right, left = _class_count(split.right) * _entropy(split.right), _class_count(split.left) * _entropy(split.left)
    delta = math.log(3**classes - 2) / LN2 - (classes * entropy - right - left)
    return (_remembered_log(float(split.candidates)) / LN2 + delta) / _total(split.whole)


def _kononenko_accepts(split: _Split) -> bool:
    """Whether the two sides and the cut take fewer bits to describe than the whole stretch."""
    classes = _class_count(split.whole)
    shares, rows = zip(*(_description_bits(side, classes) for side in split[:3]), strict=True)
    after = _remembered_log(float(split.candidates)) / LN2 + (shares[1] + shares[2]) + (rows[1] + rows[2])
    return rows[0] + shares[0] > after


def _description_bits(weights: list[float], classes: int) -> tuple[float, float]:
    """The bits that tell a set's class weights, and those that then tell each row's class."""
    weights = [max(weight, 0) for weight in weights]
    total = _total(weights)
    shares = _log_factorial(total + classes - 1) - _log_factorial(classes - 1) - _log_factorial(total)
    return shares / LN2, (_log_factorial(total) - _total([*map(_log_factorial, weights)])) / LN2


def _log_factorial(number: float) -> float:
    """Small sets often tie exactly. SciPy's function rounds as Weka's does, and Python's own does not."""
    from scipy.special import gammaln

    return float(gammaln(number + 1))
