"""The supervised NominalToBinary, which for a numeric class orders the labels by their mean class."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import running_sum
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.coding import codes_of, looked_up
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.indicators import FittedIndicators, IndicatorFilter
from arffkit.filters.base import ANY_DATA
from arffkit.filters.mapping import indicator, of_kinds
from arffkit.saving.records import Floats, Indices, require


@dataclass(frozen=True)
class NominalToBinary(IndicatorFilter):
    """Replaces a nominal attribute by indicators, which for a numeric class split the labels by their mean class."""

    weka_class = "weka.filters.supervised.attribute.NominalToBinary"
    capabilities = replace(ANY_DATA, classes=("nominal", "numeric", "date"))

    def _learn(self, data: Dataset) -> FittedIndicators:
        columns = of_kinds(data, ["nominal"])
        if data.class_attribute.is_nominal:
            return FittedIndicators(self, data.header(), columns)
        all_binary = all(len(data.attributes[index].labels) <= 2 for index in columns)
        if self.nominal_output and not self.all_labels and all_binary:
            columns = columns[:0]
        targets = data.column(data.class_column)
        orders = tuple(_by_mean_class(column, targets, data.weights) for column in columns_of(data, columns))
        return FittedOrderedIndicators(self, data.header(), columns, orders)


@np.errstate(invalid="ignore", divide="ignore", over="ignore")
def _by_mean_class(column: Column, targets: Floats, weights: Floats) -> Indices:
    """The labels in ascending order of mean. Unused labels all tie, so Weka's own sort is needed."""
    known, count = ~np.isnan(column.values) & ~np.isnan(targets), len(column.attribute.labels)
    codes = codes_of(column.values[known])
    sums = np.bincount(codes, weights[known] * targets[known], count)
    totals = np.bincount(codes, weights[known], count)
    overall = np.divide(running_sum(sums), running_sum(totals))
    return weka_argsort(np.where(totals > EPSILON, sums / totals, overall))


@dataclass(frozen=True, eq=False, repr=False)
class FittedOrderedIndicators(FittedIndicators):
    #: For each of `columns`, its labels in ascending order of their mean class.
    orders: tuple[Indices, ...]

    def _indicators(self, place: int, column: Column) -> Iterator[Column]:
        labels = [column.attribute.labels[code] for code in self.orders[place]]
        ranks = looked_up(np.argsort(self.orders[place]), codes_of(column.values))
        for rank in range(1, len(labels)):
            attribute = self.options.indicator_attribute(column.attribute, ",".join(labels[rank:]))
            yield Column(attribute, indicator(ranks >= rank, ranks))

    def validate(self) -> None:
        super().validate()
        require(len(self.orders) == len(self.columns), "an attribute has no order of labels")
        for index, order in zip(self.columns, self.orders, strict=True):
            every_label = np.arange(len(self.header.attributes[index].labels))
            require(np.array_equal(np.sort(order), every_label), "an order does not hold each label once")
