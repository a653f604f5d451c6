"""The three ways to choose the rows that k-means starts from."""

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import running_sum
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.clusterers.nearest import Metric, nearest, scaled_rows, space_of
from arffkit.learners.distances import EuclideanDistance, Space
from arffkit.saving.records import Booleans, Floats, Indices


def random_rows(values: Floats, count: int, seed: int) -> tuple[list[int], Indices]:
    """Up to so many distinct rows, and the order in which drawing them leaves all the rows."""
    random, order = JavaRandom(seed), np.arange(len(values))
    taken: dict[bytes, int] = {}
    for last in range(len(values) - 1, -1, -1):
        place = random.next_below(last + 1)
        row = int(order[place])
        # Adding 0 makes -0 into 0, and no value is infinite, so equal rows have equal bytes.
        taken.setdefault(np.where(np.isnan(values[row]), np.inf, values[row] + 0.0).tobytes(), row)
        order[place], order[last] = order[last], row
        if len(taken) == count:
            break
    return list(taken.values()), order


def plus_plus_rows(space: Space, points: Floats, count: int, seed: int) -> list[int]:
    """k-means++ as Weka has it: a row's chance is its distance, not squared, from the nearest row so far."""
    random, metric = JavaRandom(seed), Metric.of(space)
    rows, distances = [random.next_below(len(points))], np.full(len(points), np.inf)
    while len(rows) < min(count, len(points)):
        distances = np.minimum(distances, space.distance.from_totals(nearest(metric, points, points[rows[-1:]]).totals))
        if not distances.any():
            break
        shares = np.cumsum(distances / running_sum(distances))
        rows.append(int(np.searchsorted(shares[:-1], random.next_double(), "right")))
    return rows


def farthest_rows(filled: Floats, nominal: Booleans, count: int) -> list[int]:
    """Weka's FarthestFirst, with its own distance and its own seed of 1."""
    space = space_of(EuclideanDistance(), nominal, filled)
    space = space._replace(highs=np.where(space.highs - space.lows < EPSILON, space.lows, space.highs))
    metric, points = Metric.of(space), scaled_rows(space, filled)
    rows, distances = [JavaRandom(1).next_below(len(points))], np.full(len(points), np.inf)
    while len(rows) < min(count, len(points)):
        distances = np.minimum(distances, np.sqrt(nearest(metric, points, points[rows[-1:]]).totals / len(nominal)))
        distances[rows[-1]] = -1
        rows.append(int(distances.argmax()))
    return rows
