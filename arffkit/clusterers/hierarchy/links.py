"""The six measures of how far apart two clusters are. Sums follow the lists of members, as Weka's do."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import column_sums
from arffkit.clusterers.nearest import Metric, scaled_rows, term
from arffkit.learners.distances import Space
from arffkit.runtime.compiler import jitable, kernel
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

_BLOCK_PAIRS = 20_000


class Members(NamedTuple):
    """Each cluster is named by its first row, from which its other rows follow in a chain."""

    #: [row]: the next row of its cluster, or -1.
    following: Indices
    #: Room for the rows of two clusters.
    joined: Indices


@jitable
def _list_rows(members: Members, cluster: int, end: int) -> int:
    """Write the cluster's rows into `joined` at `end`, and return the new end."""
    while cluster >= 0:
        members.joined[end] = cluster
        end, cluster = end + 1, members.following[cluster]
    return end


class Linkage(ABC):
    """The clusters so far, and the links between them."""

    def __init__(self, space: Space, values: Floats) -> None:
        self.space, self.values = space, values
        self.rows = [[row] for row in range(len(values))]
        self.members = Members(np.full(len(values), -1, np.intp), np.empty(len(values), np.intp))

    def merge(self, first: int, second: int) -> None:
        self.members.following[self.rows[first][-1]] = second
        self.rows[first] += self.rows[second]
        self.rows[second] = []

    @abstractmethod
    def links(self, cluster: int, others: Indices) -> Floats: ...


