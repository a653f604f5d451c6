"""Drawing rows by weight with Walker's alias method, in Weka's order of steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom, next_double
from arffkit.arithmetic.sums import running_sum
from arffkit.runtime.compiler import kernel

Array = NDArray[Any]


class RowSampler:
    """Draws rows with replacement, each with a probability in proportion to its weight."""

    def __init__(self, weights: NDArray[np.float64]) -> None:
        heights = len(weights) * (weights / running_sum(weights))
        short = heights < 1
        self._aliases = np.zeros(len(weights), dtype=np.intp)
        if short.any() and not short.all():
            queue = np.concatenate([np.flatnonzero(short), np.flatnonzero(~short)[::-1]])
            _assign_aliases(queue, int(short.sum()), heights, self._aliases)
        self._limits = heights + np.arange(len(weights))

    def draw(self, random: JavaRandom, count: int) -> NDArray[np.intp]:
        return self.draw_each([random], count)[0]

    def draw_each(self, randoms: Sequence[JavaRandom], count: int) -> NDArray[np.intp]:
        """[generator, draw]."""
        states = np.array([random.state for random in randoms], np.int64)
        rows = np.empty((len(randoms), count), np.intp)
        _draw(states, self._limits, self._aliases, rows)
        for random, state in zip(randoms, states.tolist(), strict=True):
            random.state = state
        return rows


@kernel
def _assign_aliases(queue: Array, donor_place: int, heights: Array, aliases: Array) -> None:
    """Fill each row whose height is below 1 from a donor, its alias. In the queue, short rows precede donors."""
    for place in range(len(queue) - 1):
        row, donor = queue[place], queue[donor_place]
        aliases[row] = donor
        heights[donor] += heights[row] - 1
        donor_place += heights[donor] < 1
        if donor_place == len(queue):
            return


@kernel(steps=lambda rows: rows.shape[1])
def _draw(states: Array, limits: Array, aliases: Array, rows: Array) -> None:
    """The steps are those of one sample, since an ensemble's workload counts its members."""
    for sample in range(len(rows)):
        state, own = states[sample], rows[sample]
        for place in range(len(own)):
            point = len(limits) * next_double(state)
            row = int(point)
            own[place] = row if point < limits[row] else aliases[row]
