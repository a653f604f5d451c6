"""Weka's comparisons, which pass over differences of a millionth."""

from typing import Any

from arffkit.runtime.compiler import jitable

EPSILON = 1e-6


@jitable
def exceeds(a: float, b: float) -> bool:
    return a - b > EPSILON


@jitable
def reaches(a: float, b: float) -> bool:
    return b - a < EPSILON


@jitable
def negligible(a: float) -> bool:
    return abs(a) < EPSILON


@jitable
def record_winner(values: Any, bar: float) -> int:
    """The last place whose value exceeds the leader before it, or 0. A value better by a millionth or less loses."""
    leader = 0
    for place in range(len(values)):
        if exceeds(values[place], bar):
            leader, bar = place, values[place]
    return leader
