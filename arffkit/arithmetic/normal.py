"""The normal distribution function. Importing SciPy's would nearly double the time of a small command."""

import math

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import compiled_as, jitable, kernel

Floats = NDArray[np.float64]


def normal_cdf(z: Floats) -> Floats:
    """As in Weka, the upper half is 1 less the tail, and so is exactly 1 from about 8.3 on."""
    tails = np.abs(z).ravel() * math.sqrt(0.5)
    _apply_erfc(tails)
    tails = 0.5 * tails.reshape(z.shape)
    return np.where(z > 0, 1 - tails, tails)


@jitable
def _erfc_in_a_loop(values: Floats) -> None:
    for place in range(len(values)):
        values[place] = math.erfc(values[place])


@compiled_as(_erfc_in_a_loop)
def _erfc_mapped(values: Floats) -> None:
    values[:] = list(map(math.erfc, values.tolist()))


@kernel(steps=lambda values: len(values) / 12)
def _apply_erfc(values: Floats) -> None:
    _erfc_mapped(values)
