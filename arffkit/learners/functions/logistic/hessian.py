"""BFGS's estimate of the Hessian, kept as factors L D Lᵀ by the updates of Gill, Golub, Murray and Saunders (1974)."""

import math

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.runtime.compiler import jitable, kernel
from arffkit.saving.records import Floats

#: The square root of the precision of a double.
TINY = 2.0**-26


class Hessian:
    """It starts as the identity."""

    def __init__(self, size: int) -> None:
        #: The columns of the unit lower triangle L. Only what lies below the diagonal is used.
        self._columns, self._diagonal = np.zeros((size, size)), np.ones(size)

    def solve(self, vector: Floats) -> Floats:
        """The inverse times the vector."""
        solution = vector.copy()
        _substitute(self._columns, self._diagonal, solution, True)
        return solution

    def add(self, factor: float, vector: Floats) -> None:
        """Add the factor times the vector's product with its own transpose."""
        pivots = vector.copy()
        _substitute(self._columns, np.ones(len(vector)), pivots, False)
        total = running_sum(pivots * pivots / self._diagonal)
        _update(self._columns, self._diagonal, vector.copy(), float(factor), total)


@kernel(steps=lambda columns: columns.size / 4)
def _substitute(columns: Floats, diagonal: Floats, vector: Floats, whole: bool) -> None:
    """Divide the vector by L D, and then by Lᵀ too if `whole`."""
    for pivot in range(len(vector)):
        scale, column, rest = diagonal[pivot], columns[pivot, pivot + 1 :], vector[pivot + 1 :]
        value = vector[pivot] = vector[pivot] / scale
        for row in range(len(rest)):
            rest[row] -= column[row] * scale * value
    for pivot in range(len(vector) - 1 if whole else -1, -1, -1):
        value, column, rest = vector[pivot], columns[pivot, pivot + 1 :], vector[pivot + 1 :]
        for row in range(len(rest)):
            value -= column[row] * rest[row]
        vector[pivot] = value


@kernel(steps=lambda columns: columns.size / 3)
def _update(columns: Floats, diagonal: Floats, vector: Floats, factor: float, total: float) -> None:
    """A negative factor takes a form that keeps the diagonal positive in spite of rounding, and needs the `total`."""
    adds, sigma = factor > 0, factor / (1 + math.sqrt(_at_least(0.0, 1 + factor * total)))
    for place in range(len(vector)):
        pivot, old = vector[place], diagonal[place]
        if adds:
            new = old + factor * pivot * pivot
            gain, factor = pivot * factor / new, factor * (old / new)
        else:
            share = pivot * pivot / old
            total, theta = _at_least(0.0, total - share), 1 + sigma * share
            ratio = theta * theta + _at_least(TINY if place < len(vector) - 1 else 0.0, sigma * sigma * share * total)
            new, root = ratio * old, math.sqrt(ratio)
            gain, factor, sigma = factor * pivot / new, factor / ratio, sigma * ((1 + root) / (root * (theta + root)))
        diagonal[place] = new
        column, rest = columns[place, place + 1 :], vector[place + 1 :]
        for row in range(len(rest)):
            rest[row] -= pivot * column[row]
            column[row] += gain * rest[row]


@jitable
def _at_least(least: float, number: float) -> float:
    return number if number > least else least
