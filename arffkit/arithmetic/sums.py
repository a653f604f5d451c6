"""Sums added one term at a time, as Java's loops add them. NumPy's own `sum` adds in pairs and rounds otherwise."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def running_sum(terms: ArrayLike) -> float:
    sums = np.cumsum(terms, dtype=np.float64)
    return float(sums[-1]) if sums.size else 0.0


def row_sums(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row added from left to right."""
    sums = np.zeros(len(matrix))
    for column in matrix.T:
        sums += column
    return sums
