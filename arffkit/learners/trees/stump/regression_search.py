"""Finding a stump's test for a numeric class. Every sum runs in Weka's order, as in the search for a nominal one.

Sums are kept as [3, ...]: those of w, of y w and of y y w, where y is the class and w the weight.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.cuts import midpoint
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Booleans, Floats, Indices


class Stump(NamedTuple):
    scatter: float
    attribute: int
    value: float
    #: The means where the test holds, where it does not, and where the value is missing.
    means: Floats


def best_stump(data: Dataset) -> Stump:
    """All the rows have a class."""
    with workload(len(data.inputs)), np.errstate(all="ignore"):
        return min(_stumps(data), key=lambda stump: stump.scatter)


def _stumps(data: Dataset) -> Iterator[Stump]:
    """The best stump on each input. Each numeric one sorts the rows from the order that the last one left."""
    targets, weights, order = data.column(data.class_column), data.weights, np.arange(len(data))
    terms = np.array([weights, targets * weights, targets * targets * weights])
    columns = tracked(columns_of(data, data.inputs), "Testing", len(data.inputs))
    for index, column in zip(data.inputs, columns, strict=True):
        values = column.values[order]
        if column.attribute.is_nominal:
            yield _best_label(index, values, terms, len(column.attribute.labels))
        else:
            sorting = weka_argsort(values)
            yield _best_cut(index, values, terms, sorting)
            order, terms = order[sorting], terms[:, sorting]


def _best_label(attribute: int, values: Floats, terms: Floats, label_count: int) -> Stump:
    known = ~np.isnan(values)
    firsts = np.array([np.bincount(values[known].astype(np.intp), line[known], label_count) for line in terms], float)
    label, scatter, means = _best_groups(firsts, _summed(firsts)[:, None] - firsts, terms, known)
    return Stump(scatter, attribute, float(label), means)


def _best_cut(attribute: int, values: Floats, terms: Floats, sorting: Indices) -> Stump:
    """The second group starts as the sum before sorting, and rows then move singly to the first."""
    known, ascending, moving = ~np.isnan(values), values[sorting], terms[:, sorting]
    cuts = np.flatnonzero(ascending[:-1] < ascending[1:])
    firsts, seconds = np.cumsum(moving, axis=1), np.cumsum(np.column_stack([_summed(terms[:, known]), -moving]), axis=1)
    place, scatter, means = _best_groups(firsts[:, cuts], seconds[:, cuts + 1], terms, known)
    return Stump(scatter, attribute, float(midpoint(*ascending[cuts[place] :][:2])) if len(cuts) else 0.0, means)


def _summed(terms: Floats) -> Floats:
    return np.array([running_sum(line) for line in terms])


def _best_groups(firsts: Floats, seconds: Floats, terms: Floats, known: Booleans) -> tuple[int, float, Floats]:
    """The first candidate with the least scatter, that scatter, and the means. An empty group has that of all rows."""
    whole, missing = _summed(terms), _summed(terms[:, ~known])
    if not firsts.size:
        return 0, np.inf, np.full(3, whole[1] / whole[0])
    scatters = _scatter(firsts) + _scatter(seconds) + _scatter(missing)
    place = int(scatters.argmin())
    weights, sums, _ = np.column_stack([firsts[:, place], seconds[:, place], missing])
    return place, scatters[place], np.where(weights > 0, sums / weights, whole[1] / whole[0])


def _scatter(sums: Floats) -> Floats:
    return np.where(sums[0] > 0, sums[2] - sums[1] * sums[1] / sums[0], 0.0)
