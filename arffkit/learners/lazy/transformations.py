"""KStar's probabilities that a test value turns into each training value of one attribute.

They have one parameter for each test value. It is set so that the size, the number of training rows that effectively
count, lies `blend` percent of the way from the nearest rows to all rows. Weka's search for it is a coarse bisection,
and the exact root would give other figures.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from arffkit.runtime.compiler import kernel
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: The search ends once the size is this near to its target.
_ACCURACY = 0.01
_LOWEST, _HIGHEST_STOP = 0.005, 0.995
#: Distances count as equal within this.
_TOLERANCE = 1e-5
_BLOCK_CELLS = 120_000

#: From the places of some test values, and a parameter for each, to their sizes.
_Sizes = Callable[[Indices, Floats], Floats]


class Transformation(NamedTuple):
    #: [training row]
    column: Floats
    #: Of a nominal attribute. It is 0 for a number.
    label_count: int
    #: [distinct test value]: the value, its parameter, and its factor for a training row that lacks the attribute.
    values: Floats
    parameters: Floats
    missing_factors: Floats

    def factors(self, values: Floats, logarithms: bool = False) -> Floats:
        """[test row, training row], for known test values."""
        places = np.searchsorted(self.values, values)
        parameters, for_missing = self.parameters[places, None], self.missing_factors[places, None]
        if self.label_count:
            factors = (1 - parameters) / self.label_count + parameters * (values[:, None] == self.column)
            factors = np.log(factors) if logarithms else factors
        else:
            exponents = np.abs(values[:, None] - self.column) * (-2 * parameters)
            factors = np.log(parameters) + exponents if logarithms else parameters * np.exp(exponents)
        factors[:, np.isnan(self.column)] = np.log(for_missing) if logarithms else for_missing
        return factors


def fit_transformation(column: Floats, label_count: int, tests: Floats, blend: int, missing: str) -> Transformation:
    """For the known ones among the test values. `missing` is KStar's option of that name."""
    known, values = column[~np.isnan(column)], np.unique(tests[~np.isnan(tests)])
    if not (known.size and values.size):
        return Transformation(column, label_count, values, np.ones(len(values)), np.ones(len(values)))
    if label_count:
        return Transformation(column, label_count, values, *_stops(known, label_count, values, blend, missing))
    return Transformation(column, 0, values, *_scales(known, values, blend, missing))


def _missing_factors(missing: str, means: Floats, least: Floats) -> Floats:
    choices: dict[str, Floats | float] = {
        "average": means,
        "ignore": 0.0,
        "normal": 1.0,
        "maximum": np.minimum(least, 1),
    }
    return np.broadcast_to(choices[missing], means.shape)


def _bisect(
    sizes_at: _Sizes, targets: Floats, places: Indices, trials: Floats, highs: Floats, most: int
) -> tuple[Floats, Floats]:
    """Search for the test values at `places`. Return the last trial of each, and the first of its closest."""
    lows, closest, errors = np.full(len(trials), _LOWEST), trials.copy(), np.full(len(trials), np.inf)
    last, going = trials.copy(), np.arange(len(trials))
    for _ in range(most):
        if not going.size:
            break
        last[going] = trials
        excess = sizes_at(places[going], trials) - targets[places[going]]
        closer = np.abs(excess) < errors[going]
        closest[going[closer]], errors[going[closer]] = trials[closer], np.abs(excess[closer])
        lows, highs = np.where(excess > 0, trials, lows), np.where(excess > 0, highs, trials)
        missed = ~(np.abs(excess) <= _ACCURACY)
        going, lows, highs = going[missed], lows[missed], highs[missed]
        trials = (lows + highs) / 2
    return last, closest


