"""How sure a score is, and whether two differ by more than chance.

The distributions are worked out here, since importing SciPy's would take as long as a small comparison does.
"""

import math
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

LEVEL = 0.05
#: The normal distribution exceeds this, on one side or the other, with the probability LEVEL.
_NORMAL_LIMIT = 1.959963984540054


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """The regularized incomplete beta function, by its continued fraction, which converges fast below the mean."""
    if not 0 < x < 1:
        return x
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_fraction(b, a, 1 - x)
    return _beta_fraction(a, b, x)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """Lentz's method, which multiplies by the ratios of successive numerators and of successive denominators."""
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in count(1):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m)) / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-14:
            break
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * fraction)


def _t_tails(t: float, freedom: int) -> float:
    """The probability that Student's t lies further from 0 than this."""
    return _incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t))


@cache
def _t_limit(freedom: int) -> float:
    """The t whose tails have the probability LEVEL, by bisection."""
    low, high = 0.0, 1 / LEVEL
    while high - low > 1e-13:
        middle = (low + high) / 2
        low, high = (middle, high) if _t_tails(middle, freedom) > LEVEL else (low, middle)
    return high


def _corrected_error(values: NDArray[np.float64], test_ratio: float) -> float:
    """Nadeau and Bengio's standard error, which allows for folds that share most of their training rows."""
    return math.sqrt((1 / len(values) + test_ratio) * values.var(ddof=1)) if len(values) > 1 else math.nan


def corrected_t_test(differences: NDArray[np.float64], test_ratio: float) -> float:
    """The two-sided p-value, or NaN for fewer than two pairs. `test_ratio` is test size over training size."""
    differences = differences[~np.isnan(differences)]
    error = _corrected_error(differences, test_ratio)
    if error == 0:
        return float(not differences.any())
    return math.nan if math.isnan(error) else _t_tails(float(differences.mean()) / error, len(differences) - 1)


def corrected_half_width(scores: NDArray[np.float64], test_ratio: float) -> float:
    return _t_limit(len(scores) - 1) * _corrected_error(scores, test_ratio) if len(scores) > 1 else math.nan


def wilson_interval(share: float, weights: NDArray[np.float64]) -> tuple[float, float]:
    """For a share of weighted rows, which count as Kish's effective number of equal ones."""
    z, rows = _NORMAL_LIMIT, float(weights.sum() ** 2 / (weights**2).sum())
    centre, spread = share + z * z / (2 * rows), z * math.sqrt(share * (1 - share) / rows + (z / (2 * rows)) ** 2)
    return max((centre - spread) / (1 + z * z / rows), 0.0), min((centre + spread) / (1 + z * z / rows), 1.0)


def mcnemar_test(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the numbers of rows that just one of two classifiers got right."""
    fewer, more = sorted((only_first, only_second))
    return 1.0 if more - fewer < 2 else 2 * _incomplete_beta(more, fewer + 1, 0.5)
