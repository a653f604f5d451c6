"""ReliefF's differences, and its search for each sampled row's nearest rows in every class."""

from typing import Any, NamedTuple

import numpy as np

from arffkit.runtime.compiler import compiled_as, jitable, kernel
from arffkit.saving.records import Booleans, Floats, Indices

#: So many rows are compared with one sampled row after another, while they are in the processor's cache.
_BLOCK_ROWS = 512
#: The `label_gaps` of a numeric attribute.
NUMERIC = -1.0


class Points(NamedTuple):
    #: [attribute, row]: labels, and numbers scaled to [0, 1].
    values: Floats
    #: [attribute]: how much a missing label differs from any other, or NUMERIC.
    label_gaps: Floats
    #: [attribute]: whether it is numeric and never missing.
    plain: Booleans


class Neighbours(NamedTuple):
    """Each sampled row has a list for each class. Places that stay empty hold the row -1."""

    rows: Indices  # [sample, class, place]
    distances: Floats  # [sample, class, place]
    farthest: Indices  # [sample, class]: the first place with the greatest distance
    limits: Floats  # [sample, class]: that distance


def differences(first: Any, second: Any, label_gaps: Any) -> Floats:
    """Between values of the same attributes. The three arguments broadcast against each other."""
    apart = np.abs(first - second)
    missing = np.isnan(apart)
    if missing.any():
        known = np.fmin(first, second)
        apart = np.where(missing, np.fmin(np.maximum(known, 1 - known), 1), apart)
    return np.where(missing & (label_gaps != NUMERIC), label_gaps, np.minimum(apart, 1))


@jitable
def _difference(value: float, other: float, label_gap: float) -> float:
    if value == value and other == other:
        return min(abs(value - other), 1.0)
    if label_gap != NUMERIC:
        return label_gap
    known = value if value == value else other
    return max(known, 1 - known) if known == known else 1.0


@jitable
def _fill_distances_in_loops(points: Points, row: int, start: int, distances: Floats) -> None:
    for place in range(len(distances)):
        distances[place] = 0.0
    for attribute in range(len(points.values)):
        value, others = points.values[attribute, row], points.values[attribute, start : start + len(distances)]
        if points.plain[attribute]:
            for place in range(len(distances)):
                distances[place] += abs(value - others[place])
        else:
            label_gap = points.label_gaps[attribute]
            for place in range(len(distances)):
                distances[place] += _difference(value, others[place], label_gap)


@compiled_as(_fill_distances_in_loops)
def _fill_distances(points: Points, row: int, start: int, distances: Floats) -> None:
    """From one row to those from `start` on. The differences are added in attribute order."""
    others = points.values[:, start : start + len(distances)]
    distances[:] = differences(points.values[:, row, None], others, points.label_gaps[:, None]).cumsum(axis=0)[-1]


@kernel(steps=lambda points, samples: len(samples) * points.values.shape[1] * (1 + len(points.values) / 50))
def _offer_rows(points: Points, classes: Indices, samples: Indices, found: Neighbours, scratch: Floats) -> None:
    """Every row is offered in turn, and takes the place of the farthest if it is nearer."""
    for start in range(0, len(classes), len(scratch)):
        block = classes[start : start + len(scratch)]
        distances = scratch[: len(block)]
        for sample in range(len(samples)):
            _fill_distances(points, samples[sample], start, distances)
            limits = found.limits[sample]
            for offered in range(len(block)):
                label = block[offered]
                if label >= 0 and distances[offered] < limits[label] and start + offered != samples[sample]:
                    held, place = found.distances[sample, label], found.farthest[sample, label]
                    found.rows[sample, label, place], held[place] = start + offered, distances[offered]
                    place = 0
                    for other in range(1, len(held)):
                        place = other if held[other] > held[place] else place
                    found.farthest[sample, label], limits[label] = place, held[place]


def nearest(points: Points, classes: Indices, samples: Indices, shape: tuple[int, int]) -> Neighbours:
    """`shape` holds the numbers of classes and of places. A row of class -1 is nobody's neighbour."""
    places, lists = (len(samples), *shape), (len(samples), shape[0])
    found = Neighbours(np.full(places, -1), np.full(places, np.inf), np.zeros(lists, np.intp), np.full(lists, np.inf))
    _offer_rows(points, classes, samples, found, np.empty(_BLOCK_ROWS))
    return found
