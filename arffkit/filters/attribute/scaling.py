"""Normalize and Standardize."""

from dataclasses import dataclass

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.mapping import (
    NUMBERS,
    check_filling,
    check_finite,
    map_cells,
    of_kinds,
    require_columns,
    with_attributes,
)
from arffkit.filters.ranges import include_class_switch
from arffkit.filters.statistics import bounds, means_and_deviations
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape
from arffkit.schemes.options import option
from arffkit.schemes.values import Real


@dataclass(frozen=True)
class Normalize(AttributeFilter):
    """Scales numbers to the range from 0 to 1."""

    weka_class = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = option("-S", 1.0, Real(), "The width of the output's range.")
    translation: float = option("-T", 0.0, Real(), "Where the output's range starts.")
    include_class: bool = include_class_switch()

    def _learn(self, data: Dataset) -> "FittedScaling":
        columns = of_kinds(data, NUMBERS, include_class=self.include_class)
        lows, highs = finite_bounds(data, columns, self.name)
        return FittedScaling(self, data.header(), columns, *unit_range(lows, highs))


@dataclass(frozen=True)
class Standardize(AttributeFilter):
    """Scales numbers to a mean of 0 and a standard deviation of 1."""

    weka_class = "weka.filters.unsupervised.attribute.Standardize"

    include_class: bool = include_class_switch()

    def _learn(self, data: Dataset) -> "FittedScaling":
        columns = of_kinds(data, NUMBERS, include_class=self.include_class)
        check_filling(data, len(columns))
        means, deviations = means_and_deviations(data, columns)
        check_finite(data, columns, np.maximum(np.abs(means), deviations), self.name)
        return FittedScaling(self, data.header(), columns, means, np.where(deviations > 0, deviations, 1.0))


@np.errstate(invalid="ignore", over="ignore")
@np.errstate(over="ignore", invalid="ignore")
def finite_bounds(data: Dataset, columns: Indices, name: str) -> tuple[Floats, Floats]:
    """The least and greatest value of these columns, or NaN. An infinite range is refused in the filter's name."""
    lows, highs = (bound[columns] for bound in bounds(data.values))
    check_finite(data, columns, np.where(np.isnan(lows), 0, highs - lows), name)
    return lows, highs


@np.errstate(over="ignore")
def unit_range(lows: Floats, highs: Floats) -> tuple[Floats, Floats]:
    """The offsets and divisors that map these ranges to [0, 1]. A constant column is 0 ever after."""
    varies = highs > lows
    return np.where(varies, lows, 0.0), np.where(varies, highs - lows, np.inf)


def rescale(values: Matrix, offsets: Floats, divisors: Floats) -> None:
    """Subtract and divide, in place."""
    values -= offsets
    values /= divisors


def require_scaling(offsets: Floats, divisors: Floats, count: int) -> None:
    require_finite(offsets, (count,), "offsets")
    require_shape(divisors, (count,), "ranges")
    require((divisors > 0).all(), "a range is not above 0")


@dataclass(frozen=True, eq=False, repr=False)
class FittedScaling(FittedFilter):
    """A value becomes (value - offset) / divisor. Normalize then applies its scale and translation."""

    #: The attributes that are scaled. The other arrays have an item for each.
    columns: Indices
    #: The least values, or the means.
    offsets: Floats
    #: The ranges, which are infinite for a constant; or the standard deviations, which are 1 for a constant.
    divisors: Floats

    def _convert(self, data: Dataset) -> Dataset:
        dates = np.array([index for index in self.columns.tolist() if data.attributes[index].kind == "date"], np.intp)
        scaled = map_cells(data, self.columns, self._scaled)
        return with_attributes(scaled, dates, lambda date: Attribute(date.name, weight=date.weight))

    @np.errstate(invalid="ignore", over="ignore")
    def _scaled(self, values: Floats, places: Indices) -> Floats:
        values = values.copy()
        rescale(values, self.offsets[places], self.divisors[places])
        if isinstance(self.options, Normalize):
            values *= self.options.scale
            values += np.where(np.isinf(self.divisors[places]), 0.0, self.options.translation)
        return values

    def validate(self) -> None:
        super().validate()
        require_columns(self.header, self.columns, NUMBERS)
        require_scaling(self.offsets, self.divisors, len(self.columns))
