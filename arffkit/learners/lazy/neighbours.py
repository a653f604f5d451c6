"""Finding nearest neighbours exactly as a linear search does, ties included.

Rough totals to all training rows pick out a few candidates, and only those get Weka's own arithmetic.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from arffkit.learners.distances import Space
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: Rough totals are worked out for about so many pairs at once, and for no fewer test rows than this.
_SLICE_PAIRS, _LEAST_SLICE_ROWS = 1_300_000, 16
#: The training rows in a block, of which only the nearest is looked at first.
_BLOCK_ROWS = 32
#: Exact totals are worked out for about so many values at once.
_BATCH_CELLS = 1_000_000
#: A matrix product pays for its set-up with so many test rows, unless the inputs have more labels than this on average.
_LEAST_PRODUCT_ROWS, _MOST_MEAN_LABELS = 4, 32


class Neighbours(NamedTuple):
    """Pairs of a test row and a training row, in the order of the test rows and then nearest first."""

    tests: Indices
    rows: Indices
    distances: Floats

    def nearest(self, count: int) -> "Neighbours":
        """For each test row, those that are no farther than the one at this place."""
        starts = np.flatnonzero(np.diff(self.tests, prepend=-1))
        sizes = np.diff(starts, append=len(self.tests))
        bounds = self.distances[starts + np.minimum(sizes, count) - 1]
        kept = ~(self.distances > np.repeat(bounds, sizes))
        return Neighbours(self.tests[kept], self.rows[kept], self.distances[kept])


class _RoughTotals(NamedTuple):
    #: Writes [test row, training row] for a slice of the test rows: numbers that rise with the totals.
    fill: Callable[[slice, Any], Any]
    dtype: type[np.floating[Any]]
    #: How far the errors of two such numbers can add up.
    slack: float


def find_neighbours(
    space: Space, train: Floats, test: Floats, count: int, own_rows: Indices | None = None
) -> Iterator[Neighbours]:
    """The `count` nearest training points of each test point, and all that tie with the last, in batches.

    `own_rows` has the training point that each test point is, to leave it out.
    """
    train, test = space.scaled(train), space.scaled(test)
    rough = _by_product(space, train, test) or _by_differences(space, train, test)
    step = 1 + _BATCH_CELLS // max(len(train), 1)
    for tests, rows in _batches(_candidates(rough, train.shape[1], test.shape[1], count, own_rows), step):
        parts = (slice(start, start + step) for start in range(0, len(rows), step))
        totals = np.concatenate([space.totals(test.take(tests[at], 1), train.take(rows[at], 1)) for at in parts])
        order = np.lexsort((rows, totals, tests))
        found = Neighbours(tests[order], rows[order], totals[order]).nearest(count)
        yield found._replace(distances=space.distance.from_totals(found.distances))


def _candidates(
    rough: _RoughTotals, row_count: int, test_count: int, count: int, own_rows: Indices | None
) -> Iterator[tuple[Indices, Indices]]:
    """Test rows and training rows, as pairs that include all the neighbours.

    Of the least totals of the blocks, the one at place `count` is at least that of the last neighbour.
    """
    depth = max(1, min(_BLOCK_ROWS, row_count // (8 * count)))
    blocks, step = -(-row_count // depth), min(test_count, max(_LEAST_SLICE_ROWS, _SLICE_PAIRS // row_count))
    room, place = np.empty((step, depth * blocks), rough.dtype), min(count, blocks) - 1
    room[:, row_count:] = np.inf
    for start in tracked(range(0, test_count, step), "Finding neighbours", -(-test_count // step)):
        totals = room[: test_count - start]
        rough.fill(slice(start, start + step), totals[:, :row_count])
        if own_rows is not None:
            totals[np.arange(len(totals)), own_rows[start : start + step]] = np.inf
        totals = totals.reshape(-1, depth, blocks)
        least = totals.min(axis=1)
        bounds = np.partition(least, place, axis=1)[:, place, None] + rough.slack
        tests, near = np.divmod(np.flatnonzero(~(least > bounds)), blocks)
        pairs, levels = np.nonzero(~(totals[tests, :, near] > bounds[tests]))
        tests, rows = start + tests[pairs], levels * blocks + near[pairs]
        kept = (rows < row_count) if own_rows is None else (rows < row_count) & (rows != own_rows[tests])
        yield tests[kept], rows[kept]


def _batches(parts: Iterator[tuple[Indices, Indices]], size: int) -> Iterator[Any]:
    """The parts joined, until each batch has so many pairs."""
    waiting, pairs = [], 0
    for part in parts:
        waiting.append(part)
        pairs += len(part[0])
        if pairs >= size:
            yield np.concatenate(waiting, axis=1)
            waiting, pairs = [], 0
    if pairs:
        yield np.concatenate(waiting, axis=1)


def _by_differences(space: Space, train: Floats, test: Floats) -> _RoughTotals:
    return _RoughTotals(
        lambda rows, out: np.copyto(out, space.totals(test[:, rows, None], train[:, None])), np.float64, 0
    )


def _by_product(space: Space, train: Floats, test: Floats) -> _RoughTotals | None:
    """Squared differences, less a constant for each test row, as one product of matrices in single precision."""
    if not space.distance.squares or test.shape[1] < _LEAST_PRODUCT_ROWS or not len(train):
        return None
    labels = {at: np.unique(test[at][~np.isnan(test[at])]) for at in np.flatnonzero(space.nominal)}
    if sum(map(len, labels.values())) > _MOST_MEAN_LABELS * len(train):
        return None
    factors = _number_factors(space, train, test)
    factors += [(-1.0 * (test[at] == used[:, None]), train[at] == used[:, None]) for at, used in labels.items()]
    left = np.concatenate([entries for entries, _ in factors])
    right = np.concatenate([entries for _, entries in factors], dtype=np.float32)
    # Each test row is scaled so that its terms add up to at most 1, which bounds the rounding. The small share of the
    # largest possible total allows for the rounding of the exact totals.
    lows, highs = space.scaled_ranges()
    largest = np.maximum(right.max(axis=1), -right.min(axis=1))
    sizes = (np.abs(left) * largest[:, None]).sum(axis=0) + 1e-6 * np.square(highs - lows).sum()
    if not 1e-20 < sizes.min() <= sizes.max() < 1e20:
        return None
    left = np.ascontiguousarray((left / sizes).T, np.float32)
    return _RoughTotals(
        lambda rows, out: np.matmul(left[rows], right, out=out), np.float32, (len(right) + 4) * 2.0**-23
    )


def _number_factors(space: Space, train: Floats, test: Floats) -> list[tuple[Floats, Any]]:
    """Pairs of arrays [term, test row] and [term, training row], whose products add up to the numbers' part.

    Known values give (x - q)^2 = x^2 - 2qx + q^2, of which the last is the constant. Further terms correct for gaps.
    """
    numbers = np.flatnonzero(~space.nominal)
    if space.nominal.any():
        train, test = train[numbers], test[numbers]
    centres = np.nan_to_num(np.nanmean(np.column_stack([test, space.scaled_ranges()[0][numbers]]), axis=1))[:, None]
    x, q = train - centres, test - centres
    train_gaps, test_gaps = np.isnan(x), np.isnan(q)
    x[train_gaps] = q[test_gaps] = 0
    factors = [(-2 * q, x), (np.ones((1, q.shape[1])), np.einsum("ij,ij->j", x, x)[None])]
    at = np.flatnonzero(train_gaps.any(axis=1))
    factors.append(((space.from_missing(test[at], numbers[at]) ** 2 - q[at] ** 2) * ~test_gaps[at], train_gaps[at]))
    at = np.flatnonzero(test_gaps.any(axis=1))
    factors.append((1.0 * test_gaps[at], space.from_missing(train[at], numbers[at]) ** 2 - x[at] ** 2))
    return factors
