"""The exponential function, with the bits that Java gives on x86-64.

Solvers that stop at a tolerance take another path after a difference in the last bit, and C libraries differ from Java
in about one value of 400. The method is Intel's, with a table of 64 powers of two and a short series. It is published
under a BSD licence in Android's C library.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arffkit.runtime.compiler import compiled_as, jitable
from arffkit.runtime.conversions import bits_to_float, unsigned

#: Beyond these, the result is 0 or infinite.
_LEAST, _MOST = -746.0, 710.0
#: Adding this and taking it away again rounds to the nearest whole number.
_ROUNDER = 1.5 * 2**52
#: Uncompiled, a loop over so many numbers is quicker than whole-array arithmetic.
_FEW = 8


def _powers_of_two() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each 2 ** (j / 64) rounded down, and the share of it that is lacking. Integers make them alike everywhere."""
    root = 2 << (64 * 128)  # Six square roots leave 2 ** (1 / 64), with 128 bits after the point.
    for _ in range(6):
        root = math.isqrt(root)
    parts = [divmod((root**j << 128) >> (128 * j), 1 << 76) for j in range(64)]
    return np.array([high / 2**52 for high, _ in parts]), np.array([low / (high << 76) for high, low in parts])


_POWERS, _SHORTFALLS = _powers_of_two()


@jitable
def _sixty_fourths(x: Any) -> Any:
    """The whole number m for which 2 ** (m / 64) is nearest to exp x."""
    return x * 92.33248261689366 + _ROUNDER - _ROUNDER


@jitable
def _mantissa(x: Any, m: Any, power: Any, shortfall: Any) -> Any:
    """exp x without its whole powers of two. The order of the terms matters."""
    y = x - m * 0.010830424696223417 - m * 2.572804622327669e-14
    square = y * y
    cube = y * square
    series = y + shortfall + cube * square * (0.008333368243348653 + 0.001388874731341548 * y)
    series = series + cube * (0.16666666666523347 + 0.04166666666952449 * y) + square * 0.4999999999999999
    return series * power + power


@jitable
def exact_exp(x: float) -> float:
    """exp x for any x. It has no branch that would keep a loop from using vector instructions."""
    bounded = _LEAST if x < _LEAST else x if x < _MOST else _MOST
    m = _sixty_fourths(bounded)
    step, exponent = unsigned(int(m) & 63), int(m) >> 6
    mantissa = _mantissa(bounded, m, float(_POWERS[step]), float(_SHORTFALLS[step]))
    half = exponent >> 1  # the whole power of two may be out of range where the result is not
    value = mantissa * bits_to_float((half + 1023) << 52) * bits_to_float((exponent - half + 1023) << 52)
    return x if math.isnan(x) else value


def exact_exps(x: ArrayLike) -> NDArray[np.float64]:
    """`exact_exp` of a whole array, with no kernel."""
    bounded = np.minimum(np.maximum(np.asarray(x, np.float64), _LEAST), _MOST)
    m = _sixty_fourths(bounded)
    with np.errstate(all="ignore"):
        whole = m.astype(np.int32)
        return np.ldexp(_mantissa(bounded, m, _POWERS[whole & 63], _SHORTFALLS[whole & 63]), whole >> 6)


@jitable
def _exponentiate_in_a_loop(x: NDArray[np.float64]) -> None:
    for place in range(len(x)):
        x[place] = exact_exp(x[place])


@compiled_as(_exponentiate_in_a_loop)
def exponentiate(x: NDArray[np.float64]) -> None:
    """Replace each number by its `exact_exp`. A kernel may call it."""
    if len(x) <= _FEW:
        _exponentiate_in_a_loop(x)
    else:
        x[:] = exact_exps(x)
