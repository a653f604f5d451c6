"""Array loops for kernels. They compile far faster than NumPy's slice assignment and sum."""

from arffkit.learners.trees.engine.tree import Array
from arffkit.runtime.compiler import jitable


@jitable
def fill(array: Array, value: float) -> None:
    for place in range(len(array)):
        array[place] = value


@jitable
def copy(source: Array, target: Array) -> None:
    for place in range(len(source)):
        target[place] = source[place]


@jitable
def total(array: Array | list[float]) -> float:
    """The sum from left to right."""
    result = 0.0
    for place in range(len(array)):
        result += array[place]
    return result


@jitable
def to_starts(counts: Array) -> None:
    """Replace each count by the sum of those before it."""
    start = 0
    for place in range(len(counts)):
        counts[place], start = start, start + counts[place]
