"""LibSVM's four types of machine, each stated as the one dual problem that the solver takes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.saving.records import Floats, Indices


class DualProblem(NamedTuple):
    """Each array has an entry for each variable."""

    #: Its training row. The rows are in order, and in regression they come twice, once for each sign.
    rows: Indices
    targets: Floats
    lower: Floats
    upper: Floats
    #: With nu, the positive variables are group 0 and the negative ones group 1. Otherwise all are group 0.
    groups: Indices
    start: Floats


class DualSolution(NamedTuple):
    #: [variable] and [group].
    coefficients: Floats
    intercepts: Floats
    capped: bool


def classification_problem(positive: NDArray[np.bool_], costs: Floats, C: float, nu: float | None) -> DualProblem:
    rows, signs = np.arange(len(costs)), np.where(positive, 1.0, -1.0)
    if nu is None:
        return _problem(rows, signs, signs * C * costs, None)
    return _problem(rows, np.zeros(len(rows)), signs * costs, nu * costs.sum() / 2)


def regression_problem(targets: Floats, costs: Floats, C: float, nu: float | None, epsilon: float) -> DualProblem:
    rows, signs = np.tile(np.arange(len(costs)), 2), np.repeat([1.0, -1.0], len(costs))
    if nu is None:
        return _problem(rows, targets[rows] - signs * epsilon, signs * C * costs[rows], None)
    return _problem(rows, targets[rows], signs * C * costs[rows], C * nu * costs.sum() / 2)


def _problem(rows: Indices, targets: Floats, limits: Floats, total: float | None) -> DualProblem:
    """A variable lies between 0 and its limit. With a total, the first of each sign start full until it is used up."""
    groups, start = np.zeros(len(rows), np.intp), np.zeros(len(rows))
    if total is not None:
        groups[limits < 0] = 1
        for members in (groups == 0, groups == 1):
            sizes = np.abs(limits[members])
            left = np.subtract.accumulate(np.append(total, sizes[:-1]))
            start[members] = np.copysign(np.clip(left, 0, sizes), limits[members])
    return DualProblem(rows, targets, np.minimum(limits, 0), np.maximum(limits, 0), groups, start)
