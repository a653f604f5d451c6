"""The supervised Resample, SpreadSubsample and ClassBalancer, which even out the classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import State, next_below
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.errors import counted, warn
from arffkit.filters.attribute.discretize import MOST_BINS, equal_width_cuts
from arffkit.filters.base import ANY_DATA, InstanceFilter, labelled_rows
from arffkit.filters.instance.resample import ResamplingFilter, first_state
from arffkit.filters.mapping import NUMBERS
from arffkit.runtime.compiler import kernel
from arffkit.saving.records import Indices
from arffkit.schemes.options import Option, option, seed, switch
from arffkit.schemes.values import Real, Truncated, Whole

_SAMPLES_CLASSES = replace(ANY_DATA, classes=("nominal",), uses_weights=False, takes_weights=False, takes_seed=True)


def _rows_by_class(data: Dataset, name: str) -> list[Indices]:
    """The rows of each class that occurs, in file order."""
    rows = labelled_rows(data, name)
    if len(rows) < len(data):
        warn(f"{data.title}: {name} leaves out {counted(len(data) - len(rows), 'row')} with no class.")
    sizes = np.bincount(data.classes[rows])
    return np.split(rows[np.argsort(data.classes[rows], kind="stable")], np.cumsum(sizes[sizes > 0]))[:-1]


@dataclass(frozen=True)
class Resample(ResamplingFilter):
    """Draws a random sample from each class, and can make the classes equally large."""

    weka_class = "weka.filters.supervised.instance.Resample"
    capabilities = _SAMPLES_CLASSES

    bias_to_uniform: float = option(
        "-B",
        0.0,
        Real(least=0, most=1),
        "With 0 the classes keep their shares, and with 1 they become equal.",
        synonyms=("biasToUniformClass",),
    )

    def options_in_line(self) -> Sequence[Option]:
        *shared, bias = self.declared_options()
        return [bias, *shared]

    def _first_batch(self, data: Dataset) -> Dataset:
        groups, state, bias = _rows_by_class(data, self.name), first_state(self.random_state), self.bias_to_uniform
        uniform_part = bias * sum(map(len, groups)) / len(groups)
        sizes = [int(self.percentage / 100 * ((1 - bias) * len(rows) + uniform_part)) for rows in groups]
        return data.take(np.concatenate([self._drawn(state, *pair) for pair in zip(groups, sizes, strict=True)]))


@dataclass(frozen=True)
class SpreadSubsample(InstanceFilter):
    """Drops random rows of the large classes."""

    weka_class = "weka.filters.supervised.instance.SpreadSubsample"
    capabilities = _SAMPLES_CLASSES

    max_ratio: float = option(
        "-M",
        0.0,
        Real(least=0),
        "The most that a class may be as a multiple of the smallest. 1 makes them equal, and 0 sets no limit.",
        synonyms=("distributionSpread",),
    )
    max_count: float = option(
        "-X", 0.0, Truncated(least=0), "The most rows of any class. 0 sets no limit.", synonyms=("maxCount",)
    )
    random_state: int = seed()
    adjust_weights: bool = switch(
        "-W", "Weigh the kept rows so that each class keeps its weight.", synonyms=("adjustWeights",)
    )

    def _first_batch(self, data: Dataset) -> Dataset:
        groups, state = _rows_by_class(data, self.name), first_state(self.random_state)
        sizes = np.array([len(rows) for rows in groups])
        kept_sizes = self._kept_sizes(sizes)
        kept = [_distinct_draws(state, rows, size) for rows, size in zip(groups, kept_sizes, strict=True)]
        sample = data.take(np.concatenate(kept))
        if self.adjust_weights:
            return sample.with_weights(np.repeat(sizes / np.maximum(kept_sizes, 1), kept_sizes))
        return sample

    def _kept_sizes(self, sizes: Indices) -> Indices:
        kept = np.minimum(sizes, int(sizes.min()) * self.max_ratio or np.inf)
        kept[sizes.argmin()] = sizes.min()
        return np.minimum(kept, self.max_count or np.inf).astype(np.intp)


def _distinct_draws(state: State, rows: Indices, size: int) -> Indices:
    places = np.empty(size, np.int64)
    _draw_distinct(state, np.zeros(len(rows), bool), places)
    return rows[places]


@kernel(steps=lambda places: 10 * len(places))
def _draw_distinct(state: State, taken: Any, places: Any) -> None:
    """Draw places in `taken` until there are enough, passing over repeats."""
    count = 0
    while count < len(places):
        place = next_below(state, len(taken))
        if not taken[place]:
            taken[place], places[count] = True, place
            count += 1


@dataclass(frozen=True)
class ClassBalancer(InstanceFilter):
    """Weighs the rows so that every class has the same total weight."""

    weka_class = "weka.filters.supervised.instance.ClassBalancer"
    capabilities = replace(ANY_DATA, classes=("nominal", *NUMBERS))

    n_bins: int = option(
        "-num-intervals",
        10,
        Whole(1, MOST_BINS),
        "The number of bins of equal width that stand for the classes of a numeric class.",
        synonyms=("numIntervals",),
    )

    def _first_batch(self, data: Dataset) -> Dataset:
        classes, count = self._classes(data)
        rows = np.flatnonzero(data.has_class & (data.weights > 0))
        totals, weights = np.bincount(classes[rows], data.weights[rows], count), data.weights.copy()
        weights[rows] = running_sum(totals) / count * weights[rows] / totals[classes[rows]]
        return data.with_weights(weights)

    def _classes(self, data: Dataset) -> tuple[Indices, int]:
        """Each row's label or bin, and the number of those, used or not."""
        if data.class_attribute.is_nominal:
            return data.classes, len(data.class_attribute.labels)
        (cuts,) = equal_width_cuts(data, np.array([data.class_column]), self.n_bins, self.name)
        return np.searchsorted(cuts, data.column(data.class_column)), len(cuts) + 1
