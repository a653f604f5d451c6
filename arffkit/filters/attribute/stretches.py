"""Sorted columns of numbers, and the class weights on each side of the gaps between their values.

Several columns stand one after another, so that each NumPy call serves them all. A stretch of one column runs from one
of its distinct values up to another, which it does not include. Gap g lies between the values g and g + 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.controls import control
from arffkit.dataset.columns import columns_of, known_places
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError
from arffkit.filters.statistics import all_whole
from arffkit.saving.records import Floats, Indices

#: Whole weights are looked up in a table of x ln x, if it needs no more entries than this for each row.
_TABLE_PER_ROW = 10
#: Columns are sorted together until their rows times the classes are about so many.
_GROUP_CELLS = 50_000


class Stretches(NamedTuple):
    firsts: Indices
    ends: Indices

    def where(self, chosen: Any) -> "Stretches":
        return Stretches(self.firsts[chosen], self.ends[chosen])

    @property
    def gap_counts(self) -> Indices:
        return self.ends - self.firsts - 1


class SortedColumns(ABC):
    """The rows with a known value, in ascending order, for one column after another."""

    def __init__(self, numbers: Floats, orders: Indices, classes: Indices, weights: Floats, class_count: int) -> None:
        """`numbers` is [column, row], and `orders` sorts each of its lines."""
        column_starts = np.arange(len(orders) + 1) * orders.shape[1]
        numbers = numbers.take(orders + column_starts[:-1, None]).ravel()
        known = known_places(numbers)
        numbers, rows = numbers[known], orders.ravel()[known]
        row_bounds = column_starts if isinstance(known, slice) else known.searchsorted(column_starts)
        is_start = np.ones(len(rows) + 1, bool)
        is_start[1:-1] = numbers[1:] != numbers[:-1]
        is_start[row_bounds] = True
        #: Where the rows of each distinct value start. The last start is the number of rows.
        self.starts = is_start.nonzero()[0]
        self.values, bounds = numbers[self.starts[:-1]], self.starts.searchsorted(row_bounds)
        #: Each whole column.
        self.columns = Stretches(bounds[:-1], bounds[1:])
        self._classes, self._weights, self._class_count = classes[rows], weights[rows], class_count

    @abstractmethod
    def totals(self, stretches: Stretches) -> Any:
        """The weights [class, stretch]."""

    @abstractmethod
    def sides(self, stretches: Stretches, totals: Any) -> Any:
        """The weights [side, class, gap] to the left and to the right of each gap, for one stretch after another."""

    def rough_xlogx(self, weights: Any) -> Floats:
        return _rough_xlogx(weights)


class _WholeWeights(SortedColumns):
    """Whole weights add up exactly, so one running count at the distinct values serves every stretch."""

    def __init__(self, table: Floats, *arguments: Any) -> None:
        super().__init__(*arguments)
        starts, count, self._table = self.starts, self._class_count, table
        ranks = np.arange(1, len(starts)).repeat(starts[1:] - starts[:-1])
        counts = np.bincount(self._classes * len(starts) + ranks, self._weights, count * len(starts))
        self._below = counts.astype(np.intp).reshape(count, len(starts)).cumsum(axis=1)

    def totals(self, stretches: Stretches) -> Any:
        return self._below.take(stretches.ends, 1) - self._below.take(stretches.firsts, 1)

    def sides(self, stretches: Stretches, totals: Any) -> Any:
        counts, below = stretches.gap_counts, self._below
        left, right = sides = np.empty((2, len(below), counts.sum()), np.intp)
        inner = [below[:, first + 1 : end] for first, end in np.transpose(stretches).tolist()]
        np.concatenate(inner, axis=1, out=left)
        left -= below.take(stretches.firsts, 1).repeat(counts, 1)
        np.subtract(totals.repeat(counts, 1), left, right)
        return sides

    def rough_xlogx(self, weights: Any) -> Floats:
        return self._table.take(weights)


class _FractionalWeights(SortedColumns):
    """Rows move from the right to the left one by one, so that the sums round as Weka's do."""

    def totals(self, stretches: Stretches) -> Any:
        runs = map(slice, self.starts[stretches.firsts], self.starts[stretches.ends])
        totals = [np.bincount(self._classes[run], self._weights[run], self._class_count) for run in runs]
        return np.reshape(totals, (len(totals), self._class_count)).T

    def sides(self, stretches: Stretches, totals: Any) -> Any:
        return np.concatenate([*map(self._sides_of, *stretches, totals.T)], axis=2)

    def _sides_of(self, first: int, end: int, total: Floats) -> Floats:
        starts = self.starts
        rows, last_rows = slice(starts[first], starts[end]), starts[first + 1 : end] - starts[first] - 1
        moves = np.where(self._classes[rows] == np.arange(len(total))[:, None], self._weights[rows], 0.0)
        lefts = moves.cumsum(axis=1)
        moves[:, 0] = total - moves[:, 0]
        return np.array([lefts[:, last_rows], np.subtract.accumulate(moves, axis=1)[:, last_rows]])


def sorted_columns(data: Dataset, columns: Indices) -> Iterator[SortedColumns]:
    """These columns in groups. All the rows have a class.

    With fractional weights, sums depend on the order of equal values, which Weka carries from sort to sort.
    """
    present, classes = np.unique(data.classes, return_inverse=True)
    _check_size(data, len(present))
    total, rows = data.weights.sum(), (classes, data.weights, len(present))
    is_whole = all_whole(data.weights) and total <= _TABLE_PER_ROW * len(data)
    table, order = _rough_xlogx(np.arange(total + 1 if is_whole else 0)), np.arange(len(data))
    waiting, step = columns_of(data, columns), 1 + _GROUP_CELLS // max(len(data) * len(present), 1)
    while len(numbers := np.array([column.values for column in islice(waiting, step)])):
        if is_whole:
            yield _WholeWeights(table, numbers, numbers.argsort(), *rows)
        else:
            orders = [order := order[weka_argsort(line[order])] for line in np.fmin(numbers, np.inf)]
            yield _FractionalWeights(numbers, np.array(orders), *rows)


def _check_size(data: Dataset, class_count: int) -> None:
    if len(data) * class_count > MOST_EXPANDED_CELLS:
        raise DataError(
            f"{data.title}: {len(data):,} rows of {class_count:,} classes are too many to discretize by. Rows times "
            f"classes may be at most {MOST_EXPANDED_CELLS:,}. Choose another class with {control('--class')}."
        )


def _rough_xlogx(weights: Any) -> Floats:
    return weights * np.log(np.where(weights > 0, weights, 1.0))
