"""Solving the normal equations in the order of the reference LAPACK, which Weka uses.

When two columns are equal, the solver's rounding decides which of them a model keeps.
"""

import math

import numpy as np

from arffkit.arithmetic.sums import dot
from arffkit.runtime.compiler import jitable
from arffkit.saving.records import Floats, Indices

#: LAPACK works in bands of so many rows.
_BAND = 64


@jitable
def factorise(gram: Floats, columns: Indices, ridge: float, lower: Floats) -> None:
    """Fill `lower` with the Cholesky factor for these columns. A pivot that is not positive leaves NaN."""
    for j in range(len(columns)):
        band, own = j - j % _BAND, lower[j]
        for k in range(j, len(columns)):
            value, other = gram[columns[k], columns[j]] + (ridge if k == j else 0.0), lower[k]
            if band:
                value -= dot(own[:band], other[:band])
            if k >= band + _BAND:
                for i in range(band, j):
                    value -= own[i] * other[i]
                other[j] = value / own[j]
                continue
            value -= dot(own[band:j], other[band:j])
            if k == j:
                own[j] = math.sqrt(value) if value > 0 else np.nan
            else:
                other[j] = value * (1 / own[j])


@jitable
def substitute(lower: Floats, solution: Floats) -> None:
    """Turn the right-hand side into the solution, forwards and then backwards."""
    for j in range(len(solution)):
        for i in range(j):
            solution[j] -= lower[j, i] * solution[i]
        solution[j] /= lower[j, j]
    for j in range(len(solution) - 1, -1, -1):
        for i in range(len(solution) - 1, j, -1):
            solution[j] -= lower[i, j] * solution[i]
        solution[j] /= lower[j, j]
