"""How IBk's neighbours vote, and how their number is chosen."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import NamedTuple, TypeVar

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.learners.distances import Distance, Space
from arffkit.learners.lazy.neighbours import Neighbours, find_neighbours
from arffkit.learners.lazy.stored_rows import StoredRows
from arffkit.runtime.solvers import one_blas_thread
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.saving.records import Floats, Indices

T = TypeVar("T")

#: The most test rows in one piece of work.
_GROUP_ROWS = 1024
#: With fewer pairs of a test row and a training row, threads gain nothing.
_LEAST_SHARED_PAIRS = 2_000_000


class _Group(NamedTuple):
    """Test rows that are measured within the same ranges."""

    tests: Indices
    lows: Floats
    highs: Floats


class Voters(NamedTuple):
    """The training rows, with IBk's options `metric` and `weights`."""

    rows: StoredRows
    metric: Distance
    weighting: str

    def answers(self, points: Floats, count: int, in_order: bool) -> Floats:
        """[test row, class], or [test row, 1] for a numeric class.

        Each test row widens the ranges before it is measured. If `in_order`, they stay widened for the rows after it.
        """
        answers = np.empty((points.shape[1], self._width))
        groups = list(self._groups(points, in_order))
        for tests, found in self._search(points, groups, count, self._tally):
            answers[tests] = found
        return answers

    def best_count(self, most: int, squared: bool) -> int:
        """The number of neighbours that best predicts each training row from the others."""
        rows, most = self.rows, min(most, len(self.rows) - 1)
        if most < 2:
            return 1

        def answers(found: Neighbours) -> Floats:
            found = found._replace(distances=self._per_input(found.distances))
            tallies = (self._votes(found.nearest(count)) for count in range(1, most + 1))
            return np.column_stack([x.argmax(axis=1) if self._is_nominal else x[:, 0] for x in tallies])

        errors, groups = np.empty((most, len(rows))), list(self._groups(rows.points, False))
        for tests, predicted in self._search(rows.points, groups, most, answers, leaves_out=True):
            errors[:, tests] = predicted.T - rows.targets[tests]
        losses = errors != 0 if self._is_nominal else np.square(errors) if squared else np.abs(errors)
        return int(np.argmin(list(map(running_sum, losses)))) + 1

    @property
    def _is_nominal(self) -> bool:
        return self.rows.header.class_attribute.is_nominal

    @property
    def _width(self) -> int:
        return len(self.rows.header.class_attribute.labels) or 1

    def _groups(self, points: Floats, in_order: bool) -> Iterator[_Group]:
        bounds, choices = _widened_bounds(self.rows, points, in_order)
        order = np.argsort(choices, kind="stable")
        for tests in np.split(order, np.flatnonzero(np.diff(choices[order])) + 1):
            for start in range(0, len(tests), _GROUP_ROWS):
                lows, negated_highs = bounds[choices[tests[0]]].reshape(2, -1)
                yield _Group(tests[start : start + _GROUP_ROWS], lows, -negated_highs)

    def _search(
        self, points: Floats, groups: list[_Group], count: int, use: Callable[[Neighbours], T], leaves_out: bool = False
    ) -> Iterator[tuple[Indices, T]]:
        """Batches of test rows, each with what `use` makes of their neighbours, which it gets numbered from 0."""

        def search(group: _Group) -> list[tuple[Indices, T]]:
            space, results = Space.within(self.metric, self.rows.nominal, group.lows, group.highs), []
            tests, own_rows = points.take(group.tests, axis=1), group.tests if leaves_out else None
            with np.errstate(all="ignore"):
                for found in find_neighbours(space, self.rows.points, tests, count, own_rows):
                    first, last = found.tests[[0, -1]]
                    results.append((group.tests[first : last + 1], use(found._replace(tests=found.tests - first))))
            return results

        is_large = points.shape[1] * len(self.rows) >= _LEAST_SHARED_PAIRS
        with one_blas_thread() if is_large else nullcontext(), using_jobs(None if is_large else 1):
            for results in map_threads(search, groups, "Finding neighbours"):
                yield from results

    def _per_input(self, distances: Floats) -> Floats:
        return np.sqrt(distances * distances / max(len(self.rows.points), 1))

    def _tally(self, found: Neighbours) -> Floats:
        return self._votes(found._replace(distances=self._per_input(found.distances)))

    def _votes(self, found: Neighbours) -> Floats:
        """The answers, from distances that are already per input. Votes are added nearest first."""
        rows, width, tests = self.rows, self._width, found.tests[-1] + 1
        votes, targets = rows.weights[found.rows], rows.targets[found.rows]
        if self.weighting != "uniform":
            votes *= 1 / (found.distances + 0.001) if self.weighting == "distance" else 1 - found.distances
        if self._is_nominal:
            sums, totals = np.full(tests * width, 1 / len(rows)), np.full(tests, width / len(rows))
            np.add.at(sums, found.tests * width + targets.astype(np.intp), votes)
        else:
            sums, totals = np.bincount(found.tests, targets * votes).astype(float), np.zeros(tests)
        np.add.at(totals, found.tests, votes)
        return sums.reshape(tests, width) / np.where(totals > 0, totals, 1)[:, None]


def _widened_bounds(rows: StoredRows, points: Floats, in_order: bool) -> tuple[Floats, Indices]:
    """Sets of ranges, of which the first is that of the training rows, and the one that each test row uses.

    A set has the lows and then the negated highs, so that widening only ever lowers its numbers.
    """
    lows, highs = np.fmin.reduce(rows.points, axis=1), np.fmax.reduce(rows.points, axis=1)
    inside = ((points >= lows[:, None]) & (points <= highs[:, None])) | np.isnan(points) | rows.nominal[:, None]
    outside = np.flatnonzero(~inside.all(axis=0))
    values = np.where(rows.nominal, np.nan, points[:, outside].T)
    bounds = np.vstack([np.append(lows, -highs), np.hstack([values, -values])])
    bounds = np.fmin.accumulate(bounds) if in_order else np.fmin(bounds, bounds[0])
    first_places: dict[bytes, int] = {}
    choices = np.zeros(points.shape[1], np.intp)
    choices[outside] = [first_places.setdefault(row.tobytes(), place) for place, row in enumerate(bounds[1:], 1)]
    return bounds, np.maximum.accumulate(choices) if in_order else choices
