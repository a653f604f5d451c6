"""How sure a score is, and whether two differ by more than chance."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtr, ndtri, stdtr, stdtrit

LEVEL = 0.05


def _corrected_error(values: NDArray[np.float64], test_ratio: float) -> float:
    """Nadeau and Bengio's standard error, which allows for folds that share most of their training rows."""
    return math.sqrt((1 / len(values) + test_ratio) * values.var(ddof=1)) if len(values) > 1 else math.nan


def corrected_t_test(differences: NDArray[np.float64], test_ratio: float) -> float:
    """The two-sided p-value, or NaN for fewer than two pairs. `test_ratio` is test size over training size."""
    differences = differences[~np.isnan(differences)]
    error = _corrected_error(differences, test_ratio)
    if error == 0:
        return float(not differences.any())
    return math.nan if math.isnan(error) else 2 * float(stdtr(len(differences) - 1, -abs(differences.mean()) / error))


def corrected_half_width(scores: NDArray[np.float64], test_ratio: float) -> float:
    return float(stdtrit(len(scores) - 1, 1 - LEVEL / 2)) * _corrected_error(scores, test_ratio)


def wilson_interval(share: float, weights: NDArray[np.float64]) -> tuple[float, float]:
    """For a share of weighted rows, which count as Kish's effective number of equal ones."""
    z, rows = float(ndtri(1 - LEVEL / 2)), float(weights.sum() ** 2 / (weights**2).sum())
    centre, spread = share + z * z / (2 * rows), z * math.sqrt(share * (1 - share) / rows + (z / (2 * rows)) ** 2)
    return max((centre - spread) / (1 + z * z / rows), 0.0), min((centre + spread) / (1 + z * z / rows), 1.0)


def mcnemar_test(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the numbers of rows that just one of two classifiers got right."""
    return min(1.0, 2 * float(bdtr(min(only_first, only_second), only_first + only_second, 0.5)))
