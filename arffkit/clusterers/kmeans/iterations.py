"""Lloyd's iterations, with Hamerly's bound to pass over the rows that cannot have changed their cluster."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.clusterers.kmeans.centres import Rows
from arffkit.clusterers.nearest import Metric, nearest, scaled_rows
from arffkit.learners.distances import Space
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: A row is measured again while its lead is still this share of its distances, which is far more than rounding takes.
_SAFETY = 1e-9
_USUAL_ITERATIONS = 20


class Partition(NamedTuple):
    centres: Floats
    #: [row]: its cluster in the last iteration.
    clusters: Indices
    iterations: int
    #: The weighted sum of squared distances to the nearest centres, or the plain sum of Manhattan distances.
    error: float


def iterate(space: Space, rows: Rows, points: Floats, centres: Floats, most: int) -> Partition:
    """`points` are the scaled rows, and `centres` the unscaled starting points."""
    search = _Search(space, points)
    clusters, stale = np.zeros(len(points), np.intp), np.ones(len(centres), bool)
    previous, centres = clusters, centres.copy()
    with workload(min(most, _USUAL_ITERATIONS)):
        for iteration in tracked(range(1, most + 1), "Moving the centres", None):
            measured, found = search.step(centres)
            moved = found != previous[measured]
            stale[found[moved]] = True
            if not stale.all():
                stale[previous[measured[moved]]] = True
            clusters[measured], previous = found, clusters
            if not (used := np.bincount(clusters, minlength=len(centres)) > 0).all():
                # As in Weka, the next iteration is compared with the numbers from before the empty clusters went.
                clusters, centres = (np.cumsum(used) - 1)[clusters], centres[used]
                search, stale = _Search(space, points), np.ones(len(centres), bool)
            rows.move_centres(centres, clusters, stale, medians=not space.distance.squares)
            stale[:] = previous is not clusters
            if iteration == most or not moved.any():
                break
    return Partition(centres, clusters, iteration, _error(space, rows, points, centres))


class _Search:
    """Keeps each row's lead: how much nearer its own centre is, at least, than any other."""

    def __init__(self, space: Space, points: Floats) -> None:
        self.space, self.metric, self.points = space, Metric.of(space), points
        self.clusters, self.leads = np.zeros(len(points), np.intp), np.zeros(len(points))
        self.centres: Floats | None = None

    def step(self, centres: Floats) -> tuple[Indices, Indices]:
        """The rows whose nearest centre may have changed, and the nearest centre of each."""
        scaled = scaled_rows(self.space, centres.copy())
        if self.centres is not None:
            self.leads -= self._losses(self.centres, scaled)[self.clusters]
        self.centres, rows = scaled, np.flatnonzero(~(self.leads > 0))
        found, distances = nearest(self.metric, self.points, scaled, rows), self.space.distance.from_totals
        self.leads[rows] = (1 - _SAFETY) * distances(found.runners_up) - distances(found.totals)
        self.clusters[rows] = found.centres
        return rows, found.centres

    def _losses(self, before: Floats, after: Floats) -> Floats:
        """The most that a lead can have shrunk, for each cluster: its own move, and the longest of the others'.

        A missing value moves no faster than the centre that it is compared with. A centre with a missing number has
        no bound, and gives NaN.
        """
        steps = np.where(self.space.nominal, before != after, np.abs(before - after))
        moves = self.space.distance.from_totals((steps * steps if self.space.distance.squares else steps).sum(axis=1))
        longest = np.sort(moves)[-2:]
        return moves + np.where(moves == longest[-1], longest[0], longest[-1])


def _error(space: Space, rows: Rows, points: Floats, centres: Floats) -> float:
    found = nearest(Metric.of(space), points, scaled_rows(space, centres))
    distances = space.distance.from_totals(found.totals)
    errors = distances * (distances * rows.weights) if space.distance.squares else distances
    return running_sum(np.bincount(found.centres, errors))
