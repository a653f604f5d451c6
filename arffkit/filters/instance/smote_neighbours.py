"""SMOTE's nearest neighbours.

A number adds its squared difference to the distance, and a label adds how far its shares of the classes are from the
other label's. Rounding decides ties, so one matrix product finds the near rows, and only those get Weka's arithmetic.
"""

from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.filters.mapping import NUMBERS, check_finite, of_kinds
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

_BLOCK_CELLS, _LEAST_BLOCK_ROWS = 250_000, 32
#: A generous bound on the product's rounding error, for each of its terms, as a share of the squared lengths.
_ERROR = 1e-14
#: For each neighbour wanted, so many groups of rows are searched for their nearest. More give a shorter list.
_GROUPS_PER_NEIGHBOUR = 16


class _Feature(NamedTuple):
    """One input. A nominal one has a table of the distances between its values, which index it."""

    values: Any
    table: Floats | None = None

    def distances(self, rows: Indices, others: Indices) -> Floats:
        if self.table is None:
            return np.square(self.values[rows] - self.values[others])
        return self.table[self.values[rows], self.values[others]]


def label_codes(values: Floats) -> Indices:
    """To SMOTE, a missing label is the first."""
    return np.nan_to_num(values).astype(np.intp)


def nearest_rows(members: Dataset, data: Dataset, count: int) -> Indices:
    """[member, neighbour]: so many other members, nearest first and ties in order. `data` has all labelled rows.

    A member that lacks a number is farther than any other from all of them.
    """
    lacking = np.isnan(members.values[:, of_kinds(members, NUMBERS)]).any(axis=1)
    complete, places = np.flatnonzero(~lacking), np.arange(count)
    neighbours = places + (places >= np.arange(len(members))[:, None])
    found = min(count, len(complete) - 1)
    if found > 0:
        neighbours[complete, :found] = complete[_search(_features(members.take(complete), data), len(complete), found)]
    if found >= 0:
        neighbours[complete, found:] = np.flatnonzero(lacking)[: count - found]
    return neighbours


def _features(members: Dataset, data: Dataset) -> list[_Feature]:
    numbers, nominal = of_kinds(members, NUMBERS), of_kinds(members, ["nominal"])
    with np.errstate(over="ignore"):
        check_finite(members, numbers, np.square(4 * len(numbers) * members.values[:, numbers]).max(axis=0), "SMOTE")
    features = {index: _Feature(np.ascontiguousarray(members.column(index))) for index in numbers}
    for index, column in zip(nominal, columns_of(data, nominal), strict=True):
        features[index] = _nominal_feature(label_codes(members.column(index)), label_codes(column.values), data.classes)
    return [features[index] for index in sorted(features)]


def _nominal_feature(own_codes: Indices, codes: Indices, classes: Indices) -> _Feature:
    """Labels with the same shares of the classes are one value here, which keeps the table small."""
    used, own_places = np.unique(own_codes, return_inverse=True)
    counted, class_count = np.isin(codes, used), int(classes.max()) + 1
    cells = np.searchsorted(used, codes[counted]) * class_count + classes[counted]
    counts = np.bincount(cells, minlength=len(used) * class_count).reshape(len(used), class_count)
    shares, values = np.unique(counts / counts.sum(axis=1, keepdims=True), axis=0, return_inverse=True)
    return _Feature(values.ravel()[own_places], np.array([row_sums(np.abs(shares - one)) for one in shares]))


def _factors(features: list[_Feature], size: int) -> tuple[Floats, Floats, Floats]:
    """Two matrices whose product is the squared distances, less a constant in each row, and each row's error."""
    queries, targets, lengths = [], [], np.zeros(size)
    for values, table in features:
        if table is None:
            centred = values - values.mean()
            queries.append(-2 * centred)
            targets.append(centred)
            lengths += np.square(centred)
        else:
            queries.append(table[values])
            targets.append(np.eye(len(table))[values])
    left, right = np.column_stack([*queries, np.ones(size)]), np.column_stack([*targets, lengths])
    most_from_labels = 2 * sum(feature.table is not None for feature in features)
    return left, np.ascontiguousarray(right.T), _ERROR * left.shape[1] * (lengths + lengths.max() + most_from_labels)


def _search(features: list[_Feature], size: int, count: int) -> Indices:
    left, right, errors = _factors(features, size)
    step = max(_BLOCK_CELLS // size, _LEAST_BLOCK_ROWS)
    firsts, found, pending = range(0, size, step), [], []
    for first in tracked(firsts, "Finding neighbours", len(firsts)):
        block = slice(first, first + step)
        pending.append(first * size + _shortlist(left[block] @ right, first, count, errors[block]))
        if first == firsts[-1] or sum(map(len, pending)) > _BLOCK_CELLS:
            found.append(_nearest_of(features, *np.divmod(np.concatenate(pending), size), count))
            pending = []
    return np.concatenate(found)


def _shortlist(distances: Floats, first: int, count: int, errors: Floats) -> Indices:
    """The cells of a block of rough distances that could be among their row's nearest.

    The minima of so many separate groups are as many different rows, so no nearer row lies beyond the largest of them.
    """
    height, size = distances.shape
    np.fill_diagonal(distances[:, first : first + height], np.inf)
    groups = min(size, _GROUPS_PER_NEIGHBOUR * count)
    minima = distances[:, : size - size % groups].reshape(height, -1, groups).min(axis=1)
    limits = np.partition(minima, count - 1, axis=1)[:, count - 1] + errors
    return np.flatnonzero(distances <= limits[:, None])


def _nearest_of(features: list[_Feature], rows: Indices, others: Indices, count: int) -> Indices:
    """Each row's nearest among these pairs, which are in ascending order."""
    squares = np.zeros(len(rows))
    for feature in features:
        squares += feature.distances(rows, others)
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    return others[np.lexsort((np.sqrt(squares), rows))][starts[:, None] + np.arange(count)]
