"""Sums added one term at a time, as Java's loops add them. NumPy's own `sum` adds in pairs and rounds otherwise."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arffkit.runtime.compiler import compiled_as, jitable


def running_sum(terms: ArrayLike) -> float:
    sums = np.add.accumulate(np.asarray(terms, np.float64).ravel())
    return float(sums[-1]) if sums.size else 0.0


def row_sums(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row added from left to right."""
    sums = np.zeros(len(matrix))
    for column in matrix.T:
        sums += column
    return sums


def column_sums(array: NDArray[np.float64]) -> NDArray[np.float64]:
    """Added in order along the first axis, which is not empty. NumPy does so unless that axis is the fast one."""
    if len(array) == 1 or array.size == len(array):
        return array[0] if len(array) == 1 else array.cumsum(axis=0)[-1]
    return np.ascontiguousarray(array).sum(axis=0)


@jitable
def _dot_in_a_loop(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    total = 0.0
    for place in range(len(first)):
        total += first[place] * second[place]
    return total


@compiled_as(_dot_in_a_loop)
def dot(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """The sum of the products, from left to right. Kernels may call it."""
    return 0.0 + (first * second).cumsum()[-1] if len(first) else 0.0


@jitable
def _add_multiple_in_a_loop(target: NDArray[np.float64], factor: float, source: NDArray[np.float64]) -> None:
    for place in range(len(target)):
        target[place] += factor * source[place]


@compiled_as(_add_multiple_in_a_loop)
def add_multiple(target: NDArray[np.float64], factor: float, source: NDArray[np.float64]) -> None:
    """Kernels may call it."""
    target += factor * source
