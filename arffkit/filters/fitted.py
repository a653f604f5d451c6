"""What every fitted filter offers."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.matching import match_test
from arffkit.errors import DataError
from arffkit.filters.mapping import map_cells, of_kinds
from arffkit.formats.files import as_dataset
from arffkit.saving.fitted import Fitted
from arffkit.saving.records import Indices, require
from arffkit.schemes.scheme import Scheme


def relation_suffix(scheme: Scheme) -> str:
    """What a filter adds to the relation name: its class, flags and values, with nothing between them."""
    return f"-{scheme.weka_class}{''.join(word.strip() for word in scheme.words())}"


def with_whole_dates(data: Dataset) -> Dataset:
    """A mean of dates can fall between two milliseconds. Models use it as it is, but no file can hold it."""
    dates = of_kinds(data, ["date"], include_class=True)
    return map_cells(data, dates, lambda values, _: np.trunc(values)) if dates.size else data


@dataclass(frozen=True, eq=False, repr=False)
class FittedFilter(Fitted):
    """What a filter learnt from its first batch, which is all that it needs for later ones."""

    # A subclass adds what it learnt as fields, and defines `_convert` and `validate`.

    @property
    def output(self) -> Dataset:
        """The filtered data that it was fitted to. A filter that was saved, or is inside a model, lacks it."""
        if "_output" not in vars(self):
            raise AttributeError("A filter that was saved, or is part of a model, holds no rows. Call apply(data).")
        return vars(self)["_output"]

    def holding(self, output: Dataset) -> Self:
        """A copy that has this `output`. It is no field, since all of a record's fields are saved."""
        copy = replace(self)
        vars(copy).update(vars(self), _output=with_whole_dates(output))
        return copy

    @cached_property
    def output_header(self) -> Dataset:
        """The relation name, attributes and class of every filtered batch."""
        header = self._convert(self.header).header()
        return replace(header, relation=header.relation + relation_suffix(self.options))

    def apply(self, data: Any) -> Dataset:
        """Filter a later batch: a Dataset, a DataFrame or a path, whose columns and labels are matched by name."""
        return with_whole_dates(self.convert(self.matched(data)))

    def matched(self, data: Any) -> Dataset:
        """The rows under the first batch's header. They keep their class, which they may also lack."""
        return match_test(self.header, as_dataset(data, like=self.header), new_classes=False)

    def convert(self, data: Dataset) -> Dataset:
        """`apply` for rows that have the first batch's header already, as those inside a model do."""
        return self.convert_with_rows(data)[0]

    def convert_with_rows(self, data: Dataset) -> tuple[Dataset, Indices]:
        """`convert`, and the indices of the rows that are left. Only RemoveWithValues drops any."""
        return self.under_output_header(self._convert(data)), np.arange(len(data))

    def takes(self, header: Dataset) -> bool:
        """Whether `convert` may be given rows under this header."""
        return (header.attributes, header.class_index) == (self.header.attributes, self.header.class_index)

    def under_output_header(self, data: Dataset) -> Dataset:
        header = self.output_header
        return replace(
            data, relation=header.relation, attributes=header.attributes, class_index=header.class_index, origin=None
        )

    def _convert(self, data: Dataset) -> Dataset:
        """The same rows with the output's attributes and class. It is also given the header, which has no rows."""
        raise NotImplementedError

    def text(self) -> str:
        before, after = len(self.header.attributes), len(self.output_header.attributes)
        return f"{self.scheme}\n\nRelation:     {self.output_header.relation}\nAttributes:   {before} in, {after} out\n"

    def validate(self) -> None:
        require(self.options.kind == "filter", "the scheme is not a filter")

    def check_output_header(self) -> None:
        """Raise if the output has no attributes, or two of the same name."""
        name, title, seen = self.options.short_scheme, self.header.title, set()
        if not self.output_header.attributes:
            raise DataError(f"{title}: {name} leaves no attributes. Change its options, so that it keeps some.")
        for attribute in self.output_header.attributes:
            if attribute.name in seen:
                raise DataError(
                    f"{title}: {name} would make two attributes named {attribute.name!r}. "
                    "Rename or remove one of the attributes that they come from."
                )
            seen.add(attribute.name)


@dataclass(frozen=True, eq=False, repr=False)
class Passthrough(FittedFilter):
    """Lets later batches through untouched, but for the relation name."""

    def _convert(self, data: Dataset) -> Dataset:
        return data
