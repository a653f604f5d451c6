"""Natural logarithms that are the same on every platform.

Rounding decides between splits that tie mathematically. Java's logarithm is almost always correctly
rounded, and C libraries differ from it often enough to change a large forest.
"""

from typing import Any

import numpy as np

from arffkit.runtime.compiler import always_inline, compiled_as, jitable, kernel, never_inline
from arffkit.runtime.conversions import bits_to_float, float_to_bits

LN2 = 0.6931471805599453

_STEPS = 512
_FRACTION_BITS = 52
_ONE_BITS = 1023 << _FRACTION_BITS
_ROOT_HALF_BITS = 0x3FE6A09E667F3BCD


def _knot_logs() -> tuple[Any, Any]:
    """The logarithms of the knots 1 + j / 512, for j = 0..512, each split into its high 42 bits and the rest.

    They are summed from a series in integers, so that they do not depend on the platform's own logarithm.
    """
    logs = [0]
    for odd in range(2 * _STEPS + 1, 4 * _STEPS, 2):
        logs.append(logs[-1] + sum((2 << 128) // (power * odd**power) for power in (1, 3, 5, 7, 9)))
    return np.array([(log >> 86) / 2**42 for log in logs]), np.array([log % 2**86 / 2**128 for log in logs])


_HIGH, _LOW = _knot_logs()


@jitable
def _reduce(x: float) -> tuple[int, int, float]:
    """Write x as 2**exponent * mantissa. Return the exponent, the mantissa's nearest knot and the mantissa."""
    bits = float_to_bits(x)
    fraction = bits & ((1 << _FRACTION_BITS) - 1)
    mantissa = bits_to_float(fraction | _ONE_BITS)
    return (bits >> _FRACTION_BITS) - 1023, (fraction + (1 << 42)) >> 43, mantissa


@jitable
def exact_log(x: float) -> float:
    """ln x for a positive x, correctly rounded in all but about one case in a million."""
    exponent, step, mantissa = _reduce(x)
    return _log_from_parts(exponent, step, mantissa)


def exact_logs(x: Any) -> Any:
    """`exact_log` of a whole array, with no kernel."""
    fraction, exponent = np.frexp(x)
    return _log_from_parts(exponent - 1, ((2 * fraction - 1) * _STEPS + 0.5).astype(np.intp), 2 * fraction)


@always_inline
def _log_from_parts(exponent: Any, step: Any, mantissa: Any) -> Any:
    knot = 1 + step / _STEPS
    q = (mantissa - knot) / knot
    scaled = q * 134217729.0  # split q in halves, whose products with the knot are exact
    q_high = scaled - (scaled - q)
    q_error = ((mantissa - knot) - q_high * knot - (q - q_high) * knot) / knot
    series = q * q * (-1 / 2 + q * (1 / 3 + q * (-1 / 4 + q * (1 / 5 + q * (-1 / 6 + q / 7)))))
    high = exponent * _HIGH[_STEPS] + _HIGH[step]
    total = high + q
    low = exponent * _LOW[_STEPS] + _LOW[step]
    return total + (((high - total) + q) + (low + (q_error - q * q_error) + series))


@never_inline
def exact_xlogx(x: float) -> float:
    return x * exact_log(x) if x > 0 else 0.0


@jitable
def quick_xlogx(x: float) -> float:
    """x ln x to within 1e-12 x, for a first scan of the cuts.

    A weight that should be 0 can be slightly negative after rounding. The result is then about 0, and not NaN.
    """
    bits = float_to_bits(abs(x))
    exponent = (bits - _ROOT_HALF_BITS) >> _FRACTION_BITS
    return x * _quick_log(exponent, bits_to_float(bits - (exponent << _FRACTION_BITS)))


@jitable
def _quick_log(exponent: Any, mantissa: Any) -> Any:
    """The mantissa lies within a factor of √2 from 1. With no table to look up, a loop can use vector instructions."""
    ratio = (mantissa - 1) / (mantissa + 1)
    q = ratio * ratio
    qq = q * q
    series = 2 + q * (2 / 3) + qq * (2 / 5 + q * (2 / 7) + qq * (2 / 9 + q * (2 / 11) + qq * (2 / 13)))
    return exponent * LN2 + ratio * series


@jitable
def _quick_xlogx_in_a_loop(values: Any) -> None:
    for place in range(len(values)):
        values[place] = quick_xlogx(values[place])


@compiled_as(_quick_xlogx_in_a_loop)
def apply_quick_xlogx(values: Any) -> None:
    """Replace each value by its `quick_xlogx`. Kernels may call it."""
    bits = np.abs(values).view(np.int64)
    exponents = (bits - _ROOT_HALF_BITS) >> _FRACTION_BITS
    values *= _quick_log(exponents, (bits - (exponents << _FRACTION_BITS)).view(np.float64))


@kernel(steps=lambda table: 2 * len(table))
def fill_xlogx(table: Any) -> None:
    for whole in range(len(table)):
        table[whole] = exact_xlogx(float(whole))
