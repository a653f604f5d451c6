"""C4.5's estimate of a leaf's errors on new data: the upper end of a confidence interval."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.j48.growing import error
from arffkit.runtime.compiler import jitable


class Confidence(NamedTuple):
    level: float
    z: float


def make_confidence(level: float) -> Confidence:
    """Weka holds the level, and its complement, in 32 bits."""
    single = np.float32(level)
    complement = min(float(np.float32(1) - single), 1 - 2**-53)
    return Confidence(float(single), NormalDist().inv_cdf(max(complement, 0.5)))


@jitable
def estimated_errors(weights: Array, confidence: Confidence) -> float:
    """The estimate for a leaf with these class weights. Between 0 and 1 observed errors, it is interpolated."""
    weight, errors = total(weights), error(weights)
    if negligible(weight):
        return 0.0
    if confidence.level > 0.5:
        return errors
    if errors >= 1:
        return errors + _added_errors(weight, errors, confidence.z)
    with_no_errors = weight * (1 - math.pow(confidence.level, 1 / weight))
    return errors + (with_no_errors + errors * (_added_errors(weight, 1.0, confidence.z) - with_no_errors))


@jitable
def _added_errors(weight: float, errors: float, z: float) -> float:
    """The errors to add to those observed, by the normal approximation with a continuity correction."""
    if errors + 0.5 >= weight:
        return max(weight - errors, 0.0)
    rate = (errors + 0.5) / weight
    spread = math.sqrt(rate / weight - rate * rate / weight + z * z / (4 * weight * weight))
    return weight * (rate + z * z / (2 * weight) + z * spread) / (1 + z * z / weight) - errors
