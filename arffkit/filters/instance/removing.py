"""RemoveWithValues and RemoveDuplicates, which drop rows for what they hold."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from arffkit.dataset.coding import codes_of, looked_up
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.base import Filter, FirstBatch, InstanceFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import NUMBERS, map_columns, of_kinds, require_columns
from arffkit.filters.ranges import invert_switch, listed_positions
from arffkit.saving.records import Floats, Indices, require, require_within
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Position, Range, Real


@dataclass(frozen=True)
class RemoveWithValues(Filter):
    """Removes the rows in which one attribute has a small number or one of some labels."""

    weka_class = "weka.filters.unsupervised.instance.RemoveWithValues"

    threshold: float = option("-S", 0.0, Real(), "Numbers below this are removed.", synonyms=("splitPoint",))
    attribute: str = option("-C", "last", Position(), "The attribute to test.", synonyms=("attributeIndex",))
    labels: str = option(
        "-L", "first-last", Range(may_be_empty=False), "The labels to remove.", synonyms=("nominalIndices",)
    )
    invert: bool = invert_switch("Keep those numbers or labels, and remove the others.")
    remove_missing: bool = switch("-M", "Also remove rows that lack the value.", synonyms=("matchMissingValues",))
    drop_labels: bool = switch("-H", "Drop the removed labels from the header.", synonyms=("modifyHeader",))
    first_batch_only: bool = switch(
        "-F", "Remove no rows from later batches, such as a test set.", synonyms=("dontFilterAfterFirstBatch",)
    )

    def _fit(self, data: Dataset) -> FirstBatch:
        (index,) = listed_positions(self, self.attribute, len(data.attributes), data.title)
        fitted = FittedRowTest(self, data.header(), index, np.array(self._kept_labels(data, index), np.intp))
        return FirstBatch(fitted, fitted.converted_rows(data, fitted.passing_rows(data)))

    def _kept_labels(self, data: Dataset, index: int) -> list[int]:
        tested = data.attributes[index]
        if tested.is_number:
            return []
        if not tested.is_nominal:
            raise DataError(
                f"{data.title}: {self.name} tests a number or a label, and {tested.name!r} is {tested.kind}. "
                "Choose another attribute with -C, or make a string nominal with StringToNominal first."
            )
        listed = dict.fromkeys(listed_positions(self, self.labels, len(tested.labels), data.title, "label"))
        return list(listed) if self.invert else [code for code in range(len(tested.labels)) if code not in listed]


@dataclass(frozen=True, eq=False, repr=False)
class FittedRowTest(FittedFilter):
    options: RemoveWithValues
    attribute_index: int
    #: For a nominal attribute, the labels that pass, in the order of an output header without the others.
    kept_labels: Indices

    def passing_rows(self, data: Dataset) -> Indices:
        values, options = data.column(self.attribute_index), self.options
        if self.header.attributes[self.attribute_index].is_nominal:
            passes = np.isin(values, self.kept_labels)
        else:
            passes = (values < options.threshold) == options.invert
        return np.flatnonzero(np.where(np.isnan(values), not options.remove_missing, passes))

    def converted_rows(self, data: Dataset, rows: Indices) -> Dataset:
        return self.under_output_header(self._convert(data.take(rows)))

    def convert_with_rows(self, data: Dataset) -> tuple[Dataset, Indices]:
        rows = np.arange(len(data)) if self.options.first_batch_only else self.passing_rows(data)
        return self.converted_rows(data, rows), rows

    def _convert(self, data: Dataset) -> Dataset:
        return map_columns(data, self._relabelled, self._with_kept_labels)

    @cached_property
    def _relabelled(self) -> Indices:
        tested = [self.attribute_index] if self.options.drop_labels else []
        return of_kinds(self.header, ["nominal"], tested, include_class=True)

    def _with_kept_labels(self, place: int, column: Column) -> Iterable[Column]:
        labels = column.attribute.labels
        codes = np.full(len(labels), np.nan)
        codes[self.kept_labels] = np.arange(len(self.kept_labels))
        attribute = replace(column.attribute, labels=tuple(labels[code] for code in self.kept_labels))
        return [Column(attribute, looked_up(codes, codes_of(column.values)))]

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, np.array([self.attribute_index]), ["nominal", *NUMBERS])
        require(self.kept_labels.shape == np.unique(self.kept_labels).shape, "a label is kept twice")
        label_count = len(self.header.attributes[self.attribute_index].labels)
        require_within(self.kept_labels, 0, label_count - 1, "labels to keep")


@dataclass(frozen=True)
class RemoveDuplicates(InstanceFilter):
    """Keeps only the first of each set of rows that agree in every attribute."""

    weka_class = "weka.filters.unsupervised.instance.RemoveDuplicates"

    def _first_batch(self, data: Dataset) -> Dataset:
        firsts: dict[Hashable, int] = {}
        for row, key in enumerate(_row_keys(data)):
            firsts.setdefault(key, row)
        return data.take(np.fromiter(firsts.values(), np.intp))


def _row_keys(data: Dataset) -> Iterable[Hashable]:
    """For each row, a key that equals another row's if all their values agree."""
    if not data.objects:
        return _number_keys(data)
    plain = data.select(index for index in range(len(data.attributes)) if index not in data.objects)
    return zip(_number_keys(plain), *map(_object_keys, columns_of(data, data.objects)), strict=True)


def _number_keys(data: Dataset) -> Iterable[Hashable]:
    if not data.is_sparse:
        return map(np.ndarray.tobytes, _canonical(data.values))
    matrix = data.values.sorted_indices()
    matrix.eliminate_zeros()
    columns, values = matrix.indices, _canonical(matrix.data)
    return ((columns[start:end].tobytes(), values[start:end].tobytes()) for start, end in pairwise(matrix.indptr))


def _canonical(values: Floats) -> Floats:
    """A copy in which equal values have equal bits: there is one NaN, and no negative zero."""
    values = np.add(values, 0.0, order="C")
    values[np.isnan(values)] = np.nan
    return values


def _object_keys(column: Column) -> Iterable[Hashable]:
    keys = [item if isinstance(item, str) else tuple(_row_keys(item)) for item in column.objects or ()]
    return (None if code < 0 else keys[code] for code in codes_of(column.values).tolist())
