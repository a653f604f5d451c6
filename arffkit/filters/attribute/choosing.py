"""Remove, Reorder and RemoveUseless, which choose the attributes to keep."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from arffkit.controls import control
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import texts_of
from arffkit.errors import OptionError
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import of_kinds
from arffkit.filters.ranges import attribute_range, invert_switch, listed_positions, selected
from arffkit.filters.statistics import bounds
from arffkit.saving.records import Indices, require, require_within
from arffkit.schemes.options import option
from arffkit.schemes.values import Truncated


@dataclass(frozen=True)
class Remove(AttributeFilter):
    """Removes a range of attributes."""

    weka_class = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = invert_switch("Keep the attributes of the range, in its order, and remove the others.")
    attributes: str = attribute_range("", "The attributes to remove.")

    def _learn(self, data: Dataset) -> "FittedColumns":
        kept = self._listed(data) if self.invert else selected(self, data, self.attributes, invert=True)
        return FittedColumns(self, data.header(), np.array(kept, np.intp))

    def _listed(self, data: Dataset) -> list[int]:
        """As in Weka, a list of all the attributes does not reorder them."""
        listed = listed_positions(self, self.attributes, len(data.attributes), data.title)
        if len(set(listed)) < len(listed):
            raise OptionError(
                f"{self.name}: {self.attributes!r} names an attribute twice. Name each once, or copy it with Reorder."
            )
        return sorted(listed) if len(listed) == len(data.attributes) else listed


@dataclass(frozen=True)
class Reorder(AttributeFilter):
    """Puts the attributes in a given order, and removes those that it does not name."""

    weka_class = "weka.filters.unsupervised.attribute.Reorder"

    attributes: str = attribute_range(help="The attributes in their new order, where 5-3 means 5,4,3.")

    def _learn(self, data: Dataset) -> "FittedColumns":
        order = [index for item in self.attributes.split(",") for index in self._as_written(item, data)]
        if data.class_index is not None and order.count(data.class_index) > 1:
            raise OptionError(
                f"{data.title}: {self.short_scheme} repeats the class, {data.class_attribute.name!r}. "
                f"Name it once, or use {control('--class', 'none')}."
            )
        return FittedColumns(self, data.header(), np.array(order, np.intp))

    def _as_written(self, item: str, data: Dataset) -> list[int]:
        ascending, start = (
            listed_positions(self, text, len(data.attributes), data.title) for text in (item, item.partition("-")[0])
        )
        return ascending if ascending[:1] == start else ascending[::-1]


@dataclass(frozen=True)
class RemoveUseless(AttributeFilter):
    """Removes attributes that are constant, and nominal ones that differ in nearly every row."""

    weka_class = "weka.filters.unsupervised.attribute.RemoveUseless"

    max_distinct_percent: float = option(
        "-M",
        99.0,
        Truncated(least=0),
        "The most distinct labels for each 100 known values.",
        synonyms=("maximumVariancePercentageAllowed",),
    )

    def _learn(self, data: Dataset) -> "FittedColumns":
        useful = np.less(*bounds(data.values))
        textual = of_kinds(data, ["nominal", "string"], np.flatnonzero(useful))
        useful[textual] = [self._varies_usefully(column) for column in columns_of(data, textual)]
        if data.class_index is not None:
            useful[data.class_index] = True
        return FittedColumns(self, data.header(), np.flatnonzero(useful))

    def _varies_usefully(self, column: Column) -> bool:
        counts = texts_of(column).counts()
        distinct = np.count_nonzero(counts)
        too_many = column.attribute.is_nominal and distinct / counts.sum() * 100 > self.max_distinct_percent
        return bool(distinct > 1 and not too_many)


@dataclass(frozen=True, eq=False, repr=False)
class FittedColumns(FittedFilter):
    #: The attributes of the output. If any is repeated, every name gets the number of its copy.
    columns: Indices

    def _convert(self, data: Dataset) -> Dataset:
        columns, values = self.columns.tolist(), data.values[:, self.columns]
        if data.is_sparse:
            values.sort_indices()
        attributes = [data.attributes[index] for index in columns]
        if len(set(columns)) < len(columns):
            copies: Counter[str] = Counter()
            for place, attribute in enumerate(attributes):
                copies[attribute.name] += 1
                attributes[place] = replace(attribute, name=f"{attribute.name}_{copies[attribute.name]}")
        objects = {place: data.objects[index] for place, index in enumerate(columns) if index in data.objects}
        class_index = columns.index(data.class_index) if data.class_index in columns else None
        return replace(data, attributes=tuple(attributes), values=values, objects=objects, class_index=class_index)

    def validate(self) -> None:
        super().validate()
        require(self.columns.ndim == 1 and self.columns.size, "no attributes are kept")
        require_within(self.columns, 0, len(self.header.attributes) - 1, "attributes to keep")
