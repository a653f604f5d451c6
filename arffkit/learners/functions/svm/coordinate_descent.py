"""LibLINEAR's solvers of the dual problem, which visit the rows in random order and improve one multiplier at a time.

They often stop far from the optimum, so the order decides the model. It is drawn from Java's generator, as in Weka.
"""

import math

import numpy as np

from arffkit.arithmetic.generator import State, shuffle_first
from arffkit.learners.functions.rows import Rows
from arffkit.learners.functions.svm.linear_problem import MOST_PASSES, Line, LinearProblem, add_to, product
from arffkit.runtime.compiler import always_inline, jitable, kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: The columns of a table with a line for each row. The shift is what the squared hinge adds to the curvature.
_SIGN, _MULTIPLIER, _CURVATURE, _SHIFT, _LIMIT = range(5)
#: Logistic regression keeps a multiplier's distance from its limit too, since either can be tiny.
_COMPLEMENT = _SHIFT
#: A low guess at the passes that a class takes.
_USUAL_PASSES = 30
_MOST_NEWTON_STEPS = 101


def _table(problem: LinearProblem, rows: Rows) -> Floats:
    table = np.zeros((len(problem.signs), _LIMIT + 1))
    table[:, _SIGN], table[:, _CURVATURE], table[:, _LIMIT] = problem.signs, rows.squares[:-1], problem.costs
    return table


def solve_hinge(problem: LinearProblem, rows: Rows, random: State, squared: bool) -> Line:
    """An SVM with the hinge loss or its square, by the method of Hsieh, Chang, Lin, Keerthi and Sundararajan (2008)."""
    table, size, weights = _table(problem, rows), len(problem.signs), np.zeros(problem.x.shape[1])
    order, active, slopes = np.arange(size), size, (-math.inf, math.inf)
    if squared:
        table[:, _SHIFT], table[:, _LIMIT] = 0.5 / problem.costs, math.inf
    with workload(_USUAL_PASSES):
        _fill_curvatures(rows, table)
        for _ in tracked(range(MOST_PASSES), "Passes over the rows", None):
            active, least, most = _hinge_pass(rows, table, weights, order[:active], random, *slopes)
            if most - least > problem.tol:
                slopes = (least if least < 0 else -math.inf, most if most > 0 else math.inf)
            elif active < size:  # the active rows are optimal, so see whether all are
                active, slopes = size, (-math.inf, math.inf)
            else:
                return Line(weights, capped=False)
    return Line(weights, capped=True)


@kernel(steps=lambda rows: len(rows.values))
def _fill_curvatures(rows: Rows, table: Floats) -> None:
    """Each sum starts from the shift, as in Weka."""
    for row in range(len(table)):
        total = table[row, _SHIFT]
        for value in rows.values[rows.starts[row] : rows.starts[row + 1]]:
            total += value * value
        table[row, _CURVATURE] = total


@kernel(steps=lambda rows: len(rows.values) + 5 * len(rows.starts), inline_all=True)
def _hinge_pass(
    rows: Rows, table: Floats, weights: Floats, order: Indices, random: State, low: float, high: float
) -> tuple[int, float, float]:
    """It returns how many rows stay active, and the least and the greatest slope along which a multiplier could move.

    A row is set aside, at the end of the order, if a slope outside `low` to `high` presses it against a bound.
    """
    place, active, least, most = 0, len(order), math.inf, -math.inf
    shuffle_first(random, order, active)
    while place < active:
        row = order[place]
        sign, multiplier, limit = table[row, _SIGN], table[row, _MULTIPLIER], table[row, _LIMIT]
        slope = product(rows, row, weights) * sign - 1 + multiplier * table[row, _SHIFT]
        if (multiplier == 0 and slope > high) or (multiplier == limit and slope < low):
            active -= 1
            order[place], order[active] = order[active], row
            continue
        place += 1
        if (multiplier == 0 and slope > 0) or (multiplier == limit and slope < 0):
            least, most = min(least, 0.0), max(most, 0.0)
            continue
        least, most = min(least, slope), max(most, slope)
        if abs(slope) > 1e-12:
            table[row, _MULTIPLIER] = moved = min(max(multiplier - slope / table[row, _CURVATURE], 0.0), limit)
            add_to(weights, (moved - multiplier) * sign, rows, row)
    return active, least, most


def solve_logistic_dual(problem: LinearProblem, rows: Rows, random: State) -> Line:
    """Logistic regression, by the method of Yu, Huang and Lin (2011)."""
    table, order, inner_tol = _table(problem, rows), np.arange(len(problem.signs)), 0.01
    table[:, _MULTIPLIER] = np.minimum(0.001 * problem.costs, 1e-8)
    table[:, _COMPLEMENT] = problem.costs - table[:, _MULTIPLIER]
    weights = problem.x.T @ (problem.signs * table[:, _MULTIPLIER])
    with workload(_USUAL_PASSES):
        for _ in tracked(range(MOST_PASSES), "Passes over the rows", None):
            steepest, steps = _logistic_pass(rows, table, weights, order, random, inner_tol)
            if steepest < problem.tol:
                return Line(weights, capped=False)
            if steps <= len(order) // 10:
                inner_tol = max(min(1e-8, problem.tol), 0.1 * inner_tol)
    return Line(weights, capped=True)


@jitable
def _log_odds(part: float, whole: float) -> float:
    odds = part / (whole - part)
    return math.log(odds) if odds > 0 else -math.inf


@always_inline
def _newton(start: float, limit: float, curvature: float, margin: float, tol: float) -> tuple[float, float, int]:
    """One row's best multiplier, the size of the slope at first, and the number of Newton steps."""
    value, steps = 0.1 * start if limit - start < 0.5 * limit else start, 0
    slope = first_slope = curvature * (value - start) + margin + _log_odds(value, limit)
    while steps < _MOST_NEWTON_STEPS and abs(slope) >= tol:
        target = value - slope / (curvature + limit / (limit - value) / value)
        value, steps = target if target > 0 else 0.1 * value, steps + 1
        slope = curvature * (value - start) + margin + _log_odds(value, limit)
    return value, abs(first_slope), steps


@kernel(steps=lambda rows: len(rows.values) + 15 * len(rows.starts))
def _logistic_pass(
    rows: Rows, table: Floats, weights: Floats, order: Indices, random: State, tol: float
) -> tuple[float, int]:
    """It returns the steepest slope that it met, and the number of Newton steps."""
    steepest, all_steps = 0.0, 0
    shuffle_first(random, order, len(order))
    for row in order:
        sign, curvature, limit = table[row, _SIGN], table[row, _CURVATURE], table[row, _LIMIT]
        margin, smaller, larger = product(rows, row, weights) * sign, _MULTIPLIER, _COMPLEMENT
        if 0.5 * curvature * (table[row, _COMPLEMENT] - table[row, _MULTIPLIER]) + margin < 0:
            sign, margin, smaller, larger = -sign, -margin, larger, smaller  # work on the one that will end smaller
        start = table[row, smaller]
        value, slope, steps = _newton(start, limit, curvature, margin, tol)
        steepest, all_steps = max(steepest, slope), all_steps + steps
        if steps:
            table[row, smaller], table[row, larger] = value, limit - value
            add_to(weights, (value - start) * sign, rows, row)
    return steepest, all_steps
