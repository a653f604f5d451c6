"""BFGS's estimate of the Hessian, kept as factors L D Lᵀ by the updates of Gill, Golub, Murray and Saunders (1974)."""

import math

import numpy as np

from arffkit.runtime.compiler import jitable, kernel
from arffkit.saving.records import Floats

#: The square root of the precision of a double.
TINY = 2.0**-26


class Hessian:
    """It starts as the identity."""

    def __init__(self, size: int) -> None:
        #: The columns of the unit lower triangle L. Only what lies below the diagonal is used.
        self._columns, self._diagonal = np.zeros((size, size)), np.ones(size)
        self._ones = np.ones(size)

    def solve(self, vector: Floats) -> Floats:
        """The inverse times the vector."""
        solution = vector.copy()
        _substitute(self._columns, self._diagonal, solution, True)
        return solution

    def add(self, factor: float, vector: Floats) -> None:
        """Add the factor times the vector's product with its own transpose."""
        _update(self._columns, self._diagonal, np.array([vector, vector, self._ones]), float(factor))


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


@kernel(steps=lambda columns: columns.size / 2)
def _update(columns: Floats, diagonal: Floats, scratch: Floats, factor: float) -> None:
    """The scratch space has two copies of the vector, and then ones.

    A negative factor takes a form that keeps the diagonal positive in spite of rounding, and needs the `total`.
    """
    vector, pivots, total = scratch[0], scratch[1], 0.0
    if not factor > 0:
        _substitute(columns, scratch[2], pivots, False)
        for place in range(len(pivots)):
            total += pivots[place] * pivots[place] / diagonal[place]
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
