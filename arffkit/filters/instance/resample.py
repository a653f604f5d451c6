"""The unsupervised Resample, and the drawing of rows that the supervised one shares."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import State, next_below, seeded
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.filters.base import ANY_DATA, InstanceFilter
from arffkit.filters.mapping import check_growth
from arffkit.filters.ranges import invert_switch
from arffkit.runtime.compiler import kernel
from arffkit.saving.records import Indices
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Real


@dataclass(frozen=True)
class ResamplingFilter(InstanceFilter):
    """The options that both kinds of Resample end with."""

    random_state: int = seed()
    percentage: float = option(
        "-Z", 100.0, Real(least=0), "The sample's size, as a percentage of the rows.", synonyms=("sampleSizePercent",)
    )
    no_replacement: bool = switch("-no-replacement", "Draw no row twice.", synonyms=("noReplacement",))
    invert: bool = invert_switch("Keep the rows that were not drawn. It needs no_replacement.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.invert and not self.no_replacement:
            raise OptionError(f"{self.name}: -V needs -no-replacement. Add that, or leave out -V.")
        if self.no_replacement and self.percentage > 100:
            raise OptionError(f"{self.name}: -no-replacement cannot draw more rows than there are. Lower -Z to 100.")

    def check(self, data: Dataset) -> None:
        super().check(data)
        check_growth(data, len(data) * self.percentage / 100, self.name, "Lower -Z.")

    def _drawn(self, state: State, rows: Indices, size: int) -> Indices:
        if not self.no_replacement:
            places = np.empty(size, np.int64)
            _draw_with_replacement(state, len(rows), places)
            return rows[places]
        rows, left = rows.copy(), max(len(rows) - size, 0)
        _shuffle_down_to(state, rows, left)
        return rows[:left] if self.invert else rows[left:]


@dataclass(frozen=True)
class Resample(ResamplingFilter):
    """Draws a random sample of the rows."""

    weka_class = "weka.filters.unsupervised.instance.Resample"
    capabilities = replace(ANY_DATA, uses_weights=False, takes_seed=True)

    def _first_batch(self, data: Dataset) -> Dataset:
        size = int(len(data) * self.percentage / 100)
        return data.take(self._drawn(first_state(self.random_state), np.arange(len(data)), size))


def first_state(seed: int) -> State:
    """A generator for kernels."""
    return np.array([seeded(seed)], np.int64)


@kernel(steps=lambda places: 3 * len(places))
def _draw_with_replacement(state: State, bound: int, places: Any) -> None:
    for draw in range(len(places)):
        places[draw] = next_below(state, bound)


@kernel(steps=lambda rows, last: 3 * (len(rows) - last))
def _shuffle_down_to(state: State, rows: Any, last: int) -> None:
    """The first exchanges of a shuffle. Unlike a whole shuffle, it also draws for place 0."""
    for place in range(len(rows) - 1, last - 1, -1):
        other = next_below(state, place + 1)
        rows[place], rows[other] = rows[other], rows[place]
