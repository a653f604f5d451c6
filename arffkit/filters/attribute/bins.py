"""What both kinds of Discretize share: turning numbers into the bins between cuts, and naming the bins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import Any, Self

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column
from arffkit.dataset.dataset import Dataset
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import NUMBERS, check_width, indicator, map_columns, require_columns
from arffkit.saving.records import Floats, Indices, require, require_shape, require_within
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Whole

#: So many decimals tell any two numbers of 1 or more apart.
_ENOUGH_DECIMALS = 17
#: With at most so many cuts and at least so many rows, comparing with every cut is quicker than a binary search.
_FEW_CUTS, _MANY_ROWS = 100, 2000


def precision_option() -> Any:
    """Declare the field `precision`."""
    return option("-precision", 6, Whole(0, 300), "The most decimals in a label.", synonyms=("binRangePrecision",))


@dataclass(frozen=True)
class BinningFilter(AttributeFilter):
    """The options that both kinds of Discretize start with. Each also declares `precision`."""

    unsupported_flags = (("-spread-attribute-weight", "sharing an attribute's weight among its binary attributes"),)

    binary: bool = switch("-D", "Make an attribute of two bins for each cut.", synonyms=("makeBinary",))
    bin_numbers: bool = switch("-Y", "Label the bins by number, as in B1of4.", synonyms=("useBinNumbers",))

    def labels(self, cuts: Floats) -> tuple[str, ...]:
        """The bins' labels, whose single quotes are part of them. The precision rises until they all differ."""
        if not cuts.size:
            return ("'All'",)
        if self.bin_numbers:
            return tuple(f"'B{number}of{len(cuts) + 1}'" for number in range(1, len(cuts) + 2))
        attempts = (_interval_labels(cuts, decimals) for decimals in count(self.value_of("precision")))
        return next(labels for labels in attempts if len(set(labels)) == len(labels))


def _interval_labels(cuts: Floats, decimals: int) -> tuple[str, ...]:
    ends = [decimal_text(cut, decimals if abs(cut) < 1 else min(decimals, _ENOUGH_DECIMALS)) for cut in cuts.tolist()]
    return (*(f"'({low}-{high}]'" for low, high in pairwise(["-inf", *ends])), f"'({ends[-1]}-inf)'")


def midpoints(values: Floats, gaps: Any) -> Floats:
    """The cuts after these places among ascending values. Beside an infinity, a cut is the lower value."""
    with np.errstate(invalid="ignore", over="ignore"):
        middles = (values[gaps] + values[gaps + 1]) / 2
    return np.where(np.isfinite(middles), middles, values[gaps])


def distinct_cuts(cuts: Floats) -> Floats:
    """Each once, in ascending order."""
    return np.array(sorted(set(cuts.tolist())))


def bins_of(values: Floats, cuts: Floats) -> Floats:
    """The number of cuts below each value."""
    values = np.ascontiguousarray(values)
    if len(cuts) > _FEW_CUTS or len(values) < _MANY_ROWS:
        bins = np.searchsorted(cuts, values)
    else:
        bins = sum(((values > cut).view(np.int8) for cut in cuts), np.zeros(len(values), np.int8))
    return np.where(np.isnan(values), np.nan, bins)


@dataclass(frozen=True, eq=False, repr=False)
class FittedBins(FittedFilter):
    options: BinningFilter
    #: The attributes that are made nominal.
    columns: Indices
    #: The ascending cuts of one attribute after another, and how many each has.
    cuts: Floats
    cut_counts: Indices

    @classmethod
    def of(cls, options: BinningFilter, data: Dataset, columns: Indices, cuts: Iterable[Floats]) -> Self:
        distinct = [*map(distinct_cuts, cuts)]
        counts = np.array([len(each) for each in distinct], np.intp)
        return cls(options, data.header(), columns, np.concatenate([np.empty(0), *distinct]), counts)

    @cached_property
    def cuts_by_column(self) -> list[Floats]:
        """The cuts of each of `columns`."""
        return np.split(self.cuts, np.cumsum(self.cut_counts))[:-1]

    @cached_property
    def _attributes(self) -> list[list[Attribute]]:
        """For each of `columns`, the attributes that replace it."""
        pairs = zip(self.columns, self.cuts_by_column, strict=True)
        return [list(self._attributes_for(self.header.attributes[index], cuts)) for index, cuts in pairs]

    def _attributes_for(self, source: Attribute, cuts: Floats) -> Iterator[Attribute]:
        parts = {source.name: cuts}
        if self.options.binary and cuts.size:
            parts = {f"{source.name}_{place + 1}": cuts[place : place + 1] for place in range(len(cuts))}
        for name, own_cuts in parts.items():
            yield Attribute(name, "nominal", self.options.labels(own_cuts), weight=source.weight)

    def _convert(self, data: Dataset) -> Dataset:
        if self.options.binary:
            check_width(data, len(data.attributes) + len(self.cuts), self.options.name, "Use fewer bins, or no -D.")
        return map_columns(data, self.columns, self._binned)

    def _binned(self, place: int, column: Column) -> Iterator[Column]:
        attributes, cuts, values = self._attributes[place], self.cuts_by_column[place], column.values
        if len(attributes) > 1:
            for attribute, cut in zip(attributes, cuts, strict=True):
                yield Column(attribute, indicator(values > cut, values))
        else:
            yield Column(attributes[0], bins_of(values, cuts))

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, NUMBERS)
        require_shape(self.cut_counts, self.columns.shape, "numbers of cuts")
        require_within(self.cut_counts, 0, self.cuts.size, "numbers of cuts")
        require_shape(self.cuts, (int(self.cut_counts.sum()),), "cuts")
        require_within(self.cuts, -np.inf, np.inf, "cuts")
        require(all((cuts[1:] > cuts[:-1]).all() for cuts in self.cuts_by_column), "the cuts do not ascend")
