"""Fitting libsvm's sigmoids, which turn each pair's decision values into probabilities.

scikit-learn's own `probability=True` shuffles with another generator, and so gives other numbers than Weka.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom, shuffle_first
from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.svm.libsvm_solver import Solver, rows_of
from arffkit.learners.functions.svm.support_vectors import DecisionFunction
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats

_FOLDS = 5


def fit_sigmoids(solver: Solver, x: Matrix, y: NDArray[np.intp], costs: Floats) -> Floats:
    """[pair, (slope, offset)], each from decision values found by cross-validation."""
    random, pairs = JavaRandom(1), list(combinations(range(y[-1] + 1), 2))

    def shuffled(pair: tuple[int, int]) -> NDArray[np.intp]:
        rows = rows_of(pair, y).tolist()
        shuffle_first(random.state, rows, len(rows))
        return np.array(rows)

    def fit_pair(rows: NDArray[np.intp]) -> Floats:
        second = (y[rows] != y[rows].min()).astype(np.intp)
        return _sigmoid(_held_out_decisions(solver, x[rows], second, costs[rows]), second == 0)

    return np.array(list(map_threads(fit_pair, map(shuffled, pairs), "Fitting probabilities", len(pairs))))


def _held_out_decisions(solver: Solver, x: Matrix, y: NDArray[np.intp], costs: Floats) -> Floats:
    decisions = np.zeros(len(y))
    for fold in range(_FOLDS):
        held = slice(fold * len(y) // _FOLDS, (fold + 1) * len(y) // _FOLDS)
        rest = np.delete(np.arange(len(y)), held)
        rest = rest[np.argsort(y[rest], kind="stable")]
        if y[rest[0]] == y[rest[-1]]:
            decisions[held] = 1 - 2 * y[rest[0]]
            continue
        # A fold can be more lopsided than the whole, too much so for nu.
        most_nu = 0.999 * 2 * np.bincount(y[rest], costs[rest]).min() / costs[rest].sum()
        fold_solver = replace(solver, nu=solver.nu and min(solver.nu, most_nu))
        support = fold_solver.solve(x[rest], y[rest], costs[rest]).support_vectors(x[rest], y[rest])
        decisions[held] = DecisionFunction(solver.kernel, support).map_decisions(x[held], np.ravel)
    return decisions


def _sigmoid(decisions: Floats, positive: NDArray[np.bool_]) -> Floats:
    """Platt's fit, by the Newton method with backtracking of Lin, Lin and Weng (2007)."""
    from scipy.special import expit

    positives, negatives = positive.sum(), (~positive).sum()
    targets = np.where(positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.column_stack([decisions, np.ones(len(decisions))])

    def loss(parameters: Floats) -> float:
        scores = design @ parameters
        return float(np.sum(targets * scores + np.logaddexp(0, -scores)))

    parameters = np.array([0.0, np.log((negatives + 1) / (positives + 1))])
    for _ in range(100):
        estimates = expit(-(design @ parameters))
        gradient = design.T @ (targets - estimates)
        if np.abs(gradient).max() < 1e-5:
            break
        (aa, ab), (_, bb) = (design.T * (estimates * (1 - estimates))) @ design + 1e-12 * np.eye(2)
        with np.errstate(all="ignore"):
            direction = -np.array([[bb, -ab], [-ab, aa]]) @ gradient / (aa * bb - ab * ab)
            step, before = 1.0, loss(parameters)
            while (
                step >= 1e-10 and not loss(parameters + step * direction) < before + 1e-4 * step * gradient @ direction
            ):
                step /= 2
        if step < 1e-10:
            break
        parameters = parameters + step * direction
    return parameters