def _stops(known: Floats, label_count: int, values: Floats, blend: int, missing: str) -> tuple[Floats, Floats]:
    """For labels, the parameter is the probability that a value stays as it is."""
    equal = np.bincount(known.astype(np.intp), minlength=label_count)[values.astype(np.intp)]
    others, everywhere = len(known) - equal, np.arange(len(values))

    def sizes_at(places: Indices, stops: Floats) -> Floats:
        change = (1 - stops) / label_count
        stay, change = (change + stops) / len(known), change / len(known)
        squares = stay * stay * equal[places] + change * change * others[places]
        return np.square(stay * equal[places] + change * others[places]) / np.where(squares > 0, squares, 1)

    targets, stops = others * (blend / 100) + equal, np.full(len(values), _HIGHEST_STOP)
    searched = sizes_at(everywhere, stops) <= targets
    trials = np.full(searched.sum(), 1 - blend / 100)
    stops[searched] = _bisect(sizes_at, targets, everywhere[searched], trials, stops[searched], 40)[0]
    change = (1 - stops) / label_count
    least = (change + stops * (others == 0)) * searched
    return stops, _missing_factors(missing, change + stops * equal / len(known), least)


def _scales(known: Floats, values: Floats, blend: int, missing: str) -> tuple[Floats, Floats]:
    """For numbers, the parameter is how fast the probability falls with the distance."""
    steps, ties = np.empty((2, len(values)))
    _find_nearest(known, values, steps, ties)
    targets = (len(known) - ties) * (blend / 100) + ties + (blend == 0)
    (distinct, counts), scales, for_missing = np.unique(known, return_counts=True), *np.ones((2, len(values)))
    searched, rows = np.flatnonzero(np.isfinite(steps)), 1 + _BLOCK_CELLS // len(distinct)
    for start in tracked(range(0, len(searched), rows), "Blending", 1):
        block = searched[start : start + rows]
        distances = np.abs(values[block, None] - distinct)
        scales[block] = _block_scales(_size_function(distances, counts), targets[block], 1 / steps[block])
        factors = scales[block, None] * np.exp(distances * (-2 * scales[block, None]))
        for_missing[block] = _missing_factors(missing, (factors * counts).sum(axis=1) / len(known), factors.min(axis=1))
    return scales, for_missing


def _block_scales(sizes_at: _Sizes, targets: Floats, trials: Floats) -> Floats:
    places, highs = np.arange(len(trials)), 16 * trials
    at_lowest = sizes_at(places, np.full(len(trials), _LOWEST)) < targets
    searched = ~at_lowest & ~(sizes_at(places, highs) > targets)
    scales = np.where(at_lowest, _LOWEST, highs)
    scales[searched] = _bisect(sizes_at, targets, places[searched], trials[searched], highs[searched], 41)[1]
    return scales


def _size_function(distances: Floats, counts: Indices) -> _Sizes:
    """`distances` is [test value, distinct training value], and `counts` has the rows with each of those."""
    nearest, weights, row_count = distances.min(axis=1), counts.astype(float), counts.sum()
    beyond = distances - nearest[:, None]

    def sizes_at(places: Indices, scales: Floats) -> Floats:
        # Factors are taken relative to the largest, and kept from underflowing, which is slow.
        factors = beyond[places]
        factors *= -2 * scales[:, None]
        np.exp(np.maximum(factors, -100, out=factors), out=factors)
        sizes = np.square(factors @ weights) / (np.square(factors, out=factors) @ weights)
        return sizes * (np.square(scales * np.exp(-2 * scales * nearest[places]) / row_count) > 0)

    return sizes_at


@kernel(steps=lambda known, values: len(known) * len(values) / 3)
def _find_nearest(known: Floats, values: Floats, steps: Floats, ties: Floats) -> None:
    """For each test value, how many rows are nearest, and how much farther the next is, if there is a next.

    Because of the tolerance, the answer depends on the order of the rows.
    """
    for place in range(len(values)):
        value, nearest, second, count = values[place], np.inf, np.inf, 0
        for other in known:
            distance = abs(other - value)
            if distance + _TOLERANCE < second:
                if distance + _TOLERANCE < nearest:
                    nearest, second, count = distance, nearest, 1
                elif abs(distance - nearest) < _TOLERANCE:
                    count += 1
                else:
                    second = distance
        steps[place], ties[place] = second - nearest, count
