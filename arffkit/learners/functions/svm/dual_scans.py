"""The passes over all the variables that each step of libsvm's solver makes. Ties go to the last variable.

Each is a loop for compiled code, and the same arithmetic on whole arrays for uncompiled code.
"""

import math

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import always_inline, compiled_as, jitable
from arffkit.runtime.conversions import float_to_bits
from arffkit.saving.records import Floats, Indices

Flags = NDArray[np.bool_]
#: One variable's kernel values with each of the others.
Values = NDArray[np.float32]

#: This stands in for a curvature that is not positive.
_LEAST_CURVATURE = 1e-12
#: The largest number is sought in blocks of this length.
_BLOCK = 256
_ALL_BUT_SIGN = 2**63 - 1


@jitable
def _key(number: float) -> int:
    """An integer that sorts as the number does. Only for integers is a maximum found by vector instructions."""
    bits = float_to_bits(number + 0.0)  # the sum turns -0 into 0
    return bits ^ ((bits >> 63) & _ALL_BUT_SIGN)


@jitable
def _last_largest_by_blocks(keys: Indices) -> int:
    best, end = keys[0], 0
    for first in range(0, len(keys), _BLOCK):
        block, largest = keys[first : first + _BLOCK], keys[first]
        for place in range(len(block)):
            largest = max(largest, block[place])
        if largest >= best:
            best, end = largest, first + len(block)
    while keys[end - 1] != best:
        end -= 1
    return end - 1


def _last_largest(numbers: Floats | Indices) -> int:
    return len(numbers) - 1 - int(numbers[::-1].argmax())


@always_inline
def _choose_rising_in_a_loop(residuals: Floats, can_rise: Flags, keys: Indices) -> int:
    for place in range(len(keys)):
        residual = residuals[place]
        keys[place] = _key(residual if can_rise[place] else -math.inf)
    return _last_largest_by_blocks(keys)


@compiled_as(_choose_rising_in_a_loop)
def choose_rising(residuals: Floats, can_rise: Flags, keys: Indices) -> int:
    """The variable with the highest residual, of those that can rise if any can. `keys` is scratch space."""
    return _last_largest(np.where(can_rise, residuals, -math.inf))


@jitable
def curvature(own_value: float, other_own_value: float, between: float) -> float:
    """The second derivative of the objective along a step of two variables, from their kernel values."""
    found = own_value + other_own_value - 2 * np.float64(between)
    return found if found > 0 else _LEAST_CURVATURE


@always_inline
def _choose_falling_in_a_loop(
    residuals: Floats, own_values: Floats, rising: int, can_fall: Flags, values: Values, keys: Indices, tol: float
) -> tuple[int, int]:
    highest, own_value, violations = residuals[rising], own_values[rising], 0
    for place in range(len(keys)):
        gap = highest - residuals[place]
        gain = gap * gap / curvature(own_value, own_values[place], values[place])
        keys[place] = float_to_bits(gain if can_fall[place] & (gap > 0) else -1.0)
        violations += can_fall[place] & (gap >= tol)
    return _last_largest_by_blocks(keys), violations


@compiled_as(_choose_falling_in_a_loop)
def choose_falling(
    residuals: Floats, own_values: Floats, rising: int, can_fall: Flags, values: Values, keys: Indices, tol: float
) -> tuple[int, int]:
    """The partner with which the objective would gain most, and how many partners are beyond the tolerance.

    It leaves the bits of each variable's gain in `keys`, which then sort as the gains do.
    """
    gaps, curvatures = residuals[rising] - residuals, own_values[rising] + own_values - 2 * values.astype(float)
    gains = gaps * gaps / np.where(curvatures > 0, curvatures, _LEAST_CURVATURE)
    keys[:] = np.where(can_fall & (gaps > 0), gains, -1.0).view(np.int64)
    return _last_largest(keys), int(np.count_nonzero(can_fall & (gaps >= tol)))


@always_inline
def _follow_step_in_a_loop(residuals: Floats, rising: Values, rise: float, falling: Values, fall: float) -> None:
    for place in range(len(residuals)):
        residuals[place] -= np.float64(rising[place]) * rise + np.float64(falling[place]) * fall


@compiled_as(_follow_step_in_a_loop)
def follow_step(residuals: Floats, rising: Values, rise: float, falling: Values, fall: float) -> None:
    """Bring the residuals up to date, from the kernel values and the change of each of a step's two variables."""
    residuals -= rising.astype(float) * rise + falling.astype(float) * fall
