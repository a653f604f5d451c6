"""LibLINEAR's logistic regression with an L1 penalty, by the newGLMNET method of Yuan, Ho and Lin (2012).

Each Newton step minimises the penalty plus a quadratic model of the loss, one weight at a time in random order.
"""

import math
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator import State, shuffle_first
from arffkit.learners.functions.rows import Rows
from arffkit.learners.functions.svm.linear_problem import MOST_PASSES, Line, LinearProblem, add_to, product
from arffkit.learners.functions.svm.trust_region import logistic_losses
from arffkit.runtime.compiler import kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

_MOST_NEWTON_STEPS, _MOST_HALVINGS = 100, 20
#: This is added to each curvature, to keep it above 0.
_RIDGE = 1e-12
#: A low guess at the passes that a class takes.
_USUAL_PASSES = 30


class _Quadratic(NamedTuple):
    """The model of the loss around some weights, and the search for its best ones."""

    #: The columns of the data, and the same with each value times its row's curvature.
    columns: Rows
    curved_columns: Rows
    #: [column]: the weights at the centre, the loss's derivatives there, and the best weights so far.
    centre: Floats
    slopes: Floats
    curvatures: Floats
    weights: Floats
    #: [row]: what the move from the centre adds to its output.
    changes: Floats


def solve_lasso(problem: LinearProblem, columns: Rows, random: State) -> Line:
    weights, outputs = np.zeros(problem.x.shape[1]), np.zeros(len(problem.signs))
    first_violation, inner_share, slack = 0.0, 1.0, math.inf
    for _ in tracked(range(_MOST_NEWTON_STEPS), "Newton steps", None):
        model = _quadratic(problem, columns, weights, outputs)
        excess = np.abs(model.slopes) - 1
        violations = np.where(weights == 0, np.maximum(excess, 0), np.abs(model.slopes + np.sign(weights)))
        first_violation = first_violation or violations.sum()
        if violations.sum() <= problem.primal_tol * first_violation:
            return Line(weights, capped=False)
        unsettled = np.flatnonzero((weights != 0) | (excess >= -slack))
        if _minimise(model, unsettled, random, inner_share * first_violation) == 1:
            inner_share /= 4
        share, slack = _step_share(problem, model, outputs), violations.max() / len(outputs)
        weights, outputs = weights + share * (model.weights - weights), outputs + share * model.changes
    return Line(weights, capped=True)


def _quadratic(problem: LinearProblem, columns: Rows, weights: Floats, outputs: Floats) -> _Quadratic:
    x, signs, costs, _ = problem
    losses = logistic_losses(signs * outputs)
    curved = columns._replace(values=columns.values * (costs * losses.curvatures)[columns.columns])
    curvatures = _RIDGE + np.bincount(columns.owners(), curved.values * columns.values, len(weights)).astype(float)
    slopes = (costs * losses.slopes * signs) @ x
    return _Quadratic(columns, curved, weights, slopes, curvatures, weights.copy(), np.zeros(len(outputs)))


def _minimise(model: _Quadratic, order: Indices, random: State, enough: float) -> int:
    """Improve these columns' weights until their violations sum to `enough`, or none moves. It counts the passes."""
    active, slack = len(order), math.inf
    with workload(_USUAL_PASSES):
        for done in tracked(range(MOST_PASSES), "Passes over the columns", None):
            before = model.weights.copy()
            active, largest, total = _lasso_pass(model, order[:active], random, slack)
            if total > enough and (model.weights != before).any():
                slack = largest / len(model.changes)
            elif active < len(order):  # the active columns are optimal, so see whether all are
                active, slack = len(order), math.inf
            else:
                return done + 1
    return MOST_PASSES


@kernel(steps=lambda model: len(model.columns.values))
def _lasso_pass(model: _Quadratic, order: Indices, random: State, slack: float) -> tuple[int, float, float]:
    """It returns how many columns stay active, and the largest and the sum of their violations of optimality.

    A weight of 0 is set aside, at the end of the order, if the penalty holds it there by more than the slack.
    """
    place, active, largest, total = 0, len(order), 0.0, 0.0
    shuffle_first(random, order, active)
    while place < active:
        column = order[place]
        weight, curvature = model.weights[column], model.curvatures[column]
        slope = model.slopes[column] + (weight - model.centre[column]) * _RIDGE
        slope += product(model.curved_columns, column, model.changes)
        if weight == 0 and abs(slope) < 1 - slack:
            active -= 1
            order[place], order[active] = order[active], column
            continue
        violation = max(abs(slope) - 1, 0.0) if weight == 0 else abs(slope + math.copysign(1.0, weight))
        place, largest, total = place + 1, max(largest, violation), total + violation
        step = min(max(-weight, -(slope + 1) / curvature), -(slope - 1) / curvature)
        if abs(step) >= 1e-12:
            step = min(max(step, -10.0), 10.0)
            model.weights[column] += step
            add_to(model.changes, step, model.columns, column)
    return active, largest, total


def _step_share(problem: LinearProblem, model: _Quadratic, outputs: Floats) -> float:
    """The first of 1, a half, a quarter and so on of the step that lowers the objective enough, or else 0."""
    step, losses = model.weights - model.centre, logistic_losses(problem.signs * outputs).values

    def added_penalty(share: float) -> float:
        return (np.abs(model.centre + share * step) - np.abs(model.centre)).sum()

    promised = model.slopes @ step + added_penalty(1)
    for share in 0.5 ** np.arange(_MOST_HALVINGS):
        added_losses = logistic_losses(problem.signs * (outputs + share * model.changes)).values - losses
        if added_penalty(share) + problem.costs @ added_losses <= 0.01 * share * promised:
            return share
    return 0.0