class _ByDistances(Linkage):
    def __init__(self, space: Space, values: Floats) -> None:
        super().__init__(space, values)
        count, points = len(values), np.ascontiguousarray(space.scaled(values.T))
        self.distances = np.empty((count, count))
        starts = range(0, count, 1 + _BLOCK_PAIRS // count)
        for start in tracked(starts, "Measuring distances", len(starts)):
            rows = slice(start, start + starts.step)
            block = space.distance.from_totals(space.totals(points[:, rows, None], points[:, None, start:]))
            self.distances[rows, start:], self.distances[start:, rows] = block, block.T

    def links(self, cluster: int, others: Indices) -> Floats:
        return self.distances[cluster].take(others)


class Single(_ByDistances):
    """The row and column of a cluster's name come to hold its links."""

    extreme: np.ufunc = np.minimum

    def merge(self, first: int, second: int) -> None:
        self.distances[first] = self.distances[:, first] = self.extreme(self.distances[first], self.distances[second])


class Complete(Single):
    extreme = np.maximum


class Average(_ByDistances):
    #: Whether the pairs within each of the two clusters count too.
    within = False

    def links(self, cluster: int, others: Indices) -> Floats:
        size = len(self.rows[cluster])
        if size == 1:  # only at the start, when every cluster is one row
            return super().links(cluster, others)
        links = np.empty(len(others))
        _mean_distances(self.distances, self.members, cluster, size, others, self.within, links)
        return links


class Mean(Average):
    within = True


@kernel(steps=lambda size, others, within: len(others) * (size + 10) * (1 + within * size / 2))
def _mean_distances(
    distances: Floats, members: Members, cluster: int, size: int, others: Indices, within: bool, links: Floats
) -> None:
    for at in range(len(others)):
        middle = _list_rows(members, min(cluster, others[at]), 0)
        end = _list_rows(members, max(cluster, others[at]), middle)
        total = 0.0
        for place in range(end if within else middle):
            from_row = distances[members.joined[place]]
            for later in range(place + 1 if within else middle, end):
                total += from_row[members.joined[later]]
        links[at] = total / (end * (end - 1) // 2 if within else middle * (end - middle))


class Centroid(Linkage):
    def __init__(self, space: Space, values: Floats) -> None:
        super().__init__(space, values)
        self.centroids = space.scaled(values.T).copy()

    def merge(self, first: int, second: int) -> None:
        super().merge(first, second)
        mean = column_sums(self.values[self.rows[first]]) / len(self.rows[first])
        self.centroids[:, [first]] = self.space.scaled(np.where(self.space.nominal, np.trunc(mean), mean)[:, None])

    def links(self, cluster: int, others: Indices) -> Floats:
        totals = self.space.totals(self.centroids[:, [cluster]], self.centroids.take(others, axis=1))
        return self.space.distance.from_totals(totals)


class _Scatter(NamedTuple):
    """What it takes to measure how far some rows lie from their centroid."""

    metric: Metric
    values: Floats
    points: Floats
    #: [input]: a value is scaled by taking away the first and dividing by the second.
    offsets: Floats
    widths: Floats
    centroid: Floats
    #: [cluster]: the sum of its rows' distances from its centroid.
    spreads: Floats


class Ward(Linkage):
    """The growth in the sum of distances from the centroid. Ward's own method would square them."""

    def __init__(self, space: Space, values: Floats) -> None:
        super().__init__(space, values)
        points, inputs = scaled_rows(space, values), values.shape[1]
        offsets, widths = np.zeros(inputs), np.ones(inputs)
        if space.distance.normalize:
            offsets, widths = space.lows, np.where(space.highs > space.lows, space.highs - space.lows, np.inf)
        # A row with missing values is at some distance from itself.
        spreads = space.distance.from_totals(space.totals(points.T, points.T))
        self.scatter = _Scatter(Metric.of(space), values, points, offsets, widths, np.empty(inputs), spreads)

    def merge(self, first: int, second: int) -> None:
        self.scatter.spreads[first] = self._joint_spreads(first, np.array([second], np.intp))[0]
        super().merge(first, second)

    def links(self, cluster: int, others: Indices) -> Floats:
        spreads = self.scatter.spreads
        firsts, seconds = np.minimum(cluster, others), np.maximum(cluster, others)
        return self._joint_spreads(cluster, others) - spreads[firsts] - spreads[seconds]

    def _joint_spreads(self, cluster: int, others: Indices) -> Floats:
        spreads = np.empty(len(others))
        _fill_joint_spreads(self.scatter, self.members, cluster, len(self.rows[cluster]), others, spreads)
        return spreads


@kernel(steps=lambda scatter, size, others: 4 * len(others) * (size + 1) * len(scatter.centroid))
def _fill_joint_spreads(
    scatter: _Scatter, members: Members, cluster: int, size: int, others: Indices, spreads: Floats
) -> None:
    for at in range(len(others)):
        end = _list_rows(members, max(cluster, others[at]), _list_rows(members, min(cluster, others[at]), 0))
        _place_centroid(scatter, members.joined[:end])
        spreads[at] = _sum_of_distances(scatter, members.joined[:end]) / end * end  # Weka goes by way of the mean


@jitable
def _place_centroid(scatter: _Scatter, rows: Indices) -> None:
    centroid = scatter.centroid
    for column in range(len(centroid)):
        centroid[column] = 0.0
    for row in rows:
        for column in range(len(centroid)):
            centroid[column] += scatter.values[row, column]
    for column in range(len(centroid)):
        mean = centroid[column] / len(rows)
        mean = np.floor(mean) if scatter.metric.nominal[column] else mean
        centroid[column] = (mean - scatter.offsets[column]) / scatter.widths[column]


@jitable
def _sum_of_distances(scatter: _Scatter, rows: Indices) -> float:
    squares, nominal, lows, highs = scatter.metric
    distances = 0.0
    for row in rows:
        point, total = scatter.points[row], 0.0
        for column in range(len(point)):
            total += term(
                point[column], scatter.centroid[column], squares, nominal[column], lows[column], highs[column]
            )
        distances += math.sqrt(total) if squares else total
    return distances


LINKAGES: dict[str, type[Linkage]] = {
    "single": Single,
    "complete": Complete,
    "average": Average,
    "mean": Mean,
    "centroid": Centroid,
    "ward": Ward,
}
