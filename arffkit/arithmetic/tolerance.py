"""Weka's comparisons, which treat numbers within a millionth of each other as equal."""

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
    """The index of the maximum as Weka finds it, or 0 if no value exceeds `bar`.

    A value takes the lead only if it exceeds the leader by more than a millionth, so near ties go to the first.
    """
    leader = 0
    for place in range(len(values)):
        if exceeds(values[place], bar):
            leader, bar = place, values[place]
    return leader
