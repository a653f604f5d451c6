"""A vector times a matrix, with each sum added one term at a time as in Weka.

BLAS would reorder the terms. Here the vector instructions work across the sums, and never within one.
"""

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import compiled_as, jitable
from arffkit.saving.records import Floats

#: The numbers in a line of the processor's cache, and in its widest vector.
LINE = 8


def aligned_zeros(rows: int, least_columns: int) -> Floats:
    """A matrix whose rows each start a cache line. An odd number of lines in a row spreads a column over the cache."""
    columns = LINE * (-(-least_columns // LINE) | 1)
    memory = np.zeros(rows * columns + LINE)
    start = -memory.ctypes.data // memory.itemsize % LINE
    return memory[start : start + rows * columns].reshape(rows, columns)


@jitable
def _add_rows_by_fours(totals: Floats, matrix: Floats, rows: NDArray[np.integer], factors: Floats) -> None:
    """Four terms in a pass save loading and storing the totals three times."""
    fours = len(rows) // 4 * 4
    for term in range(0, fours, 4):
        a, b, c, d = factors[term], factors[term + 1], factors[term + 2], factors[term + 3]
        w, x, y, z = matrix[rows[term]], matrix[rows[term + 1]], matrix[rows[term + 2]], matrix[rows[term + 3]]
        for place in range(len(totals)):
            totals[place] = totals[place] + a * w[place] + b * x[place] + c * y[place] + d * z[place]
    for term in range(fours, len(rows)):
        a, w = factors[term], matrix[rows[term]]
        for place in range(len(totals)):
            totals[place] += a * w[place]


@compiled_as(_add_rows_by_fours)
def add_rows(totals: Floats, matrix: Floats, rows: NDArray[np.integer], factors: Floats) -> None:
    """Add to the totals each of these rows of the matrix in turn, times its factor. Spare columns are ignored."""
    if len(rows):
        terms = matrix[rows, : len(totals)] * factors[:, None]
        terms[0] += totals
        totals[:] = terms.cumsum(axis=0)[-1]
