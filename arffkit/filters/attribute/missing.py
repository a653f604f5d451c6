"""ReplaceMissingValues."""

from dataclasses import dataclass

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import map_cells
from arffkit.filters.ranges import include_class_switch
from arffkit.filters.statistics import typical_values
from arffkit.saving.records import Floats, require, require_shape


@dataclass(frozen=True)
class ReplaceMissingValues(AttributeFilter):
    """Fills missing values with the mean or the commonest label."""

    weka_class = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    include_class: bool = include_class_switch()

    def _learn(self, data: Dataset) -> "FittedFilling":
        fills = typical_values(data)
        if data.class_index is not None and not self.include_class:
            fills[data.class_index] = np.nan
        return FittedFilling(self, data.header(), fills)


def filled(values: Floats, fills: Floats) -> Floats:
    return np.where(np.isnan(values), fills, values)


@dataclass(frozen=True, eq=False, repr=False)
class FittedFilling(FittedFilter):
    #: [attribute]: what a missing value becomes, which is NaN if it stays missing.
    fills: Floats

    def _convert(self, data: Dataset) -> Dataset:
        if not np.isnan(data.values.data if data.is_sparse else data.values).any():
            return data
        return map_cells(data, np.arange(len(self.fills)), lambda values, places: filled(values, self.fills[places]))

    def validate(self) -> None:
        super().validate()
        require_shape(self.fills, (len(self.header.attributes),), "values to fill in")
        for attribute, fill in zip(self.header.attributes, self.fills.tolist(), strict=True):
            is_label = fill.is_integer() and 0 <= fill < len(attribute.labels)
            require(attribute.is_number or is_label or np.isnan(fill), "a label to fill in is not declared")
