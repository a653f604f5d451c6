"""The two measures of correlation that CFS uses. They are rounded afterwards, so the order of sums is free here.

Each gives the attributes' spreads, and a function for the correlations of one attribute with all.
"""

from collections.abc import Callable

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.missing import filled
from arffkit.filters.mapping import check_finite, check_room
from arffkit.filters.statistics import typical_values
from arffkit.saving.records import Floats
from arffkit.selection.evaluators.contingency import Contingency

Correlations = tuple[Floats, Callable[[int], Floats]]


def uncertainty_correlations(data: Dataset, missing_separate: bool) -> Correlations:
    """For a nominal class: symmetrical uncertainty. As in Weka, two inputs that have none count as redundant."""
    contingency, count = Contingency(data, missing_separate), len(data.attributes)

    def correlations(attribute: int) -> Floats:
        row = np.zeros(count)
        for group, tables in contingency.tables_with(attribute):
            row[group] = _symmetrical_uncertainties(tables)
        return np.where(row < EPSILON, attribute != data.class_index, row)

    return np.ones(count), correlations


def _symmetrical_uncertainties(tables: Floats) -> Floats:
    first, second, joint = map(_entropies, (tables.sum(axis=2), tables.sum(axis=1), tables.reshape(len(tables), -1)))
    varies = (first >= EPSILON) & (second >= EPSILON)
    return np.divide(2 * (first + second - joint), first + second, out=np.zeros(len(tables)), where=varies)


def _entropies(counts: Floats) -> Floats:
    """Of each row of counts, in nats, times its total."""
    return -(counts * np.log(np.where(counts > 0, counts / counts.sum(axis=1, keepdims=True), 1))).sum(axis=1)


@np.errstate(over="ignore", invalid="ignore")
def pearson_correlations(data: Dataset, missing_separate: bool) -> Correlations:
    """For a numeric class: the size of Pearson's correlation, averaged over the labels of a nominal attribute."""
    is_nominal = np.array([attribute.is_nominal for attribute in data.attributes])
    width = sum(len(attribute.labels) + 1 for attribute in data.attributes)
    check_room(data, max(len(data), width if is_nominal.any() else 0), width, "CfsSubsetEval", "Use fewer attributes.")
    pairs = zip(columns_of(data), typical_values(data), strict=True)
    parts = [_numeric_columns(column, -1 if missing_separate else fill, fill) for column, fill in pairs]
    starts = np.cumsum([0, *map(len, parts)])
    columns, of_label = np.concatenate(parts), np.repeat(is_nominal, np.diff(starts))
    means, is_constant = columns.mean(axis=1), columns.min(axis=1) == columns.max(axis=1)
    columns -= means[:, None]
    variances = np.where(is_constant, 0, np.einsum("ij,ij->i", columns, columns) / len(data))
    shares = np.where(of_label, means, 1)
    spreads = np.sqrt(np.add.reduceat(shares * variances, starts[:-1]))
    check_finite(data, np.arange(len(spreads)), spreads, "CfsSubsetEval")
    deviations = np.sqrt(np.where(variances > 0, variances, 1))

    def correlations(attribute: int) -> Floats:
        own, is_input = slice(*starts[attribute : attribute + 2]), attribute != data.class_index
        covariances = columns[own] @ columns.T / len(data)
        sizes = np.abs(covariances) / np.outer(deviations[own], deviations)
        sizes[is_constant[own]] = sizes[:, is_constant] = is_input
        # Of two columns of 0 and 1, the covariance tells the share of the rows that are in both.
        in_both = np.outer(shares[own], shares) + covariances * np.outer(of_label[own], of_label)
        in_both[in_both < 0.5 / len(data)] = 0
        row = np.add.reduceat((in_both * sizes).sum(axis=0), starts[:-1])
        return np.where((row == 0) & (is_nominal | is_nominal[attribute]), is_input, row)

    return np.where(spreads > 0, spreads, 1), correlations


def _numeric_columns(column: Column, label_fill: float, number_fill: float) -> Floats:
    """[column, row]: a number as it is, or 0 and 1 for each label that occurs."""
    if not column.attribute.is_nominal:
        return filled(column.values, np.array(number_fill))[None]
    labels = filled(column.values, np.nan_to_num(label_fill))
    return (labels == np.array(sorted(set(labels.tolist())))[:, None]).astype(float)
