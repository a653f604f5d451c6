"""NumericToNominal, StringToNominal, NominalToString and NumericToBinary, which change attributes' types."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import looked_up
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import Texts, retyped, texts_of
from arffkit.errors import counted, listed, warn
from arffkit.filters.base import AttributeFilter, Filter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import (
    NUMBERS,
    indicator,
    map_cells,
    map_columns,
    of_kinds,
    require_columns,
    with_attributes,
)
from arffkit.filters.ranges import attribute_range, include_class_switch, invert_switch, selected
from arffkit.formats.arff.dates import DateFormat
from arffkit.saving.records import Indices, require

_LABEL_DECIMALS = 6


@dataclass(frozen=True)
class NumericToNominal(AttributeFilter):
    """Makes numbers nominal, with a label for each value."""

    weka_class = "weka.filters.unsupervised.attribute.NumericToNominal"

    attributes: str = attribute_range()
    invert: bool = invert_switch()

    def _learn(self, data: Dataset) -> "FittedLabels":
        columns = of_kinds(data, NUMBERS, selected(self, data, self.attributes, self.invert), include_class=True)
        return FittedLabels.of(self, data, columns)


@dataclass(frozen=True)
class StringToNominal(AttributeFilter):
    """Makes strings nominal, with a label for each text."""

    weka_class = "weka.filters.unsupervised.attribute.StringToNominal"
    unsupported_flags = (("-V", "inverting the range, which Weka rejects too"),)

    attributes: str = attribute_range("last")

    def _learn(self, data: Dataset) -> "FittedLabels":
        columns = of_kinds(data, ["string"], selected(self, data, self.attributes), include_class=True)
        return FittedLabels.of(self, data, columns)


def _label_texts(column: Column) -> Texts:
    """A text for each distinct value, in the order of the labels. Numbers that are close may have the same text."""
    if not column.attribute.is_number:
        return texts_of(column)
    known, codes = ~np.isnan(column.values), np.full(len(column.values), -1)
    bits = column.values[known].view(np.int64)
    # Flipping a negative number's other bits gives integers that ascend as the numbers do, with -0 before 0.
    _, first, codes[known] = np.unique(bits ^ ((bits >> 63) & (2**63 - 1)), return_index=True, return_inverse=True)
    numbers = column.values[known][first].tolist()
    if column.attribute.kind == "date":
        return Texts(DateFormat(column.attribute.date_format).format_all(numbers) if numbers else [], codes)
    return Texts([decimal_text(number, _LABEL_DECIMALS) for number in numbers], codes)


@dataclass(frozen=True, eq=False, repr=False)
class FittedLabels(FittedFilter):
    #: The attributes that are made nominal, and the labels of each.
    columns: Indices
    labels: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, options: Filter, data: Dataset, columns: Indices) -> Self:
        labels, merged = [], []
        for column in columns_of(data, columns):
            texts = _label_texts(column).distinct
            labels.append(tuple(dict.fromkeys(texts)))
            if len(labels[-1]) < len(texts):
                merged.append(
                    f"the {len(texts):,} of {column.attribute.name!r} get {counted(len(labels[-1]), 'label')}"
                )
        if merged:
            warn(f"{data.title}: {options.name} gives one label to values that print alike: {listed(merged)}.")
        return cls(options, data.header(), columns, tuple(labels))

    def _convert(self, data: Dataset) -> Dataset:
        lost = []

        def labelled(place: int, column: Column) -> Iterator[Column]:
            source, labels, texts = column.attribute, self.labels[place], _label_texts(column)
            codes = {label: code for code, label in enumerate(labels)}
            values = looked_up([codes.get(text, np.nan) for text in texts.distinct], texts.codes)
            if count := int((np.isnan(values) & (texts.codes >= 0)).sum()):
                lost.append(f"{count:,} in {source.name!r}")
            yield Column(Attribute(source.name, "nominal", labels, weight=source.weight), values)

        result = map_columns(data, self.columns, labelled)
        if lost:
            warn(f"{data.title}: values that {self.options.name} was not fitted on become missing: {listed(lost)}.")
        return result

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, [*NUMBERS, "string"])
        require(len(self.labels) == len(self.columns), "an attribute has no labels")
        require(all(len(set(labels)) == len(labels) for labels in self.labels), "an attribute has the same label twice")


@dataclass(frozen=True)
class NominalToString(AttributeFilter):
    """Makes nominal attributes strings."""

    weka_class = "weka.filters.unsupervised.attribute.NominalToString"

    attributes: str = attribute_range("last", flag="-C")

    def _learn(self, data: Dataset) -> "FittedStrings":
        columns = of_kinds(data, ["nominal"], selected(self, data, self.attributes), include_class=True)
        return FittedStrings(self, data.header(), columns)


@dataclass(frozen=True, eq=False, repr=False)
class FittedStrings(FittedFilter):
    #: The attributes that are made strings.
    columns: Indices

    def _convert(self, data: Dataset) -> Dataset:
        return map_columns(data, self.columns, lambda _, column: [retyped(column, "string")])

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, ["nominal"])


@dataclass(frozen=True)
class NumericToBinary(AttributeFilter):
    """Makes numbers nominal, with the label 0 for zero and 1 for any other value."""

    weka_class = "weka.filters.unsupervised.attribute.NumericToBinary"

    attributes: str = attribute_range()
    invert: bool = invert_switch()
    include_class: bool = include_class_switch()

    def _learn(self, data: Dataset) -> "FittedNonzero":
        chosen = selected(self, data, self.attributes, self.invert)
        return FittedNonzero(self, data.header(), of_kinds(data, NUMBERS, chosen, include_class=self.include_class))


@dataclass(frozen=True, eq=False, repr=False)
class FittedNonzero(FittedFilter):
    #: The attributes that are made binary.
    columns: Indices

    def _convert(self, data: Dataset) -> Dataset:
        def binary(source: Attribute) -> Attribute:
            return Attribute(f"{source.name}_binarized", "nominal", ("0", "1"), weight=source.weight)

        mapped = map_cells(data, self.columns, lambda values, _: indicator(values != 0, values))
        return with_attributes(mapped, self.columns, binary)

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, NUMBERS)
