"""LibLINEAR's primal solver for an L2 penalty: the trust region Newton method of Lin, Weng and Keerthi (2008)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm

from arffkit.learners.functions.svm.linear_problem import MOST_PASSES, Line, LinearProblem
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats


class Losses(NamedTuple):
    """Each row's loss at its margin, with the first and second derivative."""

    values: Floats
    slopes: Floats
    curvatures: Floats


def logistic_losses(margins: Floats) -> Losses:
    odds = np.exp(-np.abs(margins))
    smaller = odds / (1 + odds)  # the lesser of the two probabilities
    values = np.log1p(odds) - np.minimum(margins, 0)
    return Losses(values, np.where(margins > 0, -smaller, smaller - 1), smaller * (1 - smaller))


def squared_hinge_losses(margins: Floats) -> Losses:
    shortfalls = np.maximum(1 - margins, 0)
    return Losses(shortfalls * shortfalls, -2 * shortfalls, np.where(shortfalls > 0, 2.0, 0.0))


class _Point:
    """The objective and its derivatives at some weights."""

    def __init__(self, problem: LinearProblem, loss: Callable[[Floats], Losses], weights: Floats) -> None:
        x, signs, costs, _ = problem
        losses = loss(signs * (x @ weights))
        self.weights, self.objective = weights, weights @ weights / 2 + costs @ losses.values
        self.gradient = weights + (costs * losses.slopes * signs) @ x
        curved = np.flatnonzero(losses.curvatures)
        self._x = x if len(curved) == len(signs) else x[curved]
        self._transposed, self._curvatures = self._x.T, (costs * losses.curvatures)[curved]

    def hessian_times(self, vector: Floats) -> Floats:
        return vector + self._transposed @ (self._curvatures * (self._x @ vector))


def solve_by_newton(problem: LinearProblem, loss: Callable[[Floats], Losses]) -> Line:
    point, taken = _Point(problem, loss, np.zeros(problem.x.shape[1])), 0
    radius = float(norm(point.gradient))
    enough = problem.primal_tol * radius
    for _ in tracked(range(10 * MOST_PASSES), "Newton steps", None):  # a refused step does not count against the cap
        if norm(point.gradient) <= enough:
            return Line(point.weights, capped=False)
        if taken == MOST_PASSES:
            break
        step, residual = _step_within(point, radius)
        trial = _Point(problem, loss, point.weights + step)
        slope, length = float(point.gradient @ step), float(norm(step))
        gain, promised = float(point.objective - trial.objective), float(step @ residual - slope) / 2
        radius = _next_radius(radius if taken else min(radius, length), length, slope, gain, promised)
        if gain > 1e-4 * promised:
            point, taken = trial, taken + 1
        if not max(abs(gain), abs(promised)) > 1e-12 * point.objective:  # rounding allows no more progress
            return Line(point.weights, capped=False)
    return Line(point.weights, capped=True)


def _next_radius(radius: float, length: float, slope: float, gain: float, promised: float) -> float:
    """The length at which a parabola along the step is least, within limits set by how well the gain was foreseen."""
    bend = -gain - slope
    best = length * (max(0.25, -0.5 * slope / bend) if bend > 0 else 4)
    if gain < 1e-4 * promised:
        return min(best, radius / 2)
    if gain < 0.25 * promised:
        return max(radius / 4, min(best, radius / 2))
    return max(radius / 4 if gain < 0.75 * promised else radius, min(best, 4 * radius))


def _step_within(point: _Point, radius: float) -> tuple[Floats, Floats]:
    """A Newton step by conjugate gradients, cut short at the radius, and the residual of its equations."""
    step, residual = np.zeros(len(point.weights)), -point.gradient
    direction, square, enough = residual, residual @ residual, 0.1 * norm(residual)
    while np.sqrt(square) > enough:
        bent = point.hessian_times(direction)
        size = square / (direction @ bent)
        if not size > 0:  # the products have overflowed or underflowed
            break
        if norm(step + size * direction) > radius:
            size = _distance_to_edge(step, direction, radius)
            return step + size * direction, residual - size * bent
        step, residual, last_square = step + size * direction, residual - size * bent, square
        square = residual @ residual
        direction = residual + square / last_square * direction
    return step, residual


def _distance_to_edge(start: Floats, direction: Floats, radius: float) -> float:
    """The multiple of the direction that leads from the start to the sphere of this radius."""
    along, square, room = start @ direction, direction @ direction, radius * radius - start @ start
    root = np.sqrt(along * along + square * room)
    return float(room / (along + root) if along >= 0 else (root - along) / square)
