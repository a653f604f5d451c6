"""The unsupervised Discretize, whose bins have equal width or equal frequency."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.filters.attribute.bins import BinningFilter, FittedBins, midpoints, precision_option
from arffkit.filters.attribute.scaling import finite_bounds
from arffkit.filters.mapping import NUMBERS, of_kinds
from arffkit.filters.ranges import attribute_range, include_class_switch, invert_switch, selected
from arffkit.filters.statistics import all_whole
from arffkit.runtime.compiler import kernel, workload
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.values import Real, Whole

MOST_BINS = 100_000


@dataclass(frozen=True)
class Discretize(BinningFilter):
    """Turns numbers into bins of equal width or equal frequency."""

    weka_class = "weka.filters.unsupervised.attribute.Discretize"
    unsupported_flags = (*BinningFilter.unsupported_flags, ("-O", "searching for the number of bins"))  # type: ignore[assignment]

    equal_frequency: bool = switch(
        "-F", "Give the bins about equal weight, not equal width.", synonyms=("useEqualFrequency",)
    )
    invert: bool = invert_switch()
    n_bins: int = option("-B", 10, Whole(1, MOST_BINS), "The number of bins.", synonyms=("bins",))
    bin_weight: float = option(
        "-M",
        -1.0,
        Real(),
        "If above 0, the weight that each bin should have, in place of a number of bins.",
        synonyms=("desiredWeightOfInstancesPerInterval",),
        needs=When("equal_frequency", (True,)),
    )
    attributes: str = attribute_range()
    precision: int = precision_option()
    include_class: bool = include_class_switch()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.binary and self.include_class:
            raise OptionError(
                f"{self.name}: -D cannot split the class into several. Drop -D or -unset-class-temporarily."
            )

    def _learn(self, data: Dataset) -> FittedBins:
        chosen = selected(self, data, self.attributes, self.invert)
        columns = of_kinds(data, NUMBERS, chosen, include_class=self.include_class)
        if not self.equal_frequency:
            return FittedBins.of(self, data, columns, equal_width_cuts(data, columns, self.n_bins, self.name))
        with workload(len(columns)):
            cuts = [self._equal_frequency_cuts(column.values, data.weights) for column in columns_of(data, columns)]
        return FittedBins.of(self, data, columns, cuts)

    def _equal_frequency_cuts(self, values: Floats, weights: Floats) -> Floats:
        values, weights = _ascending(values, weights)
        total = running_sum(weights)
        wanted, target = self.n_bins - 1.0, total / self.n_bins
        if self.bin_weight > 0:
            wanted, target = float(np.floor(min(total / self.bin_weight, 2**31 - 1))), self.bin_weight
        gaps = np.empty(len(values), np.int64)
        return midpoints(values, gaps[: _choose_gaps(values, weights, total, wanted, target, gaps)])


def equal_width_cuts(data: Dataset, columns: Indices, bins: int, name: str) -> list[Floats]:
    """The cuts of each column. One that is constant or never known has none."""
    ranges = zip(*finite_bounds(data, columns, name), strict=True)
    return [low + (high - low) / bins * np.arange(1, bins) if high > low else np.empty(0) for low, high in ranges]


def _ascending(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The known values in order, with their weights. If those are whole, equal values are merged."""
    values = np.ascontiguousarray(values)
    known = ~np.isnan(values)
    if (weights == 1).all():  # Sorting the values alone is several times quicker than sorting their rows.
        distinct, counts = np.unique(values[known], return_counts=True)
        return distinct, counts.astype(float)
    if all_whole(weights):
        distinct, ranks = np.unique(values[known], return_inverse=True)
        return distinct, np.bincount(ranks, weights[known]).astype(float)
    order = weka_argsort(np.where(known, values, np.inf))
    order = order[known[order]]
    return values[order], weights[order]


@kernel
def _choose_gaps(values: Any, weights: Any, remainder: float, wanted: float, target: float, gaps: Any) -> int:
    """Go up the values, and cut at the gap nearest to where a bin reaches its target weight. Return the cuts' number.

    A gap is named by the place of the value below it. After each cut, the bins to come share the weight that is left.
    """
    made, previous_gap = 0, -1
    weight = previous_weight = 0.0  # since the latest cut, up to here and up to the previous gap
    for place in range(len(values) - 1):
        weight += weights[place]
        remainder -= weights[place]
        if values[place] == values[place + 1] or made >= wanted:
            continue
        if weight < target:
            previous_gap, previous_weight = place, weight
            continue
        if previous_gap >= 0 and target - previous_weight < weight - target:
            gaps[made], previous_gap = previous_gap, place
            weight -= previous_weight
        else:
            gaps[made], previous_gap, weight = place, -1, 0.0
        made, previous_weight = made + 1, weight
        target = (remainder + weight) / (wanted + 1 - made)
    if made < wanted and previous_gap >= 0:
        gaps[made] = previous_gap
        made += 1
    return made
