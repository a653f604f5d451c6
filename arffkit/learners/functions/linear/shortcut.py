"""Summarising large, well-conditioned data in one pass of matrix products, where rounding can decide nothing."""

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.filters.statistics import row_blocks
from arffkit.learners.functions.linear.least_squares import Problem, make_problem
from arffkit.runtime.solvers import one_blas_thread
from arffkit.saving.records import Floats

#: Smaller data is quick enough in Weka's own order, which gives the same bits on every machine.
LEAST_CELLS = 20_000
#: The least eigenvalue of the correlations, and the least share of the class's scatter that the full fit may leave.
_MARGIN = 1e-4


@np.errstate(all="ignore")
def quick_problem(data: Dataset) -> Problem | None:
    """A problem with no rows, whose errors come from its Gram matrix. None if the data needs Weka's order of sums."""
    rows, order = len(data), [*data.inputs, data.class_column]
    if rows * len(order) < LEAST_CELLS or rows <= len(order) or (data.weights != 1).any():
        return None
    with one_blas_thread():
        means, scatters = _moments(data.dense())
        scatters = scatters[np.ix_(order, order)]
        problem = make_problem(np.empty((len(order), 0)), np.empty(0))
        problem.means[:], problem.deviations[:] = means[order], np.sqrt(scatters.diagonal() / (rows - 1))
        problem.chosen[problem.deviations == 0] = False
        scales = np.where(problem.chosen, problem.deviations, 1.0)
        problem.gram[:] = scatters / np.outer(scales, scales)
        return problem if _is_safe(problem, rows) else None


def _moments(values: Floats) -> tuple[Floats, Floats]:
    """The means, and the products of the centred columns. Measured from the first row, a constant is exactly 0."""
    sums, products = np.zeros(values.shape[1]), np.zeros((values.shape[1],) * 2)
    for rows in row_blocks(values):
        block = values[rows] - values[0]
        sums += np.ones(len(block)) @ block
        products += block.T @ block
    return values[0] + sums / len(values), products - np.outer(sums, sums / len(values))


def _is_safe(problem: Problem, rows: int) -> bool:
    if not (np.isfinite(problem.gram).all() and problem.chosen.any()):
        return False
    gram, moments = problem.gram[np.ix_(problem.chosen, problem.chosen)], problem.gram[-1, problem.chosen]
    if np.linalg.eigvalsh(gram)[0] <= _MARGIN * rows:
        return False
    return bool(moments @ np.linalg.solve(gram, moments) < (1 - _MARGIN) * problem.gram[-1, -1])
