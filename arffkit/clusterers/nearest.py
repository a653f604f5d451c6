"""Finding the nearest of some centres for many points."""

import math
from typing import NamedTuple, Self

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.filters.statistics import bounds
from arffkit.learners.distances import Distance, EuclideanDistance, ManhattanDistance, Space
from arffkit.runtime.compiler import compiled_as, jitable, kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Booleans, Floats, Indices

#: Whole-array NumPy gets through about so many values in the time of one uncompiled step of a kernel.
VALUES_PER_STEP = 200
#: So many points are compared with the centres at once, and so many differences are taken between two looks at Ctrl-C.
_BLOCK_POINTS, _BATCH_DIFFERENCES = 128, 50_000_000
_MOST_TOTALS = 1_000_000
_UNSCALED = {True: EuclideanDistance(normalize=False), False: ManhattanDistance(normalize=False)}


def nominal_columns(data: Dataset) -> Booleans:
    return np.array([attribute.is_nominal for attribute in data.attributes], bool)


def space_of(distance: Distance, nominal: Booleans, values: Floats) -> Space:
    """The distance within the ranges of these rows."""
    return Space.within(distance, nominal, *bounds(values))


def scaled_rows(space: Space, values: Floats) -> Floats:
    """[row, input], where a Space has [input, point]."""
    return np.ascontiguousarray(space.scaled(values.T).T)


class Metric(NamedTuple):
    """A Space for points that are scaled already, as plain values that a kernel can take."""

    squares: bool
    nominal: Booleans
    lows: Floats
    highs: Floats

    @classmethod
    def of(cls, space: Space) -> Self:
        return cls(space.distance.squares, space.nominal, *space.scaled_ranges())


@jitable
def term(first: float, second: float, squares: bool, nominal: bool, low: float, high: float) -> float:
    """One input's part of `Space.totals`, for kernels."""
    difference = abs(first - second)
    if nominal:
        return 0.0 if difference == 0 else 1.0
    if math.isnan(difference):
        known = second if math.isnan(first) else first
        difference = high - low if math.isnan(known) else max(high - known, known - low)
    return difference * difference if squares else difference


class Nearest(NamedTuple):
    """For each point: its first nearest centre, the total to that one, and the least total to any other."""

    centres: Indices
    totals: Floats
    runners_up: Floats


def nearest(metric: Metric, points: Floats, centres: Floats, rows: Indices | None = None) -> Nearest:
    """Points and centres are scaled rows. `rows` chooses among the points."""
    rows = np.arange(len(points)) if rows is None else rows
    found = Nearest(np.zeros(len(rows), np.intp), np.full(len(rows), np.inf), np.full(len(rows), np.inf))
    block = np.empty((points.shape[1] + 1, _BLOCK_POINTS + 8))  # rows a power of two apart would crowd the cache
    step = max(_BLOCK_POINTS, _BATCH_DIFFERENCES // max(centres.size, 1))
    starts = range(0, len(rows), step)
    with workload(len(starts)):
        for start in tracked(starts, "Assigning rows", len(starts)):
            part = slice(start, start + step)
            _find_nearest(metric, points, rows[part], centres, block, Nearest._make(array[part] for array in found))
    return found


@jitable
def _add_four_squares(centre: Floats, block: Floats, column: int, totals: Floats) -> None:
    """Four inputs in one pass spare reading and writing the totals, and are still added in order."""
    first, second, third, fourth = centre[column], centre[column + 1], centre[column + 2], centre[column + 3]
    firsts, seconds, thirds, fourths = block[column], block[column + 1], block[column + 2], block[column + 3]
    for at in range(len(totals)):
        a, b, c, d = firsts[at] - first, seconds[at] - second, thirds[at] - third, fourths[at] - fourth
        totals[at] = totals[at] + a * a + b * b + c * c + d * d


@jitable
def _fill_totals(metric: Metric, centre: Floats, block: Floats, has_gaps: bool, totals: Floats) -> None:
    for at in range(len(totals)):
        totals[at] = 0.0
    column = 0
    while column < len(centre):
        plain = metric.squares and not has_gaps and column + 4 <= len(centre)
        for later in range(column, column + 4 * plain):
            plain = plain and not (metric.nominal[later] or math.isnan(centre[later]))
        if plain:
            _add_four_squares(centre, block, column, totals)
        else:
            values, value = block[column], centre[column]
            nominal, low, high = metric.nominal[column], metric.lows[column], metric.highs[column]
            for at in range(len(totals)):
                totals[at] += term(values[at], value, metric.squares, nominal, low, high)
        column += 4 if plain else 1


@jitable
def _search_in_loops(
    metric: Metric, points: Floats, rows: Indices, centres: Floats, block: Floats, found: Nearest
) -> None:
    """The block holds some points as columns, and in its last row their totals to one centre."""
    inputs = points.shape[1]
    for start in range(0, len(rows), _BLOCK_POINTS):
        count, has_gaps = min(_BLOCK_POINTS, len(rows) - start), False
        for at in range(count):
            point = points[rows[start + at]]
            for column in range(inputs):
                block[column, at] = point[column]
        for column in range(inputs):
            for at in range(count):
                has_gaps |= math.isnan(block[column, at])
        totals, best = block[inputs, :count], found.centres[start:]
        least, second = found.totals[start:], found.runners_up[start:]
        for centre in range(len(centres)):
            _fill_totals(metric, centres[centre], block, has_gaps, totals)
            for at in range(count):
                total, so_far = totals[at], least[at]
                best[at] = centre if total < so_far else best[at]
                second[at] = min(second[at], max(total, so_far))
                least[at] = min(total, so_far)


@compiled_as(_search_in_loops)
def _search(metric: Metric, points: Floats, rows: Indices, centres: Floats, block: Floats, found: Nearest) -> None:
    space = Space(_UNSCALED[metric.squares], metric.nominal, metric.lows, metric.highs)
    step = 1 + _MOST_TOTALS // len(centres)
    for part in (slice(start, start + step) for start in range(0, len(rows), step)):
        totals = space.totals(centres.T[:, :, None], np.ascontiguousarray(points[rows[part]].T)[:, None, :])
        found.centres[part], found.totals[part] = totals.argmin(axis=0), totals.min(axis=0)
        totals[found.centres[part], np.arange(totals.shape[1])] = np.inf
        found.runners_up[part] = totals.min(axis=0)


@kernel(steps=lambda rows, centres: len(rows) * centres.size / VALUES_PER_STEP)
def _find_nearest(
    metric: Metric, points: Floats, rows: Indices, centres: Floats, block: Floats, found: Nearest
) -> None:
    _search(metric, points, rows, centres, block, found)
