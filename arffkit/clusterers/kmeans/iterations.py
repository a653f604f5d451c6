"""Lloyd's iterations, with two shortcuts that change no result.

Hamerly's bound passes over the rows that cannot have changed their cluster. And while few rows move, the centres are
only estimated from those rows. They are added up in Weka's order at the end, and whenever a row is too close to call.
"""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.clusterers.kmeans.centres import Rows
from arffkit.clusterers.nearest import Metric, nearest, scaled_rows
from arffkit.learners.distances import Space
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: A share of a distance, or of the largest values, that is far more than rounding can add up to.
_SAFETY = 1e-9
_USUAL_ITERATIONS = 20
#: Centres are estimated only while every cluster has more rows than this, and more than have just moved.
_LEAST_ESTIMATED = 100


class Partition(NamedTuple):
    centres: Floats
    #: [row]: its cluster in the last iteration.
    clusters: Indices
    iterations: int
    #: The weighted sum of squared distances to the nearest centres, or the plain sum of Manhattan distances.
    error: float


def iterate(space: Space, rows: Rows, points: Floats, centres: Floats, most: int) -> Partition:
    """`points` are the scaled rows, and `centres` the unscaled starting points."""
    lloyd, old_numbers = _Lloyd(space, rows, points, centres.copy()), None
    with workload(min(most, _USUAL_ITERATIONS)):
        for iteration in tracked(range(1, most + 1), "Moving the centres", None):
            changed = lloyd.assign()
            if old_numbers is not None:  # As in Weka, rows are compared by their numbers from before the dropping.
                changed = not np.array_equal(lloyd.clusters, old_numbers)
            old_numbers = None if lloyd.sizes.all() else lloyd.drop_empty_clusters()
            if iteration == most or not changed:
                break
        lloyd.settle_centres()
    return Partition(lloyd.centres, lloyd.clusters, iteration, _error(space, rows, points, lloyd.centres))


class _Lloyd:
    """The centres, and each row's cluster and lead: how much nearer its own centre is, at least, than any other."""

    def __init__(self, space: Space, rows: Rows, points: Floats, centres: Floats) -> None:
        self.space, self.metric, self.rows, self.points = space, Metric.of(space), rows, points
        self.centres, self.clusters, self.leads = centres, np.zeros(len(points), np.intp), np.zeros(len(points))
        self.sizes = np.bincount(self.clusters, minlength=len(centres))
        #: The scaled centres that the leads were last brought up to date with.
        self.scaled: Floats | None = None
        #: [cluster]: whether its centre has to be added up anew to be exact.
        self.stale = np.zeros(len(centres), bool)
        #: Whether the stale centres are good estimates. A lead must then be above the margin to count.
        self.estimated = False
        self.margin = _margin(space, rows)

    def assign(self) -> bool:
        """Put each row with its nearest centre, and return whether any has moved."""
        is_first = self.scaled is None
        if not self.estimated:
            self.settle_centres()
        measured, found = self._measure()
        if self.estimated and not (self.leads[measured] > self.margin).all():
            self.settle_centres()
            self.leads[measured] = 0
            measured, found = self._measure()
        changes = np.flatnonzero(self.clusters[measured] != found)
        self._move(measured[changes], found[changes], is_first)
        return len(changes) > 0

    def settle_centres(self) -> None:
        if self.stale.any():
            self.rows.move_centres(self.centres, self.clusters, self.stale, medians=not self.space.distance.squares)
        self.stale[:] = self.estimated = False

    def drop_empty_clusters(self) -> Indices:
        """Later clusters move up. Return the rows' numbers from before."""
        used, old_numbers = self.sizes > 0, self.clusters
        self.clusters, self.centres, self.sizes = (
            (np.cumsum(used) - 1)[old_numbers],
            self.centres[used],
            self.sizes[used],
        )
        self.stale, self.scaled, self.leads[:] = self.stale[used], None, 0
        return old_numbers

    def _measure(self) -> tuple[Indices, Indices]:
        """The rows whose nearest centre may have changed, and the nearest centre of each."""
        before, self.scaled = self.scaled, scaled_rows(self.space, self.centres.copy())
        if before is not None:
            self.leads -= self._losses(before, self.scaled).take(self.clusters)
        rows, distances = np.flatnonzero(~(self.leads > self.margin)), self.space.distance.from_totals
        found = nearest(self.metric, self.points, self.scaled, rows)
        self.leads[rows] = (1 - _SAFETY) * distances(found.runners_up) - distances(found.totals)
        return rows, found.centres

    def _losses(self, before: Floats, after: Floats) -> Floats:
        """The most that a lead can have shrunk, for each cluster: its own move, and the longest of the others'.

        A row's distance from a centre changes no faster than the centre moves, even where the row has missing values.
        A centre with a missing number has no such bound, and gives NaN.
        """
        steps = np.where(self.space.nominal, before != after, np.abs(before - after))
        moves = self.space.distance.from_totals((steps * steps if self.space.distance.squares else steps).sum(axis=1))
        longest = np.sort(moves)[-2:]
        return moves + np.where(moves == longest[-1], longest[0], longest[-1])

    def _move(self, rows: Indices, clusters: Indices, is_first: bool) -> None:
        earlier, self.clusters[rows], count = self.clusters[rows], clusters, len(self.centres)
        gains, losses = np.bincount(clusters, minlength=count), np.bincount(earlier, minlength=count)
        self.sizes += gains - losses
        self.stale |= (gains + losses > 0) | is_first
        self.estimated = self.margin > 0 and not is_first and self.sizes.min() > max(len(rows), _LEAST_ESTIMATED)
        if self.estimated:
            numbers = np.arange(count)[:, None]
            change = (1.0 * (clusters == numbers) - (earlier == numbers)) @ self.rows.values[rows]
            self.centres += (change - (gains - losses)[:, None] * self.centres) / self.sizes[:, None]


def _margin(space: Space, rows: Rows) -> float:
    """More than a lead can be wrong by with estimated centres. It is 0 unless every centre is a plain mean."""
    is_plain = space.distance.squares and not rows.nominal.any() and rows.terms.shape[1] == len(rows.nominal) + 1
    if not (is_plain and (rows.weights == 1).all()):
        return 0.0
    largest, widths = np.maximum(np.abs(space.lows), np.abs(space.highs)), space.highs - space.lows
    if space.distance.normalize:
        largest /= np.where(widths > 0, widths, np.inf)
    return _SAFETY * float(largest.sum())


def _error(space: Space, rows: Rows, points: Floats, centres: Floats) -> float:
    found = nearest(Metric.of(space), points, scaled_rows(space, centres))
    distances = space.distance.from_totals(found.totals)
    errors = distances * (distances * rows.weights) if space.distance.squares else distances
    return running_sum(np.bincount(found.centres, errors))
