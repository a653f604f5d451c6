"""The unsupervised NominalToBinary, which replaces labels by indicator attributes."""

from collections.abc import Iterator
from dataclasses import dataclass

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column
from arffkit.dataset.dataset import Dataset
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import check_width, indicator, map_columns, of_kinds, require_columns
from arffkit.filters.ranges import attribute_range, invert_switch, selected
from arffkit.saving.records import Indices
from arffkit.schemes.options import switch


@dataclass(frozen=True)
class IndicatorFilter(AttributeFilter):
    """The options that both kinds of NominalToBinary have."""

    unsupported_flags = (("-spread-attribute-weight", "sharing an attribute's weight among its indicators"),)

    nominal_output: bool = switch(
        "-N", "Make the indicators nominal, with the labels f and t.", synonyms=("binaryAttributesNominal",)
    )
    all_labels: bool = switch(
        "-A", "Give each label an indicator even where there are only two.", synonyms=("transformAllValues",)
    )

    def indicator_attribute(self, source: Attribute, labels: str) -> Attribute:
        name = f"{source.name}={labels}"
        if self.nominal_output:
            return Attribute(name, "nominal", ("f", "t"), weight=source.weight)
        return Attribute(name, weight=source.weight)

    def check_size(self, data: Dataset, columns: Indices) -> None:
        attributes = [data.attributes[index] for index in columns]
        if attributes:
            widest = max(attributes, key=lambda attribute: len(attribute.labels))
            width = len(data.attributes) + sum(len(attribute.labels) - 1 for attribute in attributes)
            check_width(data, width, self.name, f"Leave out {widest.name!r}, which has {len(widest.labels):,} labels.")


@dataclass(frozen=True)
class NominalToBinary(IndicatorFilter):
    """Replaces a nominal attribute by a 0 or 1 indicator for each label."""

    weka_class = "weka.filters.unsupervised.attribute.NominalToBinary"

    attributes: str = attribute_range()
    invert: bool = invert_switch()

    def _learn(self, data: Dataset) -> "FittedIndicators":
        columns = of_kinds(data, ["nominal"], selected(self, data, self.attributes, self.invert))
        return FittedIndicators(self, data.header(), columns)


@dataclass(frozen=True, eq=False, repr=False)
class FittedIndicators(FittedFilter):
    options: IndicatorFilter
    #: The nominal attributes that are replaced.
    columns: Indices

    def _convert(self, data: Dataset) -> Dataset:
        self.options.check_size(data, self.columns)
        return map_columns(data, self.columns, self._indicators)

    def _indicators(self, place: int, column: Column) -> Iterator[Column]:
        source, options = column.attribute, self.options
        if len(source.labels) > 2 or options.all_labels:
            for code, label in enumerate(source.labels):
                yield Column(
                    options.indicator_attribute(source, label), indicator(column.values == code, column.values)
                )
        elif options.nominal_output:
            yield column
        elif len(source.labels) == 2:
            yield Column(options.indicator_attribute(source, source.labels[1]), column.values)
        else:
            yield Column(Attribute(source.name, weight=source.weight), column.values)

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, ["nominal"])
